// The most that each single thread or single writer could take, were it alone.
import type { BenchFleet } from './bench-fleet';
import { alternate, middleOf, type Figures, type Rounds } from './figures';
import { QUESTIONS } from './questions';

const BACKLOG = 200_000;
/** A busy gateway's calls, which with their captures stay under its limit. */
const CROWD = 256;

export async function measureCeilings(fleet: BenchFleet, { seconds }: Rounds): Promise<Figures> {
  const results = await alternate(3, {
    crowd: () => fleet.drive(QUESTIONS.uncached, { seconds, connections: CROWD }),
    logged: async () => BACKLOG / (await fleet.addPastCalls(BACKLOG)),
  });
  const middle = middleOf(results);
  const perCore = (name: string): number => middle(({ crowd }) => 1e6 / (crowd.cpuMicros[name] ?? NaN));
  return {
    ceilings_per_second: {
      redis: perCore('redis'),
      log_writer: middle(({ logged }) => logged),
      postgres_per_core: perCore('postgres'),
    },
  };
}
