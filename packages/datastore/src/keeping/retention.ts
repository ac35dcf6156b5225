import { dayOf, daysAgo, groupBy, startOfDay, type Dataset, type Retention } from '@fairfeed/contracts';
import type { Database, Queryable } from '@fairfeed/database';
import { rollUpCaptures } from './captures';
import { readBody, versionOf } from './upgrades';

const ROWS_PER_RUN = 5000;
const SAME_RECORD =
  '(other.dataset, other.key, other.source, other.partition) = (r.dataset, r.key, r.source, r.partition)';

/** Deletes versions that began and ended on one day between two others. The one before each is stretched over the gap. */
async function keepDailyVersions(session: Queryable, dataset: Dataset, before: Date): Promise<boolean> {
  const { rows } = await session.query<{ count: number }>(
    `WITH gone AS (
       DELETE FROM data.record WHERE id IN (
         SELECT r.id FROM data.record r
         WHERE r.dataset = $1 AND r.valid_from < $2
           AND date_trunc('day', r.valid_from, 'UTC') = date_trunc('day', r.valid_to, 'UTC')
           AND EXISTS (SELECT FROM data.record other WHERE other.closed_by = r.opened_by AND ${SAME_RECORD})
           AND EXISTS (SELECT FROM data.record other WHERE other.opened_by = r.closed_by AND ${SAME_RECORD})
         ORDER BY r.valid_from LIMIT ${ROWS_PER_RUN})
       RETURNING id, dataset, key, source, partition, opened_by),
     stretched AS (
       UPDATE data.record r SET (valid_to, closed_by) = (
         SELECT other.valid_from, other.opened_by FROM data.record other
         WHERE ${SAME_RECORD} AND other.valid_from >= r.valid_to AND other.id > r.id AND other.id NOT IN (SELECT id FROM gone)
         ORDER BY other.valid_from, other.id LIMIT 1)
       FROM gone other WHERE r.closed_by = other.opened_by AND ${SAME_RECORD} AND r.id NOT IN (SELECT id FROM gone))
     SELECT count(*)::int AS count FROM gone`,
    [dataset.name, before],
  );
  return rows[0]?.count === ROWS_PER_RUN;
}

interface Removed {
  source: string;
  openedBy: string;
  isCurrent: boolean;
  at: Date;
  body: unknown;
  version: number;
}

/** Deletes the oldest day of records before a time, and returns them. */
async function removeOldestDay(session: Queryable, dataset: Dataset, before: Date): Promise<Removed[]> {
  const { rows } = await session.query<Removed>(
    `DELETE FROM data.record WHERE dataset = $1 AND at < $2 AND at < (
       SELECT date_trunc('day', min(at), 'UTC') + interval '24 hours' FROM data.record WHERE dataset = $1 AND at IS NOT NULL)
     RETURNING source, opened_by AS "openedBy", valid_to IS NULL AS "isCurrent", at, body, version`,
    [dataset.name, before],
  );
  return rows;
}

async function storeRollUp(
  session: Queryable,
  dataset: Dataset,
  { into, rollUp }: Extract<Retention, { kind: 'rolled-up' }>,
  removed: readonly Removed[],
): Promise<void> {
  const current = removed.filter(({ isCurrent }) => isCurrent).sort((a, b) => a.at.getTime() - b.at.getTime());
  for (const [source, rows] of groupBy(current, (row) => row.source)) {
    const { at, openedBy } = rows.at(-1) as Removed;
    const records = rows.map(({ body, version }) => readBody(dataset, body, version));
    const days = rollUp(dayOf(at), records).map((body) => ({ key: into.key(body), body, ...into.index?.(body) }));
    // A partition of its own, so that records of the day that arrive even later are rolled up beside these.
    await session.query(
      `INSERT INTO data.record (dataset, source, partition, key, valid_from, opened_by, baseline, hash, body, version, tags, at)
       SELECT $1, $2, $4::bigint::text, key, $3, $4, true, sha256(convert_to(body::text, 'UTF8')), body, $5, tags, at
       FROM jsonb_to_recordset($6) AS given (key text, body jsonb, tags text[], at timestamptz)`,
      [into.name, source, at, openedBy, versionOf(into), JSON.stringify(days)],
    );
  }
}

async function keep(session: Queryable, dataset: Dataset, before: Date): Promise<boolean> {
  const { retention } = dataset;
  if (retention.kind === 'whole') return false;
  if (retention.kind === 'daily-versions') return keepDailyVersions(session, dataset, before);
  const removed = await removeOldestDay(session, dataset, before);
  if (retention.kind === 'rolled-up') await storeRollUp(session, dataset, retention, removed);
  return removed.length > 0;
}

/** Does one bounded step of each dataset's retention, and returns whether more may be left. One replica works at a time. */
export function applyRetention(
  database: Database,
  datasets: readonly Dataset[],
  { now, keptDays }: { now: Date; keptDays: number },
): Promise<boolean> {
  const before = startOfDay(dayOf(daysAgo(now, keptDays)));
  return database.transaction(async (session) => {
    const lock = await session.query("SELECT WHERE pg_try_advisory_xact_lock(hashtextextended('data.retention', 0))");
    if (!lock.rowCount) return false;
    let more = await rollUpCaptures(session, before);
    for (const dataset of datasets) more = (await keep(session, dataset, before)) || more;
    return more;
  });
}
