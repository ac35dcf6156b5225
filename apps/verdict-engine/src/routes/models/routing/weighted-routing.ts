import { invalidRequest, round, type Findings, type InputOf } from '@fairfeed/contracts';
import type { routing } from '@fairfeed/contracts/models';
import { pricingOf } from '../../../knowledge/models/catalog';
import {
  AVAILABILITY,
  candidatesFor,
  chosenOf,
  isRecommendable,
  latencyScore,
  unmeasuredAmong,
  weigh,
  withinLimits,
  type Market,
} from '../../../knowledge/routing/candidates';

type Input = InputOf<typeof routing>;
type Routing = Findings<typeof routing>;

const PARTS = ['quality', 'availability', 'cost', 'latency'] as const;

function weightsOf(input: Input, latencyMeasured: boolean): Routing['weights'] {
  const { w_quality = 0.4, w_availability = 0.3, w_cost = 0.2, w_latency = 0.1 } = input;
  const total = w_quality + w_availability + w_cost + w_latency;
  if (total === 0) throw invalidRequest({ parameter: 'w_quality', message: 'At least one weight must be above 0.' });
  if (total === w_latency && !latencyMeasured) {
    throw invalidRequest({ parameter: 'w_latency', message: 'No latency is measured, so give another weight too.' });
  }
  return {
    quality: w_quality / total,
    availability: w_availability / total,
    cost: w_cost / total,
    latency: w_latency / total,
  };
}

export function rankByWeights(input: Input, market: Market, today: string): Routing {
  const candidates = candidatesFor(market, input.task, today);
  const weights = weightsOf(
    input,
    candidates.some(({ p95Ms }) => p95Ms !== null),
  );
  const top = candidates
    .filter((candidate) => isRecommendable(candidate, input) && withinLimits(candidate, input))
    .map((candidate) => {
      const { quality, cost, status, p95Ms } = candidate;
      const parts = {
        quality,
        cost,
        availability: AVAILABILITY[status],
        latency: p95Ms === null ? null : latencyScore(p95Ms),
      };
      return { candidate, parts, score: weigh(PARTS.map((part) => [weights[part], parts[part]])) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, input.top_n);

  const [best] = top;
  const rounded = <T extends Record<string, number | null>>(values: T): T =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value && round(value, 4)])) as T;
  return {
    task: input.task,
    weights: rounded(weights),
    recommendations: top.map(({ candidate, parts, score }, place) => ({
      rank: place + 1,
      model: candidate.model,
      ...chosenOf(candidate, input.task),
      pricing: pricingOf(candidate.price),
      status: candidate.status,
      deprecation: candidate.deprecation,
      composite_score: round(score, 4),
      components: rounded(parts),
    })),
    why: best
      ? `${best.candidate.model.name} has the best weighted score for ${input.task}: quality ${round(best.parts.quality, 2)} ` +
        `at ${best.candidate.price.blended} USD per million tokens blended, with status ${best.candidate.status}.`
      : `None of the ${candidates.length} scored models on sale is within the budget and the minimum quality, leaving out those of quality 0${input.allow_preview ? '' : ' and previews'}.`,
    not_measured: unmeasuredAmong(
      top.map(({ candidate }) => candidate),
      input.task,
      market,
    ),
    ...market.coverage,
  };
}
