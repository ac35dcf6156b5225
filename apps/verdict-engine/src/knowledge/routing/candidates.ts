import type { DeprecationFlag, RouteChoice, Task, UsageRank } from '@fairfeed/contracts/models';
import type { ProviderState } from '@fairfeed/contracts/providers';
import type { Operations } from '../providers/operations';
import { type Catalog, type ListedModel, type ListedPrice, sourcesOf } from '../models/catalog';
import { flagOn, isWithdrawn } from '../models/retirements';
import type { Capability, Rating } from '../scores/capability';
import type { ScoreCoverage } from '../scores/score-coverage';

/** Everything that a recommendation of a model weighs. */
export interface Market {
  catalog: Catalog;
  capability: Capability;
  coverage: ScoreCoverage;
  operations: Operations;
  usage: readonly UsageRank[];
  isListable(priceSource: string): boolean;
}

export interface Candidate {
  listed: ListedModel;
  model: RouteChoice['model'];
  rating: Rating;
  price: ListedPrice;
  deprecation: DeprecationFlag;
  quality: number;
  cost: number;
  /** The tracked provider whose status and latency count. Null where the maker does not sell the model itself. */
  seller: string | null;
  status: ProviderState;
  p95Ms: number | null;
  usage: UsageRank | null;
}

export const AVAILABILITY: Record<ProviderState, number> = { operational: 1, unknown: 0.7, degraded: 0.5, down: 0 };

const clamp = (value: number): number => Math.min(1, Math.max(0, value));

/** 1 at 0.10 USD per million tokens or less, and 0 at 100 or more. */
const costScore = (blended: number): number => clamp((2 - Math.log10(blended)) / 3);

/** 1 at 100 ms or less, and 0 at 10 s or more. */
export const latencyScore = (p95Ms: number): number => clamp((4 - Math.log10(p95Ms)) / 2);

/** The weighted mean of what was measured. The weight of a part that was not is shared out. */
export function weigh(parts: readonly (readonly [weight: number, value: number | null])[]): number {
  const measured = parts.filter(([, value]) => value !== null);
  const total = measured.reduce((sum, [weight]) => sum + weight, 0);
  return total > 0 ? measured.reduce((sum, [weight, value]) => sum + weight * (value ?? 0), 0) / total : 0;
}

/** Null for a model that nobody should be sent to: one that is shut down, or that no maker or host prices. */
export function candidateFor(
  listed: ListedModel,
  rating: Rating,
  { market, task, today }: { market: Market; task: Task; today: string },
): Candidate | null {
  const { catalog, operations } = market;
  const price = catalog.book.priceOf(listed);
  const notice = catalog.retirementOf(listed);
  if (!price || price.basis === 'reseller_median' || isWithdrawn(today, notice)) return null;
  if (!sourcesOf(price.offers).every(market.isListable)) return null;

  const { id, name, provider, openSource, contextWindow } = catalog.profile(listed);
  const seller =
    price.basis === 'maker' && listed.maker ? (operations.find(listed.maker.host)?.provider ?? null) : null;
  return {
    listed,
    model: { id, name, provider, openSource, contextWindow },
    rating,
    price,
    deprecation: flagOn(today, notice),
    quality: rating.quality[task],
    cost: costScore(price.blended),
    seller,
    status: operations.stateOf(seller),
    p95Ms: operations.latencyOf(seller)?.p95 ?? null,
    usage: market.usage.find((row) => catalog.find(row.model) === listed) ?? null,
  };
}

/** Each scored model once, under its plainest name that is still on sale. */
export function candidatesFor(market: Market, task: Task, today: string): Candidate[] {
  return market.capability.ratings.flatMap((rating) => {
    const variants = rating.variants.flatMap(
      ({ listed }) => (listed && candidateFor(listed, rating, { market, task, today })) ?? [],
    );
    // A variant does not outlive the model whose name it extends.
    const plainest = rating.variants[0].listed;
    const retired = plainest && isWithdrawn(today, market.catalog.retirementOf(plainest));
    return retired ? [] : (variants[0] ?? []);
  });
}

export function withinLimits(candidate: Candidate, limits: { budget?: number; min_quality?: number }): boolean {
  return candidate.price.blended <= (limits.budget ?? Infinity) && candidate.quality >= (limits.min_quality ?? 0);
}

/** What a ranking of these candidates had no measurement for. */
export function unmeasuredAmong(candidates: readonly Candidate[]): string[] {
  const namesOf = (lacks: (candidate: Candidate) => boolean): string =>
    candidates.flatMap((candidate) => (lacks(candidate) ? candidate.model.id : [])).join(', ');
  const [noLatency, noStatus] = [namesOf(({ p95Ms }) => p95Ms === null), namesOf(({ status }) => status === 'unknown')];
  return [
    ...(noLatency ? [`No latency was measured for ${noLatency}, so its weight is shared out.`] : []),
    ...(noStatus ? [`No status page could be read for ${noStatus}.`] : []),
  ];
}
