import { getOrMake } from '@fairfeed/contracts';
import type { DeprecationFlag, RouteChoice, Task, UsageRank } from '@fairfeed/contracts/models';
import type { ProviderState } from '@fairfeed/contracts/providers';
import { refOf } from '@fairfeed/model-identity';
import type { Option } from '../choosing/option';
import { ranked } from '../choosing/ranking';
import { meets } from '../choosing/requirements';
import type { Shelf } from '../choosing/shelf';
import type { Verbosity } from '../choosing/verbosity';
import type { Doubts } from '../models/doubts';
import { isPreview } from '../models/model-kinds';
import type { Operations } from '../providers/operations';
import { type Catalog, type ListedModel, type ListedPrice, sourcesOf } from '../models/catalog';
import { flagOn, isWithdrawn } from '../models/retirements';
import { type Capability, provisionalOf, type Rating } from '../scores/capability';
import { provisionalCaveats, scoreCaveats, type ScoreCoverage } from '../scores/score-coverage';

/** Everything that a recommendation of a model weighs. */
export interface Market {
  catalog: Catalog;
  capability: Capability;
  coverage: ScoreCoverage;
  shelf: Shelf;
  verbosity: Verbosity;
  doubts: Doubts;
  operations: Operations;
  usage: readonly UsageRank[];
  isListable(priceSource: string): boolean;
}

/** A model on sale, as the data has it. */
interface Listing {
  listed: ListedModel;
  model: RouteChoice['model'];
  home: Option | null;
  isPreview: boolean;
  rating: Rating;
  price: ListedPrice;
  sources: readonly string[];
  deprecation: DeprecationFlag;
  cost: number;
}

