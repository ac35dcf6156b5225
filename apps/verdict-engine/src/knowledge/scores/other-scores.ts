import type { HarnessResult } from '@fairfeed/contracts/models';
import type { HubScore } from '@fairfeed/contracts/registries';
import { withoutEffort } from '@fairfeed/model-identity';
import type { Catalog, ListedModel } from '../models/catalog';
import { logOdds, type Signals } from './estimator';

/** What the leaderboards outside the scorebook say of each listed model. */
export type OtherScores = ReadonlyMap<ListedModel, Signals>;

/** LMArena puts a run's effort behind a hyphen, as some models' own names do. */
const ARENA_EFFORT = /-(x?high|medium|low|thinking(-\d+k)?)$/;

/** Each model's best result on LMArena, Terminal-Bench and Aider's leaderboard. */
export function otherScoresOf(
  catalog: Catalog,
  harnesses: readonly HarnessResult[],
  arena: readonly HubScore[],
): OtherScores {
  const scores = new Map<ListedModel, Map<string, number>>();
  const keepBest = (model: ListedModel | null, benchmark: string, signal: number): void => {
    if (!model) return;
    const own = scores.get(model) ?? new Map<string, number>();
    scores.set(model, own.set(benchmark, Math.max(signal, own.get(benchmark) ?? signal)));
  };
  for (const { model, benchmark, score } of harnesses)
    keepBest(catalog.find(withoutEffort(model)), benchmark, logOdds(score));
  for (const { model_id, scores: ratings } of arena) {
    const name = withoutEffort(model_id);
    if (ratings.overall !== undefined)
      keepBest(catalog.find(name) ?? catalog.find(name.replace(ARENA_EFFORT, '')), 'lmarena', ratings.overall);
  }
  return scores;
}
