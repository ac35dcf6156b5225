import { mean } from '@fairfeed/contracts';

/** A model's scores, by benchmark, each on a scale that is about linear in capability. */
export type Signals = ReadonlyMap<string, number>;

/** A model whose true value is known. */
export interface Anchor {
  readonly signals: Signals;
  readonly value: number;
}

export interface Estimate {
  readonly value: number;
  /** Half the width of the interval that should hold the true value 9 times in 10. */
  readonly margin: number;
  readonly from: readonly string[];
}

/** The least-squares line from one benchmark to the value. */
interface Line {
  readonly benchmark: string;
  readonly errors: ReadonlyMap<Anchor, number>;
  predict(signal: number): { value: number; deviation: number };
}

const FEWEST_ANCHORS = 8;
const WEAKEST_CORRELATION = 0.6;
const NORMAL_95TH_PERCENTILE = 1.645;
/** Two benchmarks' errors are taken to correlate so, with the weight of this many models, until their own models say more. */
const PRIOR = { correlation: 0.5, models: 10 };

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Spreads out the two ends of a percentage, where a point says more than in the middle. */
export const logOdds = (percent: number): number => Math.log((percent + 2) / (102 - percent));

function fitLine(benchmark: string, anchors: readonly Anchor[]): Line | null {
  const points = anchors.flatMap((anchor) => {
    const x = anchor.signals.get(benchmark);
    return x === undefined ? [] : { anchor, x, y: anchor.value };
  });
  const count = points.length;
  if (count < FEWEST_ANCHORS) return null;
  const [xMean, yMean] = [mean(points.map(({ x }) => x)), mean(points.map(({ y }) => y))];
  const xx = sum(points.map(({ x }) => (x - xMean) ** 2));
  const yy = sum(points.map(({ y }) => (y - yMean) ** 2));
  const xy = sum(points.map(({ x, y }) => (x - xMean) * (y - yMean)));
  if (!(xy / Math.sqrt(xx * yy) >= WEAKEST_CORRELATION)) return null;

  const valueAt = (x: number): number => yMean + (xy / xx) * (x - xMean);
  const errors = new Map(points.map(({ anchor, x, y }) => [anchor, y - valueAt(x)]));
  // Dividing by n - 4, and not n - 2, gives the variance of Student's t, so that a line on few models is less sure.
  const variance = Math.max(sum([...errors.values()].map((error) => error ** 2)) / (count - 4), 1e-9);
  return {
    benchmark,
    errors,
    predict: (x) => ({ value: valueAt(x), deviation: Math.sqrt(variance * (1 + 1 / count + (x - xMean) ** 2 / xx)) }),
  };
}

function errorCorrelation(a: Line, b: Line): number {
  if (a === b) return 1;
  const pairs = [...a.errors].flatMap(([anchor, x]) => {
    const y = b.errors.get(anchor);
    return y === undefined ? [] : { x, y };
  });
  const scale = Math.sqrt(sum(pairs.map(({ x }) => x * x)) * sum(pairs.map(({ y }) => y * y)));
  const seen = scale > 0 ? Math.max(0, sum(pairs.map(({ x, y }) => x * y)) / scale) : PRIOR.correlation;
  return (seen * pairs.length + PRIOR.correlation * PRIOR.models) / (pairs.length + PRIOR.models);
}

/** Estimates a value that a model lacks from the scores that it has, by the models that have both. */
export class Estimator {
  private readonly lines: readonly Line[];

  constructor(anchors: readonly Anchor[]) {
    const benchmarks = new Set(anchors.flatMap(({ signals }) => [...signals.keys()]));
    this.lines = [...benchmarks].sort().flatMap((benchmark) => fitLine(benchmark, anchors) ?? []);
  }

  /** Each benchmark's own estimate, weighted by its precision. Null if the model has none that predicts the value. */
  estimate(signals: Signals): Estimate | null {
    const votes = this.lines.flatMap((line) => {
      const signal = signals.get(line.benchmark);
      return signal === undefined ? [] : { line, ...line.predict(signal) };
    });
    if (votes.length === 0) return null;
    const precision = sum(votes.map(({ deviation }) => deviation ** -2));
    const covariances = votes.flatMap((a) =>
      votes.map((b) => errorCorrelation(a.line, b.line) / (a.deviation * b.deviation)),
    );
    return {
      value: sum(votes.map(({ value, deviation }) => value / deviation ** 2)) / precision,
      margin: (NORMAL_95TH_PERCENTILE * Math.sqrt(sum(covariances))) / precision,
      from: votes.map(({ line }) => line.benchmark),
    };
  }
}
