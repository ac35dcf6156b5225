import { percentile } from './load';

export type Figures = Record<string, unknown>;

export interface Rounds {
  rounds: number;
  seconds: number;
}

export const CONNECTIONS = 64;

export const rounded = (value: number): number => Number(value.toPrecision(3));

export const median = (values: number[]): number =>
  percentile(
    values.toSorted((a, b) => a - b),
    0.5,
  );

export function middleOf<Round>(rounds: readonly Round[]): (figure: (round: Round) => number) => number {
  return (figure) => rounded(median(rounds.map(figure)));
}

type Results<Runs> = { [Name in keyof Runs]: Runs[Name] extends () => Promise<infer Result> ? Result : never };

/** Runs each in turn, again and again, so that whatever else the machine does falls on all alike. */
export async function alternate<Runs extends Record<string, () => Promise<unknown>>>(
  rounds: number,
  runs: Runs,
): Promise<Results<Runs>[]> {
  const results: Results<Runs>[] = [];
  // The first round warms the compilers and the caches, and is left out.
  for (let round = 0; round <= rounds; round++) {
    const result: Record<string, unknown> = {};
    for (const [name, run] of Object.entries(runs)) result[name] = await run();
    results.push(result as Results<Runs>);
  }
  return results.slice(1);
}
