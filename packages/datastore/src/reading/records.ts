import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import { filterConditions, Parameters, type Page, type RecordFilter } from './filter';

/** One version of a record. */
export interface Row<Body> {
  source: string;
  partition: string;
  key: string;
  validFrom: Date;
  /** Null while it is the current version. */
  validTo: Date | null;
  body: Body;
}

/** Which versions to read: the current ones by default, those valid at a moment or after a capture, or all of a period. */
export type Validity = 'current' | { at: Date } | { afterCapture: number } | { from: Date; to: Date };

const ROWS_PER_TURN = 500;

const ORDERS = {
  key: 'r.key, r.source, r.partition',
  newest: 'r.at DESC, r.key, r.source',
  oldest: 'r.at, r.key, r.source',
};

function validityCondition(validity: Validity, parameters: Parameters): string {
  if (validity === 'current') return 'r.valid_to IS NULL';
  if ('afterCapture' in validity) {
    const later = `SELECT id FROM data.capture WHERE number > ${parameters.add(validity.afterCapture)}`;
    return `r.opened_by NOT IN (${later}) AND (r.closed_by IS NULL OR r.closed_by IN (${later}))`;
  }
  const { from, to } = 'at' in validity ? { from: validity.at, to: validity.at } : validity;
  return `r.valid_from <= ${parameters.add(to)} AND (r.valid_to IS NULL OR r.valid_to > ${parameters.add(from)})`;
}

function matching(dataset: Dataset, filter: RecordFilter, validity: Validity, parameters: Parameters): string {
  const conditions = [`r.dataset = ${parameters.add(dataset.name)}`, validityCondition(validity, parameters)];
  return `FROM data.record r WHERE ${[...conditions, ...filterConditions(filter, parameters)].join(' AND ')}`;
}

export async function findRecords<Body>(
  database: Queryable,
  dataset: Dataset<Body>,
  filter: RecordFilter & Page = {},
  validity: Validity = 'current',
): Promise<Row<Body>[]> {
  const parameters = new Parameters();
  const { rows } = await database.query<Row<unknown>>(
    `SELECT r.source, r.partition, r.key, r.valid_from AS "validFrom", r.valid_to AS "validTo", r.body
     ${matching(dataset, filter, validity, parameters)}
     ORDER BY ${ORDERS[filter.order ?? 'key']}, r.valid_from, r.id
     LIMIT ${parameters.add(filter.limit ?? null)} OFFSET ${parameters.add(filter.offset ?? 0)}`,
    parameters.values,
  );
  const parsed: Row<Body>[] = [];
  for (const row of rows) {
    // A whole dataset takes a while to parse, and other requests should not wait for it.
    if (parsed.push({ ...row, body: dataset.record.parse(row.body) }) % ROWS_PER_TURN === 0) await nextTurn();
  }
  return parsed;
}

export async function countRecords(
  database: Queryable,
  dataset: Dataset,
  filter: RecordFilter = {},
  validity: Validity = 'current',
): Promise<number> {
  const parameters = new Parameters();
  const statement = `SELECT count(*)::int AS count ${matching(dataset, filter, validity, parameters)}`;
  const { rows } = await database.query<{ count: number }>(statement, parameters.values);
  return rows[0]?.count ?? 0;
}

/** How many matching records carry each tag that starts with a prefix, by the rest of the tag. */
export async function countTags(
  database: Queryable,
  dataset: Dataset,
  prefix: string,
  filter: RecordFilter = {},
  validity: Validity = 'current',
): Promise<Map<string, number>> {
  const parameters = new Parameters();
  const { rows } = await database.query<{ tag: string; count: number }>(
    `SELECT tag, count(*)::int AS count FROM (SELECT unnest(r.tags) AS tag ${matching(dataset, filter, validity, parameters)}) tags
     WHERE starts_with(tag, ${parameters.add(prefix)}) GROUP BY tag ORDER BY count DESC, tag`,
    parameters.values,
  );
  return new Map(rows.map(({ tag, count }) => [tag.slice(prefix.length), count]));
}
