import { mean } from '@fairfeed/contracts';
import { ECI } from '@fairfeed/contracts/models';
import type { Contender } from './contenders';
import { type Anchor, Estimator, type Signals } from './estimator';

/** Points on the index's scale. The margin is null where every part was measured. */
export interface Points {
  value: number;
  margin: number | null;
}

const CODING_BENCHMARKS = ['terminal_bench', 'aider_polyglot'];

function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

function codingSignals({ eci, signals }: Contender): Signals {
  return new Map([[ECI, eci], ...[...signals].filter(([benchmark]) => CODING_BENCHMARKS.includes(benchmark))]);
}

export const sweAnchors = (indexed: readonly Contender[]): Anchor[] =>
  indexed.flatMap((each) => (each.swe === null ? [] : { signals: codingSignals(each), value: each.swe }));

export const generalPoints = ({ eci, estimate }: Contender): Points => ({
  value: eci,
  margin: estimate?.margin ?? null,
});

/** The mean of the index and of SWE-bench on the index's scale. A run that a model lacks is estimated. */
export function codePoints(indexed: readonly Contender[]): (contender: Contender) => Points {
  const swes = indexed.flatMap(({ swe }) => swe ?? []);
  const ecis = indexed.flatMap(({ swe, eci }) => (swe === null ? [] : eci));
  if (!(deviation(swes) > 0)) return generalPoints;
  const [sweMean, eciMean, scale] = [mean(swes), mean(ecis), deviation(ecis) / deviation(swes)];
  const estimator = new Estimator(sweAnchors(indexed));

  return (contender) => {
    const general = generalPoints(contender);
    const run =
      contender.swe === null ? estimator.estimate(codingSignals(contender)) : { value: contender.swe, margin: 0 };
    if (!run) return general;
    const value = (general.value + eciMean + (run.value - sweMean) * scale) / 2;
    // An estimated run leans on the index, and so carries the index's own error too.
    const inherited = (general.margin ?? 0) * (contender.swe === null ? 1 : 0.5);
    return { value, margin: Math.hypot(inherited, (run.margin * scale) / 2) || null };
  };
}
