import { dayOf, daysAgo } from '@fairfeed/contracts';
import { BenchFleet, FREE_PATH, projectionPath } from './bench-fleet';
import { percentile, rateOf, runLoad, served, type Load, type Measured, type Target } from './load';

export type Figures = Record<string, unknown>;

export interface Bench {
  fleet: BenchFleet;
  referencePort: number;
  rounds: number;
  seconds: number;
}

const CONNECTIONS = 64;

export const rounded = (value: number): number => Number(value.toPrecision(3));
export const median = (values: number[]): number =>
  percentile(
    values.toSorted((a, b) => a - b),
    0.5,
  );
const p50 = (measured: Measured): number => percentile(served(measured), 0.5);

/** Runs each in turn, again and again, so that whatever else the machine does falls on all alike. */
async function alternate<Name extends string>(
  rounds: number,
  runs: Record<Name, () => Promise<Measured>>,
): Promise<Record<Name, Measured>[]> {
  const results: Record<Name, Measured>[] = [];
  // The first round warms the compilers and the caches, and is left out.
  for (let round = 0; round <= rounds; round++) {
    const result = {} as Record<Name, Measured>;
    for (const name of Object.keys(runs) as Name[]) {
      const measured = (result[name] = await runs[name]());
      if (served(measured).length < measured.sent)
        throw new Error(`${name} met statuses ${[...measured.latencies.keys()].join(', ')}.`);
    }
    results.push(result);
  }
  return results.slice(1);
}

export async function compareWithReferences({ fleet, referencePort, rounds, seconds }: Bench): Promise<Figures> {
  const busy: Load = { seconds, connections: CONNECTIONS };
  const alone: Load = { seconds: seconds / 3, connections: 1 };
  const baseline: Target = {
    port: referencePort,
    request: (index) => ({ ...fleet.target().request(index), path: `/baseline?variant=${index % 1000}` }),
  };
  const costs: Record<string, number>[] = [];
  const paid = async (): Promise<Measured> => {
    const before = fleet.cpu();
    const measured = await fleet.charge(fleet.target(), busy);
    costs.push(
      Object.fromEntries(
        Object.entries(fleet.cpu()).map(([name, used]) => [name, (used - (before[name] ?? 0)) / measured.sent]),
      ),
    );
    return measured;
  };

  // Each paid run is followed by the fleet's next, so that what it leaves to do is not charged to a reference.
  const results = await alternate(rounds, {
    baseline: () => runLoad(baseline, busy),
    baselineAlone: () => runLoad(baseline, alone),
    bare: () => runLoad({ port: referencePort, request: () => ({ path: '/bare' }) }, { ...busy, seconds: seconds / 2 }),
    free: () => runLoad({ port: fleet.port, request: () => ({ path: FREE_PATH }) }, { ...busy, seconds: seconds / 2 }),
    uncached: () => fleet.charge(fleet.target({ queries: Infinity }), busy),
    hot: () => fleet.charge(fleet.target({ tokens: 1 }), busy),
    paid,
    paidAlone: () => fleet.charge(fleet.target(), alone),
  });
  const middle = (figure: (round: (typeof results)[number]) => number): number => rounded(median(results.map(figure)));
  return {
    paid_ratio: middle((round) => rateOf(round.paid) / rateOf(round.baseline)),
    uncached_ratio: middle((round) => rateOf(round.uncached) / rateOf(round.baseline)),
    hot_token_ratio: middle((round) => rateOf(round.hot) / rateOf(round.paid)),
    latency_ratio: middle((round) => p50(round.paidAlone) / p50(round.baselineAlone)),
    tail_ratio: middle((round) => percentile(served(round.paid), 0.99) / p50(round.paid)),
    free_ratio: middle((round) => rateOf(round.free) / rateOf(round.bare)),
    calls_per_second: Object.fromEntries(
      (['bare', 'free', 'baseline', 'paid'] as const).map((name) => [name, middle((round) => rateOf(round[name]))]),
    ),
    cpu_us_per_call: Object.fromEntries(
      Object.keys(costs[0] ?? {}).map((name) => [
        name,
        Math.round(median(costs.slice(1).map((cost) => cost[name] ?? NaN))),
      ]),
    ),
  };
}

