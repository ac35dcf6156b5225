import { z } from 'zod';
import { Attribution } from '../core/attribution';
import type { Dataset } from '../core/dataset';
import { day } from '../core/date-input';
import { defineEndpoint, paid, type Endpoint } from '../core/endpoint';
import { integer, limit, text } from '../core/input';
import {
  Cell,
  cellInput,
  LONGEST_FILTER,
  privateRows,
  type Column,
  type PrivateRow,
  type PrivateTerms,
} from './datasets';

export const PRIVATE_AREA = 'private';
export const PRIVATE_PREFIX = '/api/premium/private/';

/** Whether a path has the form of a private dataset's. Only the engine and the gateway know which ones exist. */
export const isPrivatePath = (path: string): boolean => /^\/api\/premium\/private\/[a-z\d-]+(\/changes)?$/.test(path);

const key = text(600).optional().describe('Only the row with this key: its key columns, joined by `|`.');

const RowsQuery = z.object({
  key,
  as_of: day().optional().describe('The rows as they stood at the end of this day.'),
  limit: limit(100, 1000),
  offset: integer({ max: 1_000_000 }).default(0),
});
const ChangesQuery = z.object({
  since: text(60).optional().describe('The last answer’s cursor, a date or a timestamp. By default, 24 hours ago.'),
  key,
  limit: limit(100, 1000),
});

type RowSchema = z.ZodType<PrivateRow['cells']>;

const rowsResponse = (row: RowSchema) =>
  z.object({
    dataset: z.string(),
    key_columns: z.array(z.string()),
    total: z.int(),
    returned: z.int(),
    offset: z.int(),
    next_offset: z.int().nullable(),
    rows: z.array(row),
    attribution: Attribution,
  });
const changesResponse = (row: RowSchema) =>
  z.object({
    dataset: z.string(),
    changes: z.array(
      z.object({
        key: z.string(),
        kind: z.enum(['added', 'changed', 'removed']),
        at: z.string(),
        before: row.nullable(),
        after: row.nullable(),
      }),
    ),
    cursor: z.string(),
    has_more: z.boolean(),
    attribution: Attribution,
  });

export interface PrivateRoutes {
  dataset: Dataset<PrivateRow>;
  /** The columns that are parameters of `rows`. One with the name of a common parameter is not. */
  filters: readonly Column[];
  rows: Endpoint<typeof RowsQuery, undefined, ReturnType<typeof rowsResponse>>;
  changes: Endpoint<typeof ChangesQuery, undefined, ReturnType<typeof changesResponse>>;
}

/** The two contracts that a private dataset's terms come to. */
export function privateRoutes({ name, summary, credits, max_age_seconds, columns }: PrivateTerms): PrivateRoutes {
  const dataset = privateRows(name, max_age_seconds);
  const filters = columns.filter((column) => column.name !== 'fields' && !Object.hasOwn(RowsQuery.shape, column.name));
  const shapeOf = (of: readonly Column[], schemaFor: (column: Column) => z.ZodType): Record<string, z.ZodType> =>
    Object.fromEntries(of.map((column) => [column.name, schemaFor(column)]));
  // A past row has the columns and types of its day.
  const row = z
    .object(
      shapeOf(columns, ({ type, description }) => Cell.optional().describe(`${description ?? ''} (${type})`.trim())),
    )
    .catchall(Cell) as RowSchema;
  const parameters = shapeOf(filters, ({ type, description }) =>
    cellInput(type, LONGEST_FILTER)
      .optional()
      .describe(`Only the rows with this value. ${description ?? ''}`.trim()),
  );
  const common = { access: paid(credits), datasets: [dataset] };
  return {
    dataset,
    filters,
    rows: defineEndpoint({
      ...common,
      path: PRIVATE_PREFIX + name,
      summary,
      query: RowsQuery.extend(parameters) as unknown as typeof RowsQuery,
      response: rowsResponse(row),
    }),
    changes: defineEndpoint({
      ...common,
      path: `${PRIVATE_PREFIX}${name}/changes`,
      summary: `List the rows of ${name} that were added, changed or removed since a cursor. Free when none was.`,
      query: ChangesQuery,
      aliases: { cursor: 'since' },
      response: changesResponse(row),
    }),
  };
}

/** The same, as the catalog holds its routes. */
export function privateCatalog(datasets: readonly PrivateTerms[]): (Endpoint & { area: string; name: string })[] {
  return datasets.flatMap((terms) => {
    const { rows, changes } = privateRoutes(terms);
    const name = `private_${terms.name.replaceAll('-', '_')}`;
    return [
      { ...rows, area: PRIVATE_AREA, name },
      { ...changes, area: PRIVATE_AREA, name: `${name}__changes` },
    ];
  });
}
