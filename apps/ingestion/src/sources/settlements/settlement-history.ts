import { DAY_MS } from '@fairfeed/contracts';
import { hourOf, indexCoverage, settledHours, settlements, type Settlement } from '@fairfeed/contracts/settlements';
import type { Collecting } from '../../collecting';
import type { BlockMark, ChainReader, Payees } from './chain-reader';
import { sumByHour } from './store-settlements';

/** About a day of Base. A provider's cap on one request may be far smaller, so a step also has a time limit. */
const BLOCKS_PER_STEP = 43_200;
const SMALLEST_STEP = 200;
const STEP_MS = 40_000;

/** The first block at or after a time. */
async function blockFrom(chain: ChainReader, time: Date, head: BlockMark): Promise<BlockMark> {
  let [low, high] = [0, head.number];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (new Date((await chain.block(middle)).at) < time) low = middle + 1;
    else high = middle;
  }
  return chain.block(low);
}

async function addToHours(run: Collecting, found: readonly Settlement[]): Promise<void> {
  for (const partition of new Set(found.map(({ at }) => hourOf(at)))) {
    const held = (await run.stored(settlements, { partitions: [partition] })).map(({ body }) => body);
    const all = [...held, ...found.filter(({ at }) => hourOf(at) === partition)];
    const distinct = [...new Map(all.map((transfer) => [settlements.key(transfer), transfer])).values()];
    await run.append(settlements, distinct, { partition });
    await run.append(settledHours, sumByHour(distinct), { partition });
  }
}

/**
 * Reads back from where each publisher's index begins, and moves that beginning with it, so that coverage never has a hole.
 * The beginning is the second cursor: the index's own, at the head, is not touched.
 */
export async function indexEarlier(
  run: Collecting,
  chain: ChainReader,
  payees: Payees,
  since: Date,
): Promise<{ done: number; total: number }> {
  const covered = (await run.stored(indexCoverage)).map(({ body }) => body);
  const daysFrom = (time: Date | string): number => Math.ceil((run.now.getTime() - new Date(time).getTime()) / DAY_MS);
  const total = daysFrom(since);
  const latest = covered
    .map((each) => each.since)
    .sort()
    .at(-1);
  if (!latest || new Date(latest) <= since) return { done: total, total };

  const domains = covered.filter((each) => each.since === latest);
  const wallets = new Map([...payees].filter(([, domain]) => domains.some((each) => each.domain === domain)));
  // Another publisher's beginning is a stop, so that from there on they are read together.
  const stop = [since.toISOString(), ...covered.map((each) => each.since).filter((time) => time < latest)]
    .sort()
    .at(-1) as string;
  const head = await chain.head();
  const ends = await blockFrom(chain, new Date(Date.parse(latest) + 1), head);
  const floor = await blockFrom(chain, new Date(stop), ends);

  const deadline = Date.now() + STEP_MS;
  const found: Settlement[] = [];
  let reached = ends.number + 1;
  for (
    let span = SMALLEST_STEP;
    reached > floor.number && ends.number - reached < BLOCKS_PER_STEP && Date.now() < deadline;
    span *= 2
  ) {
    const first = Math.max(floor.number, reached - span);
    for (let next = first; wallets.size > 0 && next < reached;) {
      const page = await chain.page(next, reached - 1, wallets);
      found.push(...page.found);
      next = page.reached + 1;
    }
    reached = first;
  }
  await addToHours(run, found);
  const begins = reached <= floor.number ? stop : (await chain.block(reached)).at;
  await run.append(
    indexCoverage,
    domains.map((each) => ({ ...each, since: begins })),
  );
  return { done: Math.min(total - 1, daysFrom(begins)), total };
}