export interface Candidate extends Listing {
  quality: number;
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

/** Where to call a model: at its maker, else at the cheapest host that a choice would accept. */
function homeOf(listed: ListedModel, rating: Rating, { shelf }: Market, today: string): Option | null {
  if (listed !== rating.variants[0].listed) return null;
  const usable = shelf
    .optionsOf(rating, today)
    .filter((option) => meets(option, { task: 'general', allowPreview: true }));
  const atMaker = usable.filter(({ deployment }) => deployment.host === listed.maker?.host);
  const lasting = usable.filter(({ notice }) => !notice);
  const bids = ([atMaker, lasting].find(({ length }) => length) ?? usable).map((option) => ({
    option,
    merit: 0,
    cost: option.blended ?? Infinity,
  }));
  return ranked(bids, 'cost')[0]?.option ?? null;
}

/** Null for a model that nobody should be sent to: one that is shut down, or that no maker or host prices. */
function listingOf(listed: ListedModel, rating: Rating, market: Market, today: string): Listing | null {
  const { catalog } = market;
  const price = catalog.book.priceOf(listed);
  const notice = catalog.retirementOf(listed);
  if (!price || price.basis === 'reseller_median' || isWithdrawn(today, notice)) return null;
  const { id, name, provider, openSource, contextWindow } = catalog.profile(listed);
  return {
    listed,
    model: { id, name, provider, openSource, contextWindow },
    home: homeOf(listed, rating, market, today),
    isPreview: isPreview(id),
    rating,
    price,
    sources: sourcesOf(price.offers),
    deprecation: flagOn(today, notice),
    cost: costScore(price.blended),
  };
}

/** Each scored model once, under its plainest name that is still on sale. */
function listingsOn(market: Market, today: string): Listing[] {
  return market.shelf.ratings.flatMap((rating) => {
    const variants = rating.variants.flatMap(
      ({ listed }) => (listed && listingOf(listed, rating, market, today)) ?? [],
    );
    // A variant does not outlive the model whose name it extends.
    const plainest = rating.variants[0].listed;
    const retired = plainest && isWithdrawn(today, market.catalog.retirementOf(plainest));
    return retired ? [] : (variants[0] ?? []);
  });
}

/** The listings depend only on the data and the day, and go when the shelf does. */
const keptListings = new WeakMap<Shelf, { day: string; listings: readonly Listing[] }>();

/** Adds what changes from minute to minute. Null where a paid list may not quote the price. */
function asCandidate(
  listing: Listing,
  { operations, usage, catalog, isListable }: Market,
  task: Task,
): Candidate | null {
  const { listed, model, home, isPreview, rating, price, sources, deprecation, cost } = listing;
  if (!sources.every(isListable)) return null;
  const seller =
    price.basis === 'maker' && listed.maker ? (operations.find(listed.maker.host)?.provider ?? null) : null;
  // Spreading the listing here would take most of a request's time.
  return {
    listed,
    model,
    home,
    isPreview,
    rating,
    price,
    sources,
    deprecation,
    cost,
    quality: rating.quality[task],
    seller,
    status: operations.stateOf(seller),
    p95Ms: operations.latencyOf(seller)?.p95 ?? null,
    usage: usage.find((row) => catalog.find(row.model) === listed) ?? null,
  };
}

export function candidateFor(
  listed: ListedModel,
  rating: Rating,
  { market, task, today }: { market: Market; task: Task; today: string },
): Candidate | null {
  const listing = listingOf(listed, rating, market, today);
  return listing && asCandidate(listing, market, task);
}

function keptListingsOn(market: Market, today: string): readonly Listing[] {
  let kept = keptListings.get(market.shelf);
  if (kept?.day !== today) keptListings.set(market.shelf, (kept = { day: today, listings: listingsOn(market, today) }));
  return kept.listings;
}

const keptCandidates = new WeakMap<Market, Map<string, readonly Candidate[]>>();

export function candidatesFor(market: Market, task: Task, today: string): readonly Candidate[] {
  const byTask = getOrMake(keptCandidates, market, () => new Map<string, readonly Candidate[]>());
  return getOrMake(byTask, `${task} ${today}`, (): readonly Candidate[] =>
    keptListingsOn(market, today).flatMap((listing) => asCandidate(listing, market, task) ?? []),
  );
}

export interface Limits {
  budget?: number;
  min_quality?: number;
  allow_preview?: boolean;
}

export function withinLimits(candidate: Candidate, limits: Limits): boolean {
  return candidate.price.blended <= (limits.budget ?? Infinity) && candidate.quality >= (limits.min_quality ?? 0);
}

/** Whether a model may be recommended to somebody who did not name it. */
export function isRecommendable({ quality, isPreview }: Candidate, { allow_preview }: Limits): boolean {
  return quality > 0 && (!isPreview || !!allow_preview);
}

/** The fields that every recommendation of a model has from the chooser. */
export function chosenOf(
  { home, rating }: Candidate,
  task: Task,
): Pick<RouteChoice, 'deployment' | 'provisional' | 'quality_interval'> {
  return { deployment: home && refOf(home.deployment), ...provisionalOf(rating, task) };
}

/** What a ranking of these candidates had no measurement for. */
export function unmeasuredAmong(
  candidates: readonly Candidate[],
  task: Task,
  { operations, coverage }: Market,
): string[] {
  const namesOf = (lacks: (candidate: Candidate) => boolean): string =>
    candidates.flatMap((candidate) => (lacks(candidate) ? candidate.model.id : [])).join(', ');
  const [noLatency, noStatus] = [namesOf(({ p95Ms }) => p95Ms === null), namesOf(({ status }) => status === 'unknown')];
  return [
    ...(noLatency ? [`No latency was measured for ${noLatency}, so its weight is shared out.`] : []),
    ...(noStatus && !operations.isOff ? [`No status page could be read for ${noStatus}.`] : operations.caveats),
    ...provisionalCaveats(
      candidates.map(({ rating }) => rating),
      task,
    ),
    ...scoreCaveats(task, coverage),
  ];
}
