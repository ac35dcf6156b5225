import { ApiError, type Dataset } from '@fairfeed/contracts';
import type { StackFinding } from '@fairfeed/contracts/history';
import { modelAliases, modelDeprecations, modelPrices } from '@fairfeed/contracts/models';
import { providerIncidents, providerStatus } from '@fairfeed/contracts/providers';
import { cveFacts, PACKAGE_SECURITY_DATA } from '@fairfeed/contracts/security';
import type { StackSpec } from '@fairfeed/contracts/watches';
import type { Database } from '@fairfeed/database';
import { lastLiveChange, readSourceHeads } from '@fairfeed/datastore';
import { recordFires } from '../matching/fires';
import { compareFindings } from './compare-findings';
import type { StackVerdicts, Verdict } from './stack-verdicts';

const STACKS_PER_ROUND = 50;
/** A retirement draws near with no capture at all, so each stack is also checked this often. */
const CHECK_EVERY_MS = 3_600_000;

const BEARS_ON = {
  models: [modelPrices, modelDeprecations, modelAliases],
  providers: [providerStatus, providerIncidents],
  packages: [...PACKAGE_SECURITY_DATA, cveFacts],
} satisfies Record<string, Dataset[]>;

interface DueStack {
  id: string;
  spec: StackSpec;
  findings: StackFinding[];
  checked_at: Date;
  /** Replayed history has changed the data since the last check, and no poll has. */
  only_backfill: boolean;
}

/** Null when the engine has no verdict to go by for now. An engine that cannot be reached rejects, so the stack stays due. */
async function usableVerdict(verdicts: StackVerdicts, spec: StackSpec, capture: number): Promise<Verdict | null> {
  try {
    const verdict = await verdicts(spec, capture);
    return verdict.stale ? null : verdict;
  } catch (error) {
    if (error instanceof ApiError && error.code !== 'service_unavailable' && error.code !== 'request_deadline_exceeded')
      return null;
    throw error;
  }
}

/** The new findings and their fire commit together, and only for the replica that saw the check before. */
function settle(
  database: Database,
  stack: DueStack,
  verdict: Verdict | null,
  capture: number,
  now: Date,
): Promise<void> {
  const {
    standing = stack.findings,
    added = [],
    resolved = [],
  } = verdict ? compareFindings(stack.findings, verdict) : {};
  const checkedAt = new Date(Math.max(now.getTime(), stack.checked_at.getTime() + 1));
  return database.transaction(async (db) => {
    const { rowCount } = await db.query(
      'UPDATE watch.watch SET findings = $3, checked_at = $4, after_capture = $5 WHERE id = $1 AND checked_at = $2',
      [stack.id, stack.checked_at, JSON.stringify(standing), checkedAt, capture],
    );
    if (!rowCount || !verdict || stack.only_backfill || added.length + resolved.length === 0) return;
    const match = { type: 'stack' as const, gate: verdict.gate, added, resolved, unknowns: verdict.unknowns };
    await recordFires(
      db,
      [{ watchId: stack.id, spec: stack.spec, cause: `check ${checkedAt.toISOString()}`, match }],
      now,
    );
  });
}

/** Asks for the verdict of each stack whose data has changed, and fires where its findings have. Returns whether any was due. */
export async function checkDueStacks(database: Database, verdicts: StackVerdicts, now: Date): Promise<boolean> {
  const heads = await readSourceHeads(database.pool);
  const capture = Math.max(0, ...heads.map(({ lastCapture }) => lastCapture));
  const feeding = (datasets: Dataset[]): typeof heads =>
    heads.filter((head) => datasets.some(({ name }) => head.datasets.includes(name)));
  const lastChanges = Object.entries(BEARS_ON).map(([list, datasets]) => ({
    list,
    number: Math.max(0, ...feeding(datasets).map(({ lastChange }) => lastChange)),
  }));

  const { rows } = await database.pool.query<DueStack>(
    `SELECT id, spec, findings, checked_at,
       $5 <= after_capture AND $6 > after_capture AS only_backfill
     FROM watch.watch w
     WHERE status = 'active' AND checked_at IS NOT NULL AND expires_at > $1
       AND (checked_at < $2 OR EXISTS (SELECT FROM jsonb_to_recordset($3) AS changed (list text, number bigint)
                                       WHERE changed.number > w.after_capture AND w.spec -> changed.list <> '[]'))
     ORDER BY checked_at LIMIT $4`,
    [
      now,
      new Date(now.getTime() - CHECK_EVERY_MS),
      JSON.stringify(lastChanges),
      STACKS_PER_ROUND,
      await lastLiveChange(
        database.pool,
        feeding(Object.values(BEARS_ON).flat()).map(({ id }) => id),
      ),
      Math.max(...lastChanges.map(({ number }) => number)),
    ],
  );
  for (const stack of rows)
    await settle(database, stack, await usableVerdict(verdicts, stack.spec, capture), capture, now);
  return rows.length > 0;
}
