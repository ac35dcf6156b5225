import type { Task } from '@fairfeed/contracts/models';
import type { Catalog } from '../models/catalog';
import type { Capability } from './capability';

export interface ScoreCoverage {
  scores_as_of: string | null;
  unscored_newer: { model_id: string; provider: string | null; released: string }[];
}

const MOST_LISTED = 25;

/** How far the scores reach, and the newest models on sale from their makers that came out after that. */
export function scoreCoverage(catalog: Catalog, capability: Capability): ScoreCoverage {
  const newer = catalog.book.models.flatMap((model) => {
    const { released, provider } = catalog.profile(model);
    if (!released || released <= (capability.scoresAsOf ?? '') || model.rolling) return [];
    const unscored = catalog.book.priceOf(model)?.basis === 'maker' && !capability.ratingOf(model.id);
    return unscored ? { model_id: model.id, provider, released } : [];
  });
  return {
    scores_as_of: capability.scoresAsOf,
    unscored_newer: newer.sort((a, b) => b.released.localeCompare(a.released)).slice(0, MOST_LISTED),
  };
}

/** What the scores cannot tell about a task. */
export function scoreCaveats(task: Task, { scores_as_of }: ScoreCoverage): string[] {
  return [
    ...(task === 'creative' ? ['Creative writing has no benchmark here, so the general index is a proxy.'] : []),
    ...(scores_as_of ? [`Models released after ${scores_as_of} have no score yet, and are not ranked.`] : []),
  ];
}
