import { groupBy } from '@fairfeed/contracts';
import { indexCoverage, publishers, settledHours, settlements, type Settlement } from '@fairfeed/contracts/settlements';
import { z } from 'zod';
import { chainSettings } from '../../chain-settings';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { BlockMark, ChainReader, type Payees } from './chain-reader';
import { importSampleHistory } from './sample-history';
import { indexEarlier } from './settlement-history';
import { replaceAfter } from './store-settlements';

/** Two hours of runs: far deeper than the chain can reorganise. */
const MARKS_KEPT = 120;
const MARGIN_MS = 300_000;
/** A run stores what it has by then, and the next goes on from there. */
const RUN_BUDGET = { ms: 40_000, transfers: 50_000 };

/** The last block of each recent run, newest first. */
const Cursor = z.array(BlockMark).min(1);

const msBetween = (earlier: BlockMark, later: BlockMark): number => Date.parse(later.at) - Date.parse(earlier.at);

/** A wallet that two publishers name counts once, for the one that was seen first. */
async function loadPayees({ stored }: Collecting): Promise<Payees> {
  const newestFirst = (await stored(publishers))
    .map(({ body }) => body)
    .sort((a, b) => a.first_seen.localeCompare(b.first_seen))
    .reverse();
  return new Map(newestFirst.flatMap(({ domain, wallets }) => wallets.map((wallet) => [wallet, domain])));
}

/** The marks from the newest that the chain still holds. Near the head the last run is read again, in case its node lagged. */
async function marksThatHold(
  chain: ChainReader,
  marks: readonly BlockMark[],
  head: BlockMark,
): Promise<[BlockMark, ...BlockMark[]]> {
  for (const [index, mark] of marks.entries()) {
    const isInMargin = index === 0 && marks.length > 1 && msBetween(mark, head) < MARGIN_MS;
    if (!isInMargin && mark.number <= head.number && (await chain.block(mark.number)).hash === mark.hash)
      return [mark, ...marks.slice(index + 1)];
  }
  throw new SourceError(
    'refused',
    'CHAIN_RPC_URL holds none of the blocks that the index last read. Its node is far behind, or on another chain.',
  );
}

async function readAfter(
  chain: ChainReader,
  base: BlockMark,
  head: BlockMark,
  payees: Payees,
): Promise<{ found: Settlement[]; end: BlockMark }> {
  const deadline = Date.now() + RUN_BUDGET.ms;
  let found: Settlement[] = [];
  let reached = base.number;
  while (reached < head.number && Date.now() < deadline && found.length < RUN_BUDGET.transfers) {
    const page = await chain.page(reached + 1, head.number, payees);
    [found, reached] = [found.concat(page.found), page.reached];
  }
  return { found, end: await chain.block(reached) };
}

async function noteCoverage(
  run: Collecting,
  payees: Payees,
  base: BlockMark,
  earlier: readonly Settlement[],
): Promise<void> {
  const known = new Map((await run.stored(indexCoverage)).map(({ key, body }) => [key, body]));
  const covered = [...groupBy(payees, ([, domain]) => domain)].map(([domain, paid]) => {
    const wallets = paid.map(([wallet]) => wallet).sort();
    const before = known.get(domain);
    // A new wallet's past has not been read, so the publisher's index begins again until a backfill has read it.
    const stands = wallets.every((wallet) => before?.wallets?.includes(wallet) ?? true);
    const [earliest] = earlier.flatMap((each) => (each.domain === domain ? each.at : [])).sort();
    return { domain, wallets, since: (stands ? before?.since : undefined) ?? earliest ?? base.at };
  });
  await run.snapshot(indexCoverage, covered, { mayShrink: true });
}

async function openIndex(run: Collecting): Promise<{ chain: ChainReader; payees: Payees }> {
  const { CHAIN_RPC_URL, CHAIN_NETWORK } = chainSettings(run);
  if (!CHAIN_RPC_URL) throw new SourceError('refused', 'Set CHAIN_RPC_URL: no recording stands in for the chain.');
  const payees = await loadPayees(run);
  if (!payees.size) throw new SourceError('refused', 'No tracked publisher has declared a wallet.');
  return { payees, chain: await ChainReader.open(CHAIN_RPC_URL, CHAIN_NETWORK) };
}

export const settlementIndex = defineSource({
  id: 'x402-settlements',
  attribution: {
    source: "USDC transfers on Base to the tracked publishers' wallets",
    source_url: null,
    license: 'Public chain data',
    redistribution: 'commercial-permitted',
  },
  schedule: '* * * * *',
  datasets: [settlements, settledHours, indexCoverage],
  urls: [],
  requires: ['CHAIN_RPC_URL'],
  after: ['x402-publishers'],
  provenOnRealAnswer: false,
  history: {
    kind: 'steps',
    async step(run, since) {
      const { chain, payees } = await openIndex(run);
      return indexEarlier(run, chain, payees, since);
    },
  },
  async collect(run) {
    const { chain, payees } = await openIndex(run);
    const head = await chain.head();
    const isFirstRun = run.cursor.value === undefined;
    // A young chain, such as the local one, is read from its start.
    const marks = isFirstRun ? [head.number < 100_000 ? await chain.block(0) : head] : Cursor.parse(run.cursor.value);
    const held = await marksThatHold(chain, marks, head);
    const [base] = held;
    const { found, end } = await readAfter(chain, base, head, payees);

    await replaceAfter(run, base, found);
    await noteCoverage(run, payees, base, isFirstRun ? await importSampleHistory(run, payees) : []);
    // The run that was read again keeps its mark, by today's hash, so that the margin moves on.
    const [last = base] = marks;
    const between = last.number > base.number && last.number < end.number ? [await chain.block(last.number)] : [];
    run.cursor.value = (end.number > base.number ? [end, ...between, ...held] : held).slice(0, MARKS_KEPT);
    // The local chain makes no block while it is idle.
    run.setAsOf(end.number === head.number ? run.countsFrom(new Date(end.at)) : new Date(end.at));
  },
});
