import { invalidRequest } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import type { RecordCounts } from './apply-records';
import type { Capture } from './commit-capture';
import type { Parts } from './parts';

/** `$1` is the source and `$2` the id of the bad capture. A source's captures never overlap, so their ids are in order. */
const VALID_BEFORE =
  'good.source = $1 AND good.opened_by < $2 AND good.closed_by >= $2 AND good.valid_to >= (SELECT captured_at FROM data.capture WHERE id = $2)';
const SAME_KEY = '(r.dataset, r.source, r.partition, r.key) = (good.dataset, good.source, good.partition, good.key)';

async function restoreRecords(session: Queryable, values: unknown[]): Promise<RecordCounts> {
  const closed = await session.query<{ replaced: boolean }>(
    `UPDATE data.record r SET valid_to = greatest(r.valid_from, $4), closed_by = $3
     WHERE r.source = $1 AND r.valid_to IS NULL AND r.opened_by >= $2
       AND NOT EXISTS (SELECT FROM data.record good WHERE ${VALID_BEFORE} AND ${SAME_KEY} AND good.hash = r.hash)
     RETURNING EXISTS (SELECT FROM data.record good WHERE ${VALID_BEFORE} AND ${SAME_KEY}) AS replaced`,
    values,
  );
  const opened = await session.query(
    `INSERT INTO data.record (dataset, source, partition, key, valid_from, opened_by, baseline, hash, body, version, tags, at, words)
     SELECT dataset, source, partition, key, $4, $3, false, hash, body, version, tags, at, words FROM data.record good
     WHERE ${VALID_BEFORE} AND NOT EXISTS (SELECT FROM data.record r WHERE ${SAME_KEY} AND r.valid_to IS NULL)`,
    values,
  );
  // Whatever the bad captures skipped past must be read again.
  await session.query('UPDATE data.source SET cursor = NULL, validators = NULL WHERE id = $1', [values[0]]);
  const current = await session.query<{ seen: number }>(
    'SELECT count(*)::int AS seen FROM data.record WHERE source = $1 AND valid_to IS NULL',
    [values[0]],
  );
  const changed = closed.rows.filter(({ replaced }) => replaced).length;
  return {
    seen: current.rows[0]?.seen ?? 0,
    added: (opened.rowCount ?? 0) - changed,
    changed,
    removed: closed.rows.length - changed,
  };
}

/** A new capture that puts a source's records, and their age, back as they were before a bad one. History keeps both. */
export async function reversalOf(
  session: Queryable,
  source: string,
  number: number,
): Promise<Omit<Capture, 'dependents'>> {
  const { rows } = await session.query<{
    id: string;
    asOf: Date | null;
    sha256: string | null;
    parts: Parts | null;
    found: boolean;
  }>(
    `SELECT bad.id, good.as_of AS "asOf", good.sha256, good.parts, good.id IS NOT NULL AS found FROM data.capture bad
     LEFT JOIN LATERAL (
       SELECT * FROM data.capture WHERE source = $1 AND number < $2 AND outcome <> 'failed' AND imported_until IS NULL
       ORDER BY number DESC LIMIT 1
     ) good ON true
     WHERE bad.source = $1 AND bad.number = $2 AND bad.imported_until IS NULL`,
    [source, number],
  );
  const [before] = rows;
  const refuse = (message: string): Error => invalidRequest({ parameter: 'capture', message });
  if (!before) throw refuse(`${source} has no capture ${number}. "fairfeed captures ${source}" lists them.`);
  if (!before.found) throw refuse(`${source} has no good capture before ${number}. Leave it out of SOURCES instead.`);

  const capturedAt = new Date();
  return {
    source,
    capturedAt,
    backfill: false,
    outcome: 'ok',
    dueAt: undefined,
    asOf: before.asOf,
    sha256: before.sha256,
    parts: before.parts,
    message: `Reverted to before capture ${number}.`,
    write: (captureId) => restoreRecords(session, [source, before.id, captureId, capturedAt]),
  };
}
