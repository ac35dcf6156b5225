import { setTimeout as sleep } from 'node:timers/promises';
import type { Audit } from '@fairfeed/database/audit';
import { chainClient } from '@fairfeed/local-servers';
import { eventually } from '@fairfeed/local-servers/testing';
import { RAISED_LIMITS } from '../harness/launch';
import { startFleet, type OwnFleet } from '../harness/own-fleet';
import { checkSettled, findForks, readAftermath } from './aftermath';
import { chargedToChildren, compare } from './compare';
import { Load } from './load';
import { Random } from './random';
import { SAFE_DEPTH } from './reorganise';
import { Seen } from './seen';
import { RECOVERY_LIMIT_MS, Troubles, VICTIMS } from './troubles';

type Kind = 'kills' | 'freezes' | 'facilitator_delays' | 'reorganisations';

export interface FaultOptions {
  /** The run ends when it has made this many kills, and this many faults of all kinds. */
  kills: number;
  faults?: number;
  /** How many times more slowly the buyers act. */
  slower?: number;
  seed: string;
  onKill?(done: Record<Kind, number>, names: string[], seconds: number): void;
}

export interface FaultReport {
  faults: Record<Kind, number>;
  kills: Record<string, number>;
  recovery_seconds: { median: number; longest: number } | null;
  replies: Record<string, number>;
  payments: number;
  x402_payments: number;
  payments_dropped: { for_good: number; for_a_while: number };
  child_tokens: { made: number; spent_in_full: number };
  trials: number;
  charges: number;
  /** Answers whose capture died with a gateway, or came after the hold had expired. */
  answers_left_free: number;
  checkpoints: number;
  violations: string[];
}

export function startFaultFleet(replicas: number): Promise<OwnFleet> {
  const trials = { TRIALS_PER_DAY: '1000000', TRIALS_PER_ADDRESS_PER_DAY: '1000000' };
  const chain = { SANDBOX_SAFE_DEPTH: String(SAFE_DEPTH), CHAIN_POLL_SECONDS: '1' };
  return startFleet({
    replicas,
    env: { ...RAISED_LIMITS, ...trials, ...chain, HOLD_SECONDS: '5', SOURCES: 'cisa-kev' },
  });
}

/** Puts a bug in the ledger, to show that the comparison can fail: a released hold is paid back twice. */
export async function breakLedger(fleet: OwnFleet): Promise<void> {
  const [row] = await fleet.query<{ sound: string }>("SELECT pg_get_functiondef('ledger.end_calls'::regproc) AS sound");
  const refund = 'a.paid_credits + (total.credits';
  if (!row?.sound.includes(refund)) throw new Error('ledger.end_calls has changed: find another way to break it.');
  await fleet.query(row.sound.replace(refund, 'a.paid_credits + 2 * (total.credits'));
}

async function makeFaults(
  troubles: Troubles,
  random: Random,
  { kills, faults = 0, onKill }: FaultOptions,
): Promise<{ done: Record<Kind, number>; killed: Record<string, number>; recoveries: number[] }> {
  const done = { kills: 0, freezes: 0, facilitator_delays: 0, reorganisations: 0 };
  const killed: Record<string, number> = {};
  const recoveries: number[] = [];
  let hasFailed = false;
  const isOver = (): boolean =>
    hasFailed || (done.kills >= kills && Object.values(done).reduce((a, b) => a + b) >= faults);

  const queue: (typeof VICTIMS)[number][] = [];
  const kill = async (): Promise<void> => {
    if (!queue.length) queue.push(...random.shuffle(VICTIMS));
    const names = queue.splice(0, random.chance(0.3) ? 2 : 1);
    const seconds = await troubles.kill(names);
    for (const name of names) killed[name] = (killed[name] ?? 0) + 1;
    done.kills += names.length;
    recoveries.push(seconds);
    onKill?.(done, names, seconds);
  };
  const keepMaking = async (longestPauseMs: number, fault: () => Promise<unknown>): Promise<void> => {
    while (!isOver()) {
      await sleep(random.next() * longestPauseMs);
      await fault().catch((error: unknown) => ((hasFailed = true), Promise.reject(error)));
    }
  };

  const lanes = await Promise.allSettled([
    keepMaking(500, kill),
    keepMaking(800, () => troubles.freeze().then(() => done.freezes++)),
    keepMaking(200, () => troubles.delayFacilitator().then(() => done.facilitator_delays++)),
    keepMaking(2000, () => troubles.reorganise().then(() => done.reorganisations++)),
  ]);
  for (const lane of lanes) if (lane.status === 'rejected') throw lane.reason;
  return { done, killed, recoveries };
}

/** Makes faults under load, lets the fleet settle by itself, and compares what the clients saw with the books. */
export async function runFaults(fleet: OwnFleet, options: FaultOptions): Promise<FaultReport> {
  const { seed, kills, faults = 0, slower = 1 } = options;
  const seen = new Seen();
  const random = new Random(seed);
  const load = new Load(fleet, seen, new Random(`${seed} load`));
  const troubles = new Troubles(fleet, load, seen, random, Math.max(kills, faults) >= 100 ? 0.03 : 0);

  await load.start(slower);
  const { done, killed, recoveries } = await eventually(() => {
    if (!seen.replies[400]) throw new Error('The load has not started.');
  })
    .then(() => troubles.nextCharges())
    .then(() => makeFaults(troubles, random, options))
    .finally(() => load.stop());

  await troubles.returnPayments(Infinity);
  await sleep(Math.max(troubles.quietAt - Date.now(), 0));
  const chain = chainClient(fleet.stack.rpc_url);
  const lastBlock = await chain.getBlockNumber();
  await chain.mine({ blocks: SAFE_DEPTH });
  await eventually(async () => {
    await chain.mine({ blocks: 1 });
    await checkSettled(fleet, lastBlock);
  }, RECOVERY_LIMIT_MS);
  const aftermath = await readAftermath(fleet, seen);
  const audit = JSON.parse((await fleet.cli('audit', '--json')).output) as Audit;
  recoveries.sort((a, b) => a - b);
  return {
    faults: done,
    kills: killed,
    recovery_seconds: recoveries.length
      ? { median: recoveries[recoveries.length >> 1]!, longest: recoveries.at(-1)! }
      : null,
    replies: seen.replies,
    payments: aftermath.transfers.length,
    x402_payments: aftermath.transfers.filter(({ microUsdc }) => microUsdc < 1e6).length,
    payments_dropped: { for_good: seen.dropped.size, for_a_while: seen.returned },
    child_tokens: {
      made: seen.budgets.size,
      spent_in_full: [...chargedToChildren(seen, aftermath)].filter(
        ([child, credits]) => credits === seen.budgets.get(child),
      ).length,
    },
    trials: seen.trials.size,
    charges: aftermath.charges.length,
    answers_left_free: seen.charges.size - aftermath.charges.length,
    checkpoints: seen.checkpoints.length,
    violations: [
      ...seen.complaints,
      ...compare(seen, aftermath),
      ...(await findForks(fleet, seen)),
      ...audit.findings.flatMap(({ examples }) => examples.map((example) => `Audit: ${example}`)),
    ],
  };
}
