// An operator's own datasets. Ingestion alone reads their folders, and stores each one's terms beside its rows.
import { z } from 'zod';
import { Attribution } from '../core/attribution';
import { defineDataset, type Dataset } from '../core/dataset';
import { day } from '../core/date-input';
import { decimal, integer, text } from '../core/input';

export const COLUMN_TYPES = ['text', 'number', 'integer', 'boolean', 'date'] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** A longer text is sold, but cannot be filtered by. */
export const LONGEST_FILTER = 200;

const Column = z.object({ name: z.string(), type: z.enum(COLUMN_TYPES), description: z.string().nullable() });
export type Column = z.infer<typeof Column>;

export const PrivateTerms = z.object({
  name: z.string(),
  summary: z.string(),
  credits: z.int(),
  max_age_seconds: z.int(),
  key: z.array(z.string()),
  columns: z.array(Column),
  attribution: Attribution,
});
export type PrivateTerms = z.infer<typeof PrivateTerms>;

export const Cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type Cell = z.infer<typeof Cell>;

const EXTENT = { min: -Number.MAX_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER };

/** Reads a value of a column from text, in a file or in a request. */
export function cellInput(type: ColumnType, maxLength: number): z.ZodType<Cell> {
  const truth = z.stringbool({ error: 'Use true, false, yes, no, 1 or 0.' });
  return { text: text(maxLength), number: decimal(EXTENT), integer: integer(EXTENT), boolean: truth, date: day() }[
    type
  ];
}

/** How keys and filters compare: without regard to letter case, kinds of space or forms of Unicode. */
export const foldCell = (value: Cell): string => String(value).normalize('NFKC').replace(/\s+/g, ' ').toLowerCase();

export const cellTag = (column: string, value: Cell): string => `${column}=${foldCell(value)}`;

export const privateTerms = defineDataset({
  name: 'private_terms',
  summary: "The price and columns of each of the operator's own datasets.",
  record: PrivateTerms,
  key: ({ name }) => name,
  timeless: true,
  public: false,
});

// It names no column, so that a row of any earlier schema still reads.
const PrivateRow = z.object({ key: z.string(), cells: z.record(z.string(), Cell) });
export type PrivateRow = z.infer<typeof PrivateRow>;

/** Not public, since the change feed and the time machine would sell it at their own prices. */
export function privateRows(name: string, maxAgeSeconds: number): Dataset<PrivateRow> {
  return defineDataset({
    name: `private-${name}`,
    summary: "One of the operator's own datasets.",
    record: PrivateRow,
    key: ({ key }) => key,
    index: ({ cells }) => ({
      tags: Object.entries(cells).flatMap(([column, value]) =>
        value === null || foldCell(value).length > LONGEST_FILTER ? [] : cellTag(column, value),
      ),
    }),
    large: true,
    maxAgeSeconds,
    public: false,
  });
}
