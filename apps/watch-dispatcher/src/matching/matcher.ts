import type { WatchSpec } from '@fairfeed/contracts/watches';
import type { Database, Queryable } from '@fairfeed/database';
import { LAST_CAPTURE_SQL, lastCaptureNumber, nextCapture, type CommittedCapture } from '@fairfeed/datastore';
import type { Change } from './change';
import { deploymentChanges } from './deployment-changes';
import { recordFires, type Fire } from './fires';
import { priceChanges } from './price-changes';
import { rankChanges } from './rank-changes';
import { statusChanges } from './status-changes';

const DETECTORS = [priceChanges, deploymentChanges, statusChanges, rankChanges];
const WATCHED_DATASETS = DETECTORS.map(({ dataset }) => dataset.name);
const FIRES_PER_STATEMENT = 2000;

async function firesOf(db: Queryable, capture: CommittedCapture): Promise<Fire[]> {
  const changes = new Map<string, Change>();
  for (const detector of DETECTORS.filter(({ dataset }) => capture.datasets.includes(dataset.name))) {
    for (const change of await detector.detect(db, capture)) changes.set(change.subject, change);
  }
  if (changes.size === 0) return [];

  const { rows } = await db.query<{ id: string; spec: WatchSpec; subject: string; target: string }>(
    `SELECT id, spec, subject, target FROM watch.watch
     WHERE status = 'active' AND subject = ANY ($1) AND expires_at > $2 AND after_capture < $3`,
    [[...changes.keys()], capture.capturedAt, capture.number],
  );
  return rows.flatMap(({ id, spec, subject, target }) => {
    const match = changes.get(subject)?.match(spec, target);
    return match ? { watchId: id, spec, cause: `capture ${capture.number}`, match } : [];
  });
}

/**
 * Matches one capture. Its fires and the cursor commit together, so a crash repeats it whole and nothing counts twice.
 * Returns false when there is none left, or another replica is at it.
 */
export function matchNextCapture(database: Database, now: Date): Promise<boolean> {
  return database.transaction(async (db) => {
    const { rows } = await db.query<{ capture: string }>(
      `SELECT capture FROM watch.cursor WHERE capture < ${LAST_CAPTURE_SQL} FOR UPDATE SKIP LOCKED`,
    );
    if (!rows[0]) return false;
    // A replica that freezes here must not hold the cursor for good.
    await db.query(`SET LOCAL idle_in_transaction_session_timeout = '30s'`);
    const last = await lastCaptureNumber(db);
    const capture = await nextCapture(db, WATCHED_DATASETS, Number(rows[0].capture), last);
    const fires = capture ? await firesOf(db, capture) : [];
    while (fires.length) await recordFires(db, fires.splice(-FIRES_PER_STATEMENT), now);
    await db.query('UPDATE watch.cursor SET capture = $1', [capture?.number ?? last]);
    return true;
  });
}
