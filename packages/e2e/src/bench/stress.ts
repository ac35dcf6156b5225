// The fleet under more than it can serve, beside heavy work, and for a long time. These send at a set rate, which wrk cannot.
import { dayOf, daysAgo } from '@fairfeed/contracts';
import { type BenchFleet, projectionPath } from './bench-fleet';
import { CONNECTIONS, median, rounded, type Figures, type Rounds } from './figures';
import { percentile, rateOf, served, type Measured, type Target } from './load';

const p50 = (measured: Measured): number => percentile(served(measured), 0.5);

export async function overload(fleet: BenchFleet, { seconds }: Rounds): Promise<Figures> {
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
export async function stalls(fleet: BenchFleet, { seconds }: Rounds): Promise<Figures> {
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
export async function soak(fleet: BenchFleet, minutes: number): Promise<Figures> {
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
