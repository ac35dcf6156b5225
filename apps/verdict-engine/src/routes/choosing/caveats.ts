import { groupBy } from '@fairfeed/contracts';
import { OPENROUTER } from '../../knowledge/choosing/hosts';
import { zoneOf } from '../../knowledge/choosing/requirements';
import type { Question } from '../../knowledge/choosing/sift';
import type { Market } from '../../knowledge/routing/candidates';
import { provisionalCaveats, scoreCaveats } from '../../knowledge/scores/score-coverage';
import { unique } from '../../answering';
import type { Current } from './versus-current';
import type { Rated } from './wording';

const WEAK = 0.5;

/** What the answer could not know about the choice and its fallbacks. */
export function caveatsOn(
  picks: readonly Rated[],
  { workload, wanted }: Question,
  market: Market,
  current: Current | null,
): string[] {
  const [choice] = picks;
  const about = (isSo: (pick: Rated) => boolean, sentence: (ids: string) => string): string[] => {
    const ids = picks.filter(isSo).map(({ option }) => option.deployment.id);
    return ids.length > 0 ? [sentence(ids.join(', '))] : [];
  };
  const gaps = unique(picks.flatMap(({ bill }) => bill.gaps));
  const zone = wanted.region && zoneOf(wanted.region);
  const ownRegion = current?.option.deployment.region;
  const { operations } = market;
  const isAlone = (keyOf: (pick: Rated) => string): boolean => !!choice && groupBy(picks, keyOf).size === 1;
  return [
    ...gaps.flatMap((gap) =>
      about(
        ({ bill }) => bill.gaps.includes(gap),
        (ids) => `${ids}: ${gap}`,
      ),
    ),
    ...about(
      ({ bill }) => bill.outputFactor === null,
      (ids) =>
        `No source gives how many tokens ${ids} would spend on this task, so output_tokens is billed as given. Reasoning can add several times as many.`,
    ),
    ...about(
      ({ option }) => workload.cached_share > 0 && !!option.sheet?.rules.some(({ rates }) => rates.cache_write),
      (ids) =>
        `At ${ids}, a prompt may have to be marked for caching, and writing it to the cache is charged extra. That is not in the bill.`,
    ),
    ...about(
      ({ option }) => !!zone && option.deployment.region === zone,
      (ids) =>
        `${ids} may serve a request anywhere in ${zone}, and no source says whether it can be called from ${wanted.region}.`,
    ),
    ...about(
      ({ option }) => option.deployment.host === OPENROUTER,
      () =>
        "OpenRouter's fees are not in the bill, and it may route an open model to a host that is dearer than the listed one.",
    ),
    ...about(
      ({ option }) => !option.notice && !market.catalog.retirements.follows(option.deployment.host),
      (ids) => `No source follows the retirements at the host of ${ids}.`,
    ),
    ...(isAlone(({ option }) => option.deployment.host)
      ? ['No deployment at another host qualifies, so no fallback outlasts an outage of this one.']
      : []),
    ...(isAlone(({ option }) => option.maker) ? ["No other maker's model qualifies."] : []),
    ...(ownRegion && ownRegion !== 'global' && !wanted.region
      ? [`The current deployment is in ${ownRegion}. Give region=${ownRegion} to keep to it.`]
      : []),
    ...(choice && wanted.minQuality === undefined && choice.merit < WEAK
      ? ['Whether so weak a model can do the work was not checked. Give min_quality to set a floor.']
      : []),
    ...operations.caveats,
    ...provisionalCaveats(
      picks.map(({ option }) => option.rating),
      workload.task,
    ),
    ...scoreCaveats(workload.task, market.coverage),
  ];
}
