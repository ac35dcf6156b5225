import { ApiError } from '@fairfeed/contracts';
import type { StackFinding, StackUnknown } from '@fairfeed/contracts/history';
import type { Database, Queryable } from '@fairfeed/database';
import { lastCaptureNumber } from '@fairfeed/datastore';
import pLimit from 'p-limit';
import { recordFires, type Fire } from '../matching/fires';
import { compareFindings } from './compare-findings';
import { CHECK_EVERY_MS, dueStacks, type DueStack } from './due-stacks';
import { loadNamer, Touched } from './stack-names';
import { gateOf, isRepository, type Question, type StackVerdicts, type Verdict } from './stack-verdicts';
import { touchStacks } from './touch-stacks';

const QUESTIONS_AT_ONCE = 4;
const RETRY_MS = 300_000;

interface Checked extends Pick<DueStack, 'id' | 'check_count' | 'touched_by'> {
  findings?: StackFinding[];
  unknowns?: StackUnknown[];
  /** Moves its next whole check. */
  checked_at?: Date;
  fire?: Fire;
}

/** Null when the engine has no verdict to go by for now. An engine that cannot be reached rejects, so the stack stays due. */
async function usableVerdict(verdicts: StackVerdicts, question: Question, capture: number): Promise<Verdict | null> {
  try {
    const verdict = await verdicts(question, capture);
    return verdict.stale ? null : verdict;
  } catch (error) {
    if (error instanceof ApiError && error.code !== 'service_unavailable' && error.code !== 'request_deadline_exceeded')
      return null;
    throw error;
  }
}

/** Only what was touched is asked about, so stacks that differ elsewhere put the same question. */
async function check(
  stack: DueStack,
  ask: (question: Question) => Promise<Verdict | null>,
  now: Date,
): Promise<Checked> {
  const { id, spec, check_count, touched_by } = stack;
  const seen = { id, check_count, touched_by };
  const tryAgain = { ...seen, checked_at: new Date(now.getTime() - CHECK_EVERY_MS + RETRY_MS) };
  if (!stack.is_active) return tryAgain;
  const touched = stack.is_whole ? Touched.ALL : new Touched(stack.touched ?? []);
  const verdict = await ask({ ...touched.partOf(spec), ignore: spec.ignore, isRepository: isRepository(spec) });
  if (!verdict) return tryAgain;

  const others = stack.findings.filter((finding) => !touched.covers(finding));
  const { standing, added, resolved } = compareFindings(
    stack.findings.filter((finding) => touched.covers(finding)),
    verdict,
  );
  const unknowns = [...(stack.unknowns ?? []).filter((unknown) => !touched.covers(unknown)), ...verdict.unknowns];
  const gate = gateOf({ findings: [...others, ...verdict.findings], unknowns });
  const match = { type: 'stack' as const, gate, added, resolved, unknowns };
  const fires = stack.is_live !== false && added.length + resolved.length > 0;
  return {
    ...seen,
    findings: [...others, ...standing],
    unknowns,
    checked_at: stack.is_whole ? now : undefined,
    fire: fires ? { watchId: id, spec, cause: `check ${check_count}`, match } : undefined,
  };
}

/** The new findings and their fires commit together, and only for the replica that saw the check before. */
function settle(database: Database, checked: Checked[], now: Date): Promise<void> {
  return database.transaction(async (db) => {
    const { rows } = await db.query<{ id: string }>(
      `WITH checked AS (
         SELECT c.* FROM jsonb_to_recordset($1) AS c (id text, check_count int, touched_by bigint, findings jsonb, unknowns jsonb, checked_at timestamptz)
         JOIN watch.watch w USING (id, check_count) FOR NO KEY UPDATE OF w SKIP LOCKED
       ), cleared AS (
         DELETE FROM watch.stack_touch t USING checked c WHERE t.watch_id = c.id AND t.capture <= c.touched_by
       )
       UPDATE watch.watch w SET check_count = w.check_count + 1, findings = coalesce(c.findings, w.findings),
              unknowns = coalesce(c.unknowns, w.unknowns), checked_at = coalesce(c.checked_at, w.checked_at)
       FROM checked c WHERE w.id = c.id RETURNING w.id`,
      [JSON.stringify(checked.map(({ fire: _fire, ...row }) => row))],
    );
    const won = new Set(rows.map(({ id }) => id));
    await recordFires(
      db,
      checked.flatMap(({ id, fire }) => (fire && won.has(id) ? fire : [])),
      now,
    );
  });
}

async function indexNames(db: Queryable, stacks: DueStack[]): Promise<void> {
  if (!stacks.length) return;
  const namesOf = await loadNamer(db);
  await db.query(
    `INSERT INTO watch.stack_name (name, watch_id)
     SELECT name, id FROM jsonb_to_recordset($1) AS stack (id text, names text[]) JOIN watch.watch w USING (id), unnest(names) name
     ORDER BY 2, 1 FOR KEY SHARE OF w ON CONFLICT DO NOTHING`,
    [JSON.stringify(stacks.map(({ id, spec }) => ({ id, names: namesOf(spec) })))],
  );
}

/** Checks some of the stacks that are due, and fires where their findings have changed. Returns whether any was due. */
export async function checkDueStacks(database: Database, verdicts: StackVerdicts, now: Date): Promise<boolean> {
  await touchStacks(database);
  const stacks = await dueStacks(database.pool, now);
  if (!stacks.length) return false;
  // Indexed first, so that a change is either in the verdict or touches the stack afterwards.
  await indexNames(
    database.pool,
    stacks.filter(({ is_whole }) => is_whole),
  );
  const capture = await lastCaptureNumber(database.pool);

  const limit = pLimit(QUESTIONS_AT_ONCE);
  const asked = new Map<string, Promise<Verdict | null>>();
  const ask = (question: Question): Promise<Verdict | null> => {
    const key = JSON.stringify(question);
    const verdict = asked.get(key) ?? limit(() => usableVerdict(verdicts, question, capture));
    asked.set(key, verdict);
    return verdict;
  };
  const results = await Promise.allSettled(stacks.map((stack) => check(stack, ask, now)));
  const checked = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  if (!checked.length) throw (results[0] as PromiseRejectedResult).reason;
  await settle(database, checked, now);
  return true;
}
