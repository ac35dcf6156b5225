import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { choice, commaList, decimal, HOUR_SECONDS, integer, readDay, text, textOf } from '@fairfeed/contracts';
import { MAX_CREDITS } from '@fairfeed/contracts/offer';
import { COLUMN_TYPES, type PrivateTerms } from '@fairfeed/contracts/private';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { SourceError } from '../../collecting';

export const DATASET_FILE = 'dataset.yaml';
const MAX_COLUMNS = 50;

/** A name as it is on the wire, so that "USD per hour" in a file is `usd_per_hour`. */
export const wireName = (typed: string, separator: string = '_'): string =>
  typed
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join(separator);

const ColumnType = choice(COLUMN_TYPES, { string: 'text', float: 'number', int: 'integer', bool: 'boolean' });
const Column = z.preprocess(
  (typed) => (typeof typed === 'string' ? { type: typed } : typed),
  z.strictObject({ type: ColumnType, description: text(300).optional() }),
);
const Moment = z.iso.datetime({ offset: true });

const DatasetFile = z.strictObject({
  summary: text(300),
  price: integer({ min: 1, max: MAX_CREDITS }),
  max_age_hours: decimal({ min: 0.25, max: 100_000 }),
  key: commaList(text(), { max: MAX_COLUMNS }),
  columns: z.record(z.string(), Column, { error: 'Write a line for each column, as "name: type".' }),
  as_of: z
    .string()
    .transform((typed) => (Moment.safeParse(typed).success ? typed : readDay(typed)))
    .pipe(z.union([Moment, z.iso.date()], { error: 'Give a date as YYYY-MM-DD, or a timestamp with its zone.' }))
    .optional(),
  decimal_mark: choice(['point', 'comma'], { '.': 'point', ',': 'comma' }).optional(),
  date_order: choice(['day-first', 'month-first']).optional(),
  source: text().default("The operator's own data"),
  source_url: z.url({ protocol: /^https?$/ }).optional(),
  license: text().default('Sold by the operator'),
});

export interface PrivateDataset {
  terms: PrivateTerms;
  /** When the operator says that the rows were last right. */
  asOf: Date | undefined;
  decimalMark: 'point' | 'comma' | undefined;
  dateOrder: 'day-first' | 'month-first' | undefined;
}

function refuse(fault: string): never {
  throw new SourceError('malformed', `${DATASET_FILE}: ${fault}`);
}

function parseFile(path: string): z.output<typeof DatasetFile> {
  const document = parseDocument(textOf(readFileSync(path)));
  if (document.errors[0]) refuse(document.errors[0].message.split('\n')[0] as string);
  const given = Object.entries(document.toJS() ?? {}).map(([name, value]) => [wireName(name), value ?? undefined]);
  const fields = Object.fromEntries(given) as Record<string, unknown>;
  const { data, error } = DatasetFile.safeParse(fields);
  const faults = error?.issues.map(({ path: steps, message }) =>
    steps.length && fields[String(steps[0])] === undefined
      ? `${steps.join('.')} is missing.`
      : [steps.join('.'), message.replace(/\.?$/, '.')].filter(Boolean).join(': '),
  );
  return data ?? refuse(String(faults?.join(' ')));
}

export const nameOf = (folder: string): string => wireName(basename(folder), '-');

/** What a folder's `dataset.yaml` says. A mistake names its field. */
export function readDatasetFile(folder: string): PrivateDataset {
  const file = parseFile(join(folder, DATASET_FILE));
  const name = nameOf(folder);
  if (!/^[a-z\d-]{1,50}$/.test(name)) refuse('name its folder with up to 50 Latin letters, digits and hyphens.');
  const columns = Object.entries(file.columns).map(([typed, { type, description = null }]) => ({
    name: wireName(typed),
    type,
    description,
  }));
  const names = columns.map((column) => column.name);
  if (columns.length > MAX_COLUMNS) refuse(`it has ${columns.length} columns, and the most is ${MAX_COLUMNS}.`);
  const unfit = names.find((each, at) => !each || each in Object.prototype || names.indexOf(each) < at);
  if (unfit !== undefined) refuse(`columns: "${unfit}" is empty, reserved or there twice.`);
  const key = file.key.map((typed) => wireName(typed));
  const stray = key.find((each) => !names.includes(each));
  if (stray !== undefined) refuse(`key: "${stray}" is not one of the columns.`);

  const { summary, price: credits, source, source_url = null, license } = file;
  const attribution = { source, source_url, license, redistribution: 'commercial-permitted' } as const;
  const max_age_seconds = Math.round(file.max_age_hours * HOUR_SECONDS);
  return {
    terms: { name, summary, credits, max_age_seconds, key, columns, attribution },
    asOf: file.as_of ? new Date(file.as_of) : undefined,
    decimalMark: file.decimal_mark,
    dateOrder: file.date_order,
  };
}
