import { mean, round, type ResponseOf } from '@fairfeed/contracts';
import type { Accuracy, provisionalModels } from '@fairfeed/contracts/choosing';
import { inSlices } from '../../answering';
import { sweAnchors } from './code-points';
import { asAnchor, type Contender } from './contenders';
import { type Anchor, type Estimate, Estimator } from './estimator';

interface Trial {
  truth: number;
  estimate: Estimate;
}

const FEWEST_TRIALS = 5;

/** Each value's distance from the middle rank. Ties share theirs. */
const centredRanks = (values: readonly number[]): number[] =>
  values.map((value) => values.reduce((sum, other) => sum + Math.sign(value - other), 0));

export function rankCorrelation(first: readonly number[], second: readonly number[]): number {
  const [a, b] = [centredRanks(first), centredRanks(second)];
  const product = (x: number[], y: number[]): number => mean(x.map((value, place) => value * (y[place] ?? 0)));
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b)) || 0;
}

function summarise(trials: readonly Trial[]): Accuracy {
  if (trials.length < FEWEST_TRIALS) return null;
  const errorOf = ({ truth, estimate }: Trial): number => Math.abs(truth - estimate.value);
  return {
    estimates: trials.length,
    rank_correlation: round(
      rankCorrelation(
        trials.map(({ truth }) => truth),
        trials.map(({ estimate }) => estimate.value),
      ),
      3,
    ),
    mean_error: round(mean(trials.map(errorOf)), 2),
    intervals_held: round(mean(trials.map((trial) => Number(errorOf(trial) <= trial.estimate.margin))), 3),
  };
}

function trialOf(estimator: Estimator, { signals, value }: Anchor): Trial[] {
  const estimate = estimator.estimate(signals);
  return estimate ? [{ truth: value, estimate }] : [];
}

const without = (left: Anchor, anchors: readonly Anchor[]): Estimator =>
  new Estimator(anchors.filter((each) => each !== left));

/** How well the estimates do on the models whose true values are known, each left out of the fit in turn. */
export async function measureAccuracy(
  indexed: readonly Contender[],
): Promise<ResponseOf<typeof provisionalModels>['accuracy']> {
  const anchors = indexed.map((contender) => ({ ...asAnchor(contender), released: contender.released }));
  const [all, single, forward]: [Trial[], Trial[], Trial[]] = [[], [], []];
  await inSlices(anchors, (anchor) => {
    const estimator = without(anchor, anchors);
    all.push(...trialOf(estimator, anchor));
    for (const signal of anchor.signals) single.push(...trialOf(estimator, { ...anchor, signals: new Map([signal]) }));
    const older = anchors.filter(({ released }) => released && anchor.released && released < anchor.released);
    forward.push(...trialOf(new Estimator(older), anchor));
  });
  const runs = sweAnchors(indexed);
  return {
    index: summarise(all),
    index_from_one_score: summarise(single),
    index_from_older_models: summarise(forward),
    swe_bench: summarise(runs.flatMap((run) => trialOf(without(run, runs), run))),
  };
}
