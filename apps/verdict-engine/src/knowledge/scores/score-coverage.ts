import type { Task } from '@fairfeed/contracts/models';
import { BUNDLED_SOURCE, parseModelName } from '@fairfeed/model-identity';
import type { Catalog, ListedModel } from '../models/catalog';
import { isSpecialised } from '../models/model-kinds';
import type { Capability, Rating } from './capability';

export interface ScoreCoverage {
  scores_as_of: string | null;
  unscored_newer: { model_id: string; provider: string | null; released: string | null }[];
}

/** Of those with a release date, and again of those without. */
const MOST_LISTED = 25;
/** A family, and the first number after it that is no size or date: `claude-opus-4-8` is Claude 4.8. */
const VERSIONED = /^([a-z]+)\D*(\d)(?:[.-](\d)(?![\db]))?(?![\dbx])/;
const SHORT_DATE = /-(2\d)(0[1-9]|1[0-2])$/;

function versionOf(id: string): { family: string; version: number } | null {
  const [, family, major, minor = '0'] = VERSIONED.exec(parseModelName(id).slug) ?? [];
  return family ? { family, version: Number(`${major}.${minor}`) } : null;
}

/** The models with no release date that nothing shows to be old. Those whose version is ahead of their family's scores lead. */
function maybeNew(undated: readonly ListedModel[], catalog: Catalog, capability: Capability): ListedModel[] {
  const scored = capability.ratings.flatMap(({ variants }) => versionOf(variants[0].id) ?? []);
  const judged = undated.flatMap((model) => {
    const [, year, month] = SHORT_DATE.exec(model.id) ?? [];
    const named = model.snapshot ?? (year ? `20${year}-${month}-31` : null);
    const own = versionOf(model.id);
    const peers = scored.filter(({ family }) => family === own?.family).map(({ version }) => version);
    const lead = own && peers.length > 0 ? own.version - Math.max(...peers) : 0;
    const isOld =
      lead < 0 || (named !== null && named <= (capability.scoresAsOf ?? '')) || !!catalog.retirementOf(model);
    const isLive = model.listings.some(({ source }) => source !== BUNDLED_SOURCE);
    return isLive && !isOld && !isSpecialised(model.id) ? { model, lead } : [];
  });
  return judged.sort((a, b) => b.lead - a.lead).map(({ model }) => model);
}

/** How far the scores reach, and the models on sale from their makers that have none and came out, or may have, after that. */
export function scoreCoverage(
  catalog: Catalog,
  capability: Capability,
  isRanked = (id: string): boolean => !!capability.ratingOf(id),
): ScoreCoverage {
  const releaseOf = (model: ListedModel): string => catalog.profile(model).released ?? '';
  const unscored = catalog.book.models.filter(
    (model) => !model.rolling && catalog.book.priceOf(model)?.basis === 'maker' && !isRanked(model.id),
  );
  const dated = unscored
    .filter((model) => releaseOf(model) > (capability.scoresAsOf ?? ''))
    .sort((a, b) => releaseOf(b).localeCompare(releaseOf(a)));
  const undated = maybeNew(
    unscored.filter((model) => !releaseOf(model)),
    catalog,
    capability,
  );
  return {
    scores_as_of: capability.scoresAsOf,
    unscored_newer: [...dated.slice(0, MOST_LISTED), ...undated.slice(0, MOST_LISTED)].map((model) => {
      const { id, provider, released } = catalog.profile(model);
      return { model_id: id, provider, released };
    }),
  };
}

/** What the scores cannot tell about a task. */
export function scoreCaveats(task: Task, { scores_as_of }: ScoreCoverage): string[] {
  return [
    ...(task === 'creative' ? ['Creative writing has no benchmark here, so the general index is a proxy.'] : []),
    ...(scores_as_of
      ? [`The index reaches to models released on ${scores_as_of}. A newer one with no score at all is not ranked.`]
      : []),
  ];
}

/** A sentence for each of these models whose quality is estimated. */
export function provisionalCaveats(ratings: readonly Rating[], task: Task): string[] {
  return [...new Set(ratings)].flatMap(({ variants: [{ id }], estimate, grades }) => {
    const { interval } = grades[task];
    const lack = estimate
      ? `has no index, so its quality is estimated from ${estimate.from.join(', ')}`
      : 'has no SWE-bench run, so that is estimated';
    return interval
      ? `${id} ${lack}. It is likely between ${interval.map((end) => end.toFixed(2)).join(' and ')}.`
      : [];
  });
}
