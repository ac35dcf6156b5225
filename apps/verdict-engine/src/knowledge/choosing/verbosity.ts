import type { HarnessResult } from '@fairfeed/contracts/models';
import { median, withoutEffort } from '@fairfeed/model-identity';
import type { Capability, Rating } from '../scores/capability';

/** For each model that was measured: the tokens that it writes on a coding task, as a multiple of the median model's. */
export type Verbosity = ReadonlyMap<Rating, number>;

const FEWEST_MODELS = 3;

/** A model's best run counts, as it does for its quality. */
export function verbosityOf(results: readonly HarnessResult[], capability: Capability): Verbosity {
  const tokens = new Map<Rating, number>();
  for (const { model, output_tokens } of results.toSorted((a, b) => a.score - b.score)) {
    const rating = output_tokens && capability.anyRatingOf(withoutEffort(model));
    if (rating) tokens.set(rating, output_tokens);
  }
  if (tokens.size < FEWEST_MODELS) return new Map();
  const typical = median([...tokens.values()]);
  return new Map([...tokens].map(([rating, count]) => [rating, count / typical]));
}
