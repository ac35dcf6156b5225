// The most that each single thread or single writer could take, were it alone.
import type { BenchFleet } from './bench-fleet';
import { alternate, middleOf, type Figures, type Rounds } from './figures';
import { QUESTIONS } from './questions';

const BACKLOG = 200_000;
/** As many calls at once as a gateway has when it is at its own limit. */
const CROWD = 512;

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
