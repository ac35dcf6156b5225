import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import { readBody } from '../keeping/upgrades';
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

/** Which versions to read: those that hold, those that held `at` a moment, or all of a period. With `afterCapture`, no later capture shows. */
export interface Validity {
  afterCapture?: number;
  at?: Date | null;
  from?: Date;
  to?: Date;
}

const ROWS_PER_TURN = 500;

const ORDERS = {
  key: 'r.key, r.source, r.partition',
  newest: 'r.at DESC, r.key, r.source',
  oldest: 'r.at, r.key, r.source',
};

function matching(
  dataset: Dataset,
  filter: RecordFilter,
  validity: Validity,
  parameters: Parameters,
): { from: string; validTo: string } {
  const { afterCapture, at } = validity;
  const { from, to } = at ? { from: at, to: at } : validity;
  const later =
    afterCapture !== undefined && `SELECT id FROM data.capture WHERE number > ${parameters.add(afterCapture)}`;
  const open = later
    ? `r.valid_to IS NULL OR r.closed_by = ANY(ARRAY(${later} AND imported_until IS NULL))`
    : 'r.valid_to IS NULL';
  // A later import into the past cuts a version short. Before it, the version held for as long as the import's own do.
  const end = later
    ? `CASE WHEN r.closed_by = ANY(ARRAY(${later})) THEN (SELECT imported_until FROM data.capture WHERE id = r.closed_by) ELSE r.valid_to END`
    : 'r.valid_to';
  const conditions = [
    `r.dataset = ${parameters.add(dataset.name)}`,
    later && `r.opened_by <> ALL(ARRAY(${later}))`,
    to && `r.valid_from <= ${parameters.add(to)}`,
    from ? `coalesce(${end}, 'infinity') > ${parameters.add(from)}` : `(${open})`,
    ...filterConditions(filter, parameters),
  ];
  return { from: `FROM data.record r WHERE ${conditions.filter(Boolean).join(' AND ')}`, validTo: end };
}

export async function findRecords<Body>(
  database: Queryable,
  dataset: Dataset<Body>,
  filter: RecordFilter & Page = {},
  validity: Validity = {},
): Promise<Row<Body>[]> {
  const parameters = new Parameters();
  const { from, validTo } = matching(dataset, filter, validity, parameters);
  const { rows } = await database.query<Row<unknown> & { version: number }>(
    `SELECT r.source, r.partition, r.key, r.valid_from AS "validFrom", ${validTo} AS "validTo", r.body, r.version
     ${from}
     ORDER BY ${ORDERS[filter.order ?? 'key']}, r.valid_from, r.id
     LIMIT ${parameters.add(filter.limit ?? null)} OFFSET ${parameters.add(filter.offset ?? 0)}`,
    parameters.values,
  );
  const parsed: Row<Body>[] = [];
  for (const { version, ...row } of rows) {
    // A whole dataset takes a while to parse, and other requests should not wait for it.
    if (parsed.push({ ...row, body: readBody(dataset, row.body, version) }) % ROWS_PER_TURN === 0) await nextTurn();
  }
  return parsed;
}

export async function countRecords(
  database: Queryable,
  dataset: Dataset,
  filter: RecordFilter = {},
  validity: Validity = {},
): Promise<number> {
  const parameters = new Parameters();
  const statement = `SELECT count(*)::int AS count ${matching(dataset, filter, validity, parameters).from}`;
  const { rows } = await database.query<{ count: number }>(statement, parameters.values);
  return rows[0]?.count ?? 0;
}

/** How many matching records carry each tag that starts with a prefix, by the rest of the tag. */
export async function countTags(
  database: Queryable,
  dataset: Dataset,
  prefix: string,
  filter: RecordFilter & Pick<Page, 'limit'> = {},
  validity: Validity = {},
): Promise<Map<string, number>> {
  const parameters = new Parameters();
  const { rows } = await database.query<{ tag: string; count: number }>(
    `SELECT tag, count(*)::int AS count FROM (SELECT unnest(r.tags) AS tag ${matching(dataset, filter, validity, parameters).from}) tags
     WHERE starts_with(tag, ${parameters.add(prefix)}) GROUP BY tag ORDER BY count DESC, tag
     LIMIT ${parameters.add(filter.limit ?? null)}`,
    parameters.values,
  );
  return new Map(rows.map(({ tag, count }) => [tag.slice(prefix.length), count]));
}

/** The UTC days that matching records are dated, oldest first. */
export async function recordDays(
  database: Queryable,
  dataset: Dataset,
  filter: RecordFilter,
  validity: Validity,
): Promise<string[]> {
  const parameters = new Parameters();
  const { rows } = await database.query<{ day: string }>(
    `SELECT DISTINCT (r.at AT TIME ZONE 'UTC')::date::text AS day ${matching(dataset, filter, validity, parameters).from} ORDER BY 1`,
    parameters.values,
  );
  return rows.map(({ day }) => day);
}
