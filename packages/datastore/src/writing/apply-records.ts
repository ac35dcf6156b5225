import type { Queryable } from '@fairfeed/database';
import { markUpgrades } from '../keeping/upgrades';
import type { Write } from './sink';
import { applyUnreadable, asJson, type UnreadableRow } from './unreadable';

/** Below this many records, losing half is plausible. */
export const SMALLEST_GUARDED = 20;

export interface RecordCounts {
  seen: number;
  added: number;
  changed: number;
  removed: number;
}

/** `rewritten` counts the rows that differ for a reader, though they are no change in the feed. */
export type Applied = RecordCounts & { rewritten?: number };

/** A partition lost so many records at once that the upstream is more likely broken. */
export class ShrunkenError extends Error {}

interface Applying {
  source: string;
  captureId: string;
  capturedAt: Date;
  writes: readonly Write[];
  unreadable: readonly UnreadableRow[];
  acceptShrink: boolean;
}

const SAME_KEY = 's.dataset = r.dataset AND s.partition = r.partition AND s.key = r.key';
const LISTED = '(SELECT DISTINCT * FROM unnest($2::text[], $3::text[])) AS listed (dataset, partition)';
const CURRENT_IN_LISTED =
  'r.dataset = listed.dataset AND r.source = $1 AND r.partition = listed.partition AND r.valid_to IS NULL';

function listing(source: string, writes: readonly Write[]): unknown[] {
  return [source, writes.map(({ dataset }) => dataset.name), writes.map(({ partition }) => partition)];
}

async function refuseShrunken(session: Queryable, source: string, writes: readonly Write[]): Promise<void> {
  const { rows } = await session.query<{ dataset: string; before: number; now: number }>(
    `SELECT * FROM (
       SELECT listed.dataset,
         (SELECT count(*)::int FROM data.record r WHERE ${CURRENT_IN_LISTED}) AS before,
         (SELECT count(*)::int FROM staged s WHERE s.dataset = listed.dataset AND s.partition = listed.partition) AS now
       FROM ${LISTED}) sizes
     WHERE before >= ${SMALLEST_GUARDED} AND now * 2 < before`,
    listing(
      source,
      writes.filter(({ mayShrink }) => !mayShrink),
    ),
  );
  const [shrunken] = rows;
  if (!shrunken) return;
  const advice = `If that is right, run "fairfeed ingest --accept-shrink ${source}".`;
  throw new ShrunkenError(`${shrunken.dataset} went from ${shrunken.before} records to ${shrunken.now}. ${advice}`);
}

/** Writes the difference between the staged records and the current ones. Runs inside the capture's transaction. */
export async function applyRecords(
  session: Queryable,
  { source, captureId, capturedAt, writes, unreadable, acceptShrink }: Applying,
): Promise<Applied> {
  if (!acceptShrink) await refuseShrunken(session, source, writes);
  const datasets = [...new Set(writes.map(({ dataset }) => dataset))];
  for (const dataset of datasets) await markUpgrades(session, source, dataset);
  const close = 'UPDATE data.record r SET valid_to = greatest(r.valid_from, $4), closed_by = $5';
  const everyWrite = [...listing(source, writes), capturedAt, captureId];

  await session.query(
    `INSERT INTO data.partition SELECT dataset, $1, partition, $5, $4 FROM ${LISTED}
     ON CONFLICT (dataset, source, name) DO UPDATE SET read_at = excluded.read_at`,
    everyWrite,
  );
  const removed = await session.query(
    `${close} FROM ${LISTED} WHERE ${CURRENT_IN_LISTED} AND NOT EXISTS (SELECT FROM staged s WHERE ${SAME_KEY})
       AND (r.dataset, r.key) NOT IN (SELECT * FROM jsonb_to_recordset($6) AS kept (dataset text, key text))`,
    [
      ...listing(
        source,
        writes.filter(({ closesMissing }) => closesMissing),
      ),
      capturedAt,
      captureId,
      asJson(unreadable),
    ],
  );
  const replaced = await session.query<{ changed: number; upgraded: number }>(
    `WITH closed AS (${close} FROM ${LISTED}, staged s
       WHERE ${CURRENT_IN_LISTED} AND ${SAME_KEY} AND (s.hash <> r.hash OR s.upgrade) RETURNING s.upgrade)
     SELECT count(*) FILTER (WHERE NOT upgrade)::int AS changed, count(*) FILTER (WHERE upgrade)::int AS upgraded FROM closed`,
    everyWrite,
  );
  // A release may index the same record differently. That is no change to it.
  await session.query(
    `UPDATE data.record r SET tags = s.tags, at = s.at, words = to_tsvector('english', s.text) FROM staged s
     WHERE r.source = $1 AND r.valid_to IS NULL AND ${SAME_KEY} AND (r.tags, r.at) IS DISTINCT FROM (s.tags, s.at)`,
    [source],
  );
  // Finding the new rows before inserting any keeps the plan from rescanning a table that is growing under it.
  const opened = await session.query(
    `WITH new AS MATERIALIZED (
       SELECT s.dataset, s.partition, s.key FROM staged s
       WHERE NOT EXISTS (SELECT FROM data.record r WHERE r.source = $1 AND r.valid_to IS NULL AND ${SAME_KEY})
       ORDER BY 1, 2, 3)
     INSERT INTO data.record (dataset, source, partition, key, valid_from, opened_by, baseline, hash, body, version, tags, at, words)
     SELECT s.dataset, $1, s.partition, s.key, $2, $3, p.first_capture = $3 OR s.upgrade, s.hash, s.body, s.version, s.tags, s.at, to_tsvector('english', s.text)
     FROM new JOIN staged s USING (dataset, partition, key)
     JOIN data.partition p ON p.dataset = s.dataset AND p.source = $1 AND p.name = s.partition`,
    [source, capturedAt, captureId],
  );
  const staged = await session.query<{ seen: number }>('SELECT count(*)::int AS seen FROM staged');

  const readWhole = datasets.filter((each) =>
    writes.every(({ dataset, closesMissing }) => dataset !== each || closesMissing),
  );
  const doubts = await applyUnreadable(session, { source, captureId, capturedAt }, unreadable, readWhole);
  const { changed = 0, upgraded = 0 } = replaced.rows[0] ?? {};

  return {
    seen: staged.rows[0]?.seen ?? 0,
    added: (opened.rowCount ?? 0) - changed - upgraded,
    changed,
    removed: removed.rowCount ?? 0,
    rewritten: upgraded + doubts,
  };
}
