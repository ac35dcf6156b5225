import { round } from '@fairfeed/contracts';
import type { RouteChoice, Task } from '@fairfeed/contracts/models';
import { SHARE_OF_BEST_QUALITY } from '../choosing/ranking';
import { pricingOf } from '../models/catalog';
import {
  AVAILABILITY,
  type Candidate,
  chosenOf,
  isRecommendable,
  latencyScore,
  type Limits,
  type Market,
  weigh,
  withinLimits,
} from './candidates';

export interface RouteRules extends Limits {
  task: Task;
  require_operational: boolean;
  exclude_deprecated: boolean;
  max_latency_p95_ms?: number;
  excludedProviders?: readonly string[];
}

const USAGE_BONUS = 0.05;

/** Why the rules turn a candidate away, or null if they do not. */
export function objectionTo(candidate: Candidate, rules: RouteRules, market: Market): string | null {
  const { seller, status, deprecation, p95Ms, model } = candidate;
  if (rules.excludedProviders?.some((id) => id === seller || id === model.provider)) return 'its provider is excluded';
  if (rules.require_operational && (status === 'degraded' || status === 'down')) {
    return `${seller} is ${status} (pass require_operational=false to allow that)`;
  }
  if (rules.require_operational && seller && market.operations.failingOver.includes(seller)) {
    return `${seller} has an incident to fail over from (pass require_operational=false to allow that)`;
  }
  if (rules.exclude_deprecated && deprecation.flagged) {
    return 'its retirement is announced (pass exclude_deprecated=false to allow that)';
  }
  if ((p95Ms ?? 0) > (rules.max_latency_p95_ms ?? Infinity)) return `its provider's p95 is ${p95Ms} ms`;
  return withinLimits(candidate, rules) ? null : 'it is over the budget or under the minimum quality';
}

function scoreOf(candidate: Candidate, discount: number): number {
  const score = weigh([
    [0.5, candidate.quality * discount],
    [0.2, candidate.cost],
    [0.15, candidate.p95Ms === null ? null : latencyScore(candidate.p95Ms)],
    [0.15, AVAILABILITY[candidate.status]],
  ]);
  return score + (candidate.usage ? USAGE_BONUS : 0);
}

/** The allowed candidates within 90% of their best quality, so that a low price never buys a weak model the verdict. */
export function shortlist(candidates: readonly Candidate[], rules: RouteRules, market: Market): Candidate[] {
  const allowed = candidates.filter(
    (candidate) => isRecommendable(candidate, rules) && !objectionTo(candidate, rules, market),
  );
  const floor = SHARE_OF_BEST_QUALITY * Math.max(...allowed.map(({ quality }) => quality));
  const discount = market.capability.discount(rules.task);
  return allowed
    .filter(({ quality }) => quality >= floor)
    .map((candidate) => ({ candidate, score: scoreOf(candidate, discount) }))
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);
}

function explain({ model, quality, price, seller, status, p95Ms, rating }: Candidate, task: Task): string {
  const swe = rating.swe === null ? 'no SWE-bench run' : `SWE-bench Verified ${round(rating.swe, 1)}%`;
  const scores = `${rating.estimate ? 'estimated ' : ''}ECI ${round(rating.eci, 1)}${task === 'code' ? `, ${swe}` : ''}`;
  const state = status === 'unknown' ? 'Its status is unknown' : `${seller} is ${status}`;
  const latency = p95Ms === null ? 'latency was not measured' : `its p95 latency is ${p95Ms} ms`;
  const proxy = task === 'creative' ? ' The general index is a proxy for creative work.' : '';
  return (
    `${model.name} has ${rating.grades[task].interval ? 'provisional ' : ''}quality ${round(quality, 2)} of 1 for ${task} (${scores}) ` +
    `at ${price.blended} USD per million tokens blended. ${state}, and ${latency}.${proxy}`
  );
}

export function describeChoices(candidates: readonly Candidate[], task: Task, market: Market): RouteChoice[] {
  const discount = market.capability.discount(task);
  const risky = market.capability.benchmarksOf(task).filter((entry) => entry.contamination_risk !== 'low');
  const note = risky.map((entry) => `${entry.name}: ${entry.contamination_risk} risk of contamination.`).join(' ');

  return candidates.map((candidate, place) => {
    const { usage, p95Ms, status } = candidate;
    const known = status !== 'unknown';
    return {
      rank: place + 1,
      model: candidate.model,
      ...chosenOf(candidate, task),
      pricing: pricingOf(candidate.price),
      quality: {
        task_score: round(candidate.quality, 4),
        trust_discounted: round(candidate.quality * discount, 4),
        contamination_note: note || null,
      },
      usage: {
        corroborated: usage !== null,
        rank: usage?.rank ?? null,
        share_pct: usage?.share_pct ?? null,
        trend: usage?.trend ?? null,
      },
      latency: { measured_p95_ms: p95Ms, source: p95Ms === null ? 'unmeasured' : 'probe' },
      operational: {
        ok: known ? status === 'operational' : null,
        status,
        source: known ? 'status_page' : 'unavailable',
      },
      deprecation: candidate.deprecation,
      composite_score: round(scoreOf(candidate, discount), 4),
      why: explain(candidate, task),
    };
  });
}
