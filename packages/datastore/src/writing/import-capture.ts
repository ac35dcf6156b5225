import { dayOf } from '@fairfeed/contracts';
import { inTransaction, type Queryable } from '@fairfeed/database';
import { ShrunkenError, SMALLEST_GUARDED } from './apply-records';
import type { Committed } from './commit-capture';
import type { Write } from './sink';
import type { Staging } from './staging';

/** How far back a source is known: its first real poll, and the hash that each imported day read. */
export async function pastOf(
  session: Queryable,
  source: string,
): Promise<{ firstPolledAt: Date | null; importedDays: Map<string, string> }> {
  const first = await session.query<{ at: Date | null }>(
    "SELECT min(captured_at) AS at FROM data.capture WHERE source = $1 AND outcome <> 'failed' AND imported_until IS NULL",
    [source],
  );
  const imported = await session.query<{ at: Date; sha256: string }>(
    'SELECT captured_at AS at, sha256 FROM data.capture WHERE source = $1 AND imported_until IS NOT NULL',
    [source],
  );
  return {
    firstPolledAt: first.rows[0]?.at ?? null,
    importedDays: new Map(imported.rows.map(({ at, sha256 }) => [dayOf(at), sha256])),
  };
}

export interface PastCapture {
  source: string;
  /** Before the source's first poll. */
  capturedAt: Date;
  sha256: string | undefined;
  dropped?: number;
  /** What is staged. Undefined for a day on which the document stood as it did the day before. */
  writes?: readonly Write[];
  staging?: Staging;
}

const SAME_KEY = '(s.dataset, s.partition, s.key) = (r.dataset, r.partition, r.key)';
/** `$1` is the source, and `$2` the capture's time. */
const HELD_THEN = 'r.source = $1 AND r.valid_from <= $2 AND r.valid_to > $2';

/**
 * Puts a capture into a source's past. Its versions hold until the next capture that has versions of its own,
 * so no later record is touched, and the source's state stays as it is.
 */
export function importCapture(
  session: Queryable,
  { source, capturedAt, sha256, dropped = 0, writes, staging }: PastCapture,
): Promise<Committed> {
  return inTransaction(session, async () => {
    await staging?.handOver();
    const { rows } = await session.query<{ id: string; nextId: string; until: Date }>(
      `WITH next AS (
         SELECT id, captured_at FROM data.capture WHERE source = $1 AND outcome <> 'failed' AND captured_at > $2
           AND (imported_until IS NULL OR outcome = 'ok') ORDER BY captured_at LIMIT 1)
       INSERT INTO data.capture (source, captured_at, as_of, outcome, sha256, backfill, dropped, imported_until)
       SELECT $1, $2, $2, $3, $4, true, $5, captured_at FROM next
       RETURNING id, (SELECT id FROM next) AS "nextId", imported_until AS until`,
      [source, capturedAt, writes ? 'ok' : 'unchanged', sha256, dropped],
    );
    const [placed] = rows;
    if (!placed) throw new Error(`${source} has no capture after ${capturedAt.toISOString()}.`);
    const counts = writes
      ? await placeRecords(session, source, capturedAt, placed, writes)
      : { seen: 0, added: 0, changed: 0, removed: 0 };
    const numbered = await session.query<{ number: string }>(
      `WITH counted AS (UPDATE data.capture_counter SET last = last + 1 RETURNING last),
         noted AS (UPDATE data.source SET last_import = counted.last FROM counted WHERE id = $6)
       UPDATE data.capture SET number = counted.last, seen = $2, added = $3, changed = $4, removed = $5
       FROM counted WHERE id = $1 RETURNING number`,
      [placed.id, counts.seen, counts.added, counts.changed, counts.removed, source],
    );
    return { ...counts, number: Number(numbered.rows[0]?.number) };
  });
}

async function placeRecords(
  session: Queryable,
  source: string,
  capturedAt: Date,
  { id, nextId, until }: { id: string; nextId: string; until: Date },
  writes: readonly Write[],
): Promise<Omit<Committed, 'number'>> {
  const datasets = [...new Set(writes.map(({ dataset }) => dataset.name))];
  const closing = datasets.filter((name) =>
    writes.every(({ dataset, closesMissing }) => dataset.name !== name || closesMissing),
  );
  const sizes = await session.query<{ before: number; now: number; spans: boolean | null }>(
    `SELECT count(*)::int AS before, (SELECT count(*)::int FROM staged) AS now, bool_or(r.valid_to > $4) AS spans
     FROM data.record r WHERE r.dataset = ANY($3) AND ${HELD_THEN}`,
    [source, capturedAt, datasets, until],
  );
  const { before = 0, now = 0, spans } = sizes.rows[0] ?? {};
  if (spans) throw new ShrunkenError('The days around this one were imported without it, and cannot be parted.');
  if (before >= SMALLEST_GUARDED && now * 2 < before)
    throw new ShrunkenError(`It went from ${before} records to ${now}.`);

  const closed = await session.query<{ changed: number; removed: number }>(
    `WITH gone AS (
       UPDATE data.record r SET valid_to = $2, closed_by = $3 WHERE r.dataset = ANY($4) AND ${HELD_THEN}
         AND NOT EXISTS (SELECT FROM staged s WHERE ${SAME_KEY} AND s.hash = r.hash)
         AND (r.dataset = ANY($5) OR EXISTS (SELECT FROM staged s WHERE ${SAME_KEY}))
       RETURNING EXISTS (SELECT FROM staged s WHERE ${SAME_KEY}) AS replaced)
     SELECT count(*) FILTER (WHERE replaced)::int AS changed, count(*) FILTER (WHERE NOT replaced)::int AS removed FROM gone`,
    [source, capturedAt, id, datasets, closing],
  );
  const opened = await session.query(
    `WITH new AS MATERIALIZED (
       SELECT dataset, partition, key FROM staged
       EXCEPT SELECT dataset, partition, key FROM data.record r WHERE r.dataset = ANY($7) AND ${HELD_THEN})
     INSERT INTO data.record (dataset, source, partition, key, valid_from, valid_to, opened_by, closed_by, baseline, hash, body, version, tags, at, words)
     SELECT dataset, $1, partition, key, $2, $4, $3, $5, $6, hash, body, version, tags, at, to_tsvector('english', text)
     FROM new JOIN staged USING (dataset, partition, key)`,
    [source, capturedAt, id, until, nextId, before === 0, datasets],
  );
  await session.query(
    `UPDATE data.partition p SET first_capture = $3 FROM data.capture first
     WHERE p.source = $1 AND first.id = p.first_capture AND first.captured_at > $2
       AND (p.dataset, p.name) IN (SELECT dataset, partition FROM staged)`,
    [source, capturedAt, id],
  );
  const { changed = 0, removed = 0 } = closed.rows[0] ?? {};
  return { seen: now, added: (opened.rowCount ?? 0) - changed, changed, removed };
}
