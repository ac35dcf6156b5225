import { ApiError, type Findings, type InputOf } from '@fairfeed/contracts';
import type { RouteChoice, routeVerdict } from '@fairfeed/contracts/models';
import {
  candidateFor,
  candidatesFor,
  unmeasuredAmong,
  type Candidate,
  type Market,
} from '../../../knowledge/routing/candidates';
import { describeChoices, objectionTo, shortlist } from '../../../knowledge/routing/choose-route';
import { requireRating } from '../scores/intelligence';
import { isBareName } from '@fairfeed/model-identity';
import { describeFate, fateOf } from '../../../knowledge/models/model-fate';
import { isWithdrawn } from '../../../knowledge/models/retirements';

type Input = InputOf<typeof routeVerdict>;

const RUNNERS_UP = 3;

function layerOf<Full extends string>(known: readonly boolean[], full: Full): Full | 'partial' | 'unavailable' {
  if (known.every(Boolean)) return full;
  return known.some(Boolean) ? 'partial' : 'unavailable';
}

/** The model that the request names, or a free 404 that says why it is not to be used. */
function namedCandidate(spelling: string, input: Input, market: Market, today: string): Candidate {
  const listed = market.catalog.require(spelling);
  // Candidates are judged at their makers, which must not pass for a deployment elsewhere that is ending or does not exist.
  const fate = fateOf(spelling, market.catalog, today);
  if (
    fate &&
    !isBareName(fate.asked) &&
    (!fate.isAtHost || isWithdrawn(today, fate.notice) || (fate.notice && input.exclude_deprecated))
  )
    throw new ApiError('no_models_matched', `${fate.subject} is not recommended. ${describeFate(fate)}`);
  const rating = market.capability.anyRatingOf(spelling) ?? requireRating(spelling, market.catalog, market.capability);
  const candidate = candidateFor(listed, rating, { market, task: input.task, today });
  const objection = candidate ? objectionTo(candidate, input, market) : 'it is retired, or no maker or host prices it';
  if (candidate && !objection) return candidate;
  const message = `${listed.id} is not recommended: ${objection}. Leave out \`model\` to get the best one that is.`;
  throw new ApiError('no_models_matched', message);
}

export function decideRoute(input: Input, market: Market, today: string): Findings<typeof routeVerdict> {
  const named = input.model ? namedCandidate(input.model, input, market, today) : null;
  const ranked = shortlist(candidatesFor(market, input.task, today), input, market);
  const others = ranked.filter(({ rating }) => rating !== named?.rating);
  const shown = [...(named ? [named] : []), ...others].slice(0, 1 + RUNNERS_UP);

  const [verdict, ...runners_up]: RouteChoice[] = describeChoices(shown, input.task, market);
  if (!verdict) {
    throw new ApiError('no_models_matched', 'No scored model on sale passes the filters. Loosen one of them.');
  }
  if (!named) verdict.why += ' It has the best composite score of the allowed models within 90% of the best quality.';
  return {
    query: { task: input.task, model: named?.model.id ?? null },
    verdict,
    runners_up,
    trust: {
      usage_corroborated: verdict.usage.corroborated,
      benchmark_contamination: market.capability.contaminationOf(input.task) ?? 'unknown',
      operational_layer: layerOf(
        shown.map(({ status }) => status !== 'unknown'),
        'live',
      ),
      latency_layer: layerOf(
        shown.map(({ p95Ms }) => p95Ms !== null),
        'measured',
      ),
    },
    not_measured: unmeasuredAmong(shown, input.task, market),
    ...market.coverage,
  };
}