/** Run first, while the small fleet is small: the large one is loaded until it has ten times what the small one will end with. */
export async function compareWithTenTimes({ fleet: small, seconds }: Bench): Promise<Figures> {
  const [rounds, busy] = [3, { seconds: seconds / 2, connections: CONNECTIONS }];
  const large = await BenchFleet.start(10 * small.tokens.length);
  try {
    await large.fleet.query(
      `INSERT INTO data.record (dataset, source, partition, key, valid_from, valid_to, opened_by, closed_by, baseline, hash, body, tags)
       SELECT dataset, source, partition, key, valid_from - age * interval '1 year', valid_from - (age - 0.5) * interval '1 year', 0, 0, true, hash, body, tags
       FROM data.record, generate_series(1, 9) AS age`,
    );
    await small.charge(small.target(), { ...busy, seconds });
    await large.charge(large.target(), {
      seconds: 10 * (seconds + (rounds + 1) * busy.seconds) * 0.7,
      connections: 4 * CONNECTIONS,
    });
    while ((await large.count('ledger.entry')) < 10 * (await small.count('ledger.entry')))
      await large.charge(large.target(), busy);
    const results = await alternate(rounds, {
      small: () => small.charge(small.target(), busy),
      large: () => large.charge(large.target(), busy),
    });
    await large.checkBooks();
    const timesAsMany = async (table: string): Promise<number> =>
      rounded((await large.count(table)) / (await small.count(table)));
    return {
      growth_ratio: rounded(median(results.map((round) => rateOf(round.large) / rateOf(round.small)))),
      grown_by: {
        accounts: await timesAsMany('ledger.account'),
        entries: await timesAsMany('ledger.entry'),
        records: await timesAsMany('data.record'),
      },
    };
  } finally {
    await large.fleet.stop();
  }
}

export async function overload({ fleet, seconds }: Bench): Promise<Figures> {
  const rounds: { best: number; flooded: Measured }[] = [];
  for (let round = 0; round < 3; round++) {
    const best = rateOf(await fleet.charge(fleet.target(), { seconds, connections: CONNECTIONS }));
    rounds.push({
      best,
      flooded: await fleet.charge(fleet.target(), { seconds, connections: 2000, perSecond: 4 * best }),
    });
  }
  const statuses = new Set(rounds.flatMap(({ flooded }) => [...flooded.latencies.keys()]));
  if (
    [...statuses].some((status) => status !== 200 && status !== 503) ||
    rounds.some(({ flooded }) => flooded.bare503s)
  ) {
    throw new Error(`Overload gave statuses ${[...statuses].join(', ')}, or a 503 without Retry-After.`);
  }
  const middle = (figure: (flooded: Measured, best: number) => number): number =>
    rounded(median(rounds.map(({ flooded, best }) => figure(flooded, best))));
  return {
    overload_ratio: middle((flooded, best) => rateOf(flooded) / best),
    overload_offered: middle((flooded, best) => flooded.sent / seconds / best),
    overload_p50_ms: { served: middle(p50), shed: middle((flooded) => percentile(flooded.latencies.get(503), 0.5)) },
  };
}

/** The slowest of a steady stream of other calls, while something heavy goes on. */
export async function stalls({ fleet, seconds }: Bench): Promise<Figures> {
  const token = fleet.tokens[0];
  // Each is new to the caches, so it needs the engine, and none needs the prices that are reloaded.
  const to = dayOf(daysAgo(new Date(), 5));
  const others: Target = {
    port: fleet.port,
    request: (index) => ({ token, path: `/api/premium/security/kev/series?to=${to}&variant=${index}` }),
  };
  const kev: Target = { port: fleet.port, request: () => ({ token, path: '/api/premium/security/kev/full' }) };
  const beside = async (heavy: () => Promise<unknown>): Promise<Figures> => {
    const [measured] = await Promise.all([
      fleet.charge(others, { seconds: 2 * seconds, connections: 16, perSecond: 100 }),
      heavy(),
    ]);
    return {
      p50: rounded(p50(measured)),
      p99: rounded(percentile(served(measured), 0.99)),
      max: rounded(percentile(served(measured), 1)),
    };
  };
  return {
    other_calls_ms: {
      quiet: await beside(async () => {}),
      beside_kev_full: await beside(() => fleet.charge(kev, { seconds: 2 * seconds, connections: 4 })),
      beside_reload: await beside(() => fleet.reprice(2).then(() => fleet.ask(projectionPath(0)))),
    },
  };
}

/** Each service's memory at the end of each tenth of a long run, on queries that are all new. */
export async function soak({ fleet }: Bench, minutes: number): Promise<Figures> {
  const samples: Record<string, number>[] = [];
  for (let tenth = 0; tenth < 10; tenth++) {
    await fleet.charge(fleet.target({ queries: Infinity }), { seconds: 6 * minutes, connections: CONNECTIONS });
    samples.push(fleet.memory('VmRSS'));
  }
  return {
    soak_rss_mb: Object.fromEntries(
      Object.keys(samples[0] ?? {}).map((name) => [name, samples.map((sample) => sample[name])]),
    ),
  };
}
