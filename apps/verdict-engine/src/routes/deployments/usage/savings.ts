import type { ResponseOf } from '@fairfeed/contracts';
import type { Moment, usageCost } from '@fairfeed/contracts/deployments';
import { RATE_KINDS, type RateKind } from '@fairfeed/contracts/models';
import {
  type Amount,
  type Deployment,
  disputesOf,
  identifyHost,
  plainRates,
  priceUsage,
  toUsd,
  type Usage,
} from '@fairfeed/model-identity';
import { inSlices } from '../../../answering';
import type { Catalog } from '../../../knowledge/models/catalog';
import { noticeOf } from '../../../knowledge/models/deployments';
import type { PricedPass } from './price-line';

type Saving = ResponseOf<typeof usageCost>['savings'][number];

/** Calls that any rate card prices alike, added up. */
interface Pile extends PricedPass {
  when: Moment;
  usage: Usage & { counts: Partial<Record<RateKind, number>> };
  isCacheable: boolean;
}

/** Every long-context tier on record starts at a multiple of this. */
const PROMPT_BAND_TOKENS = 4000;
/** OpenAI and Anthropic cache no shorter prompt. */
const SHORTEST_CACHED_PROMPT = 1024;
/** A price under this share of the one paid is more often a mistake in a list than a bargain. */
const LEAST_BELIEVABLE_SHARE = 3n;
const MOST_SAVINGS = 100;

function costAt(
  deployment: Deployment | null,
  { when, usage }: Pile,
  change: Partial<Usage> = {},
): ReturnType<typeof priceUsage> | null {
  return deployment?.card ? priceUsage(deployment.card.at(when), { ...usage, ...change }) : null;
}

const savedOn = (piles: readonly Pile[], cost: (pile: Pile) => Amount | undefined): Amount =>
  piles.reduce((sum, pile) => sum + pile.total - (cost(pile) ?? pile.total), 0n);

const byBatch = (pile: Pile): Amount | undefined => costAt(pile.deployment, pile, { tier: 'batch' })?.total;

function byCaching(pile: Pile): Amount | undefined {
  const { input = 0, cache_read = 0, ...others } = pile.usage.counts;
  const isOffered = plainRates(pile.deployment.card?.at(pile.when).rules ?? []).cache_read !== undefined;
  const counts = { ...others, cache_read: cache_read + input };
  return pile.isCacheable && isOffered ? costAt(pile.deployment, pile, { counts })?.total : undefined;
}

/** What other ways of making the same calls would have cost. */
export class Savings {
  private readonly piles = new Map<string, Map<string, Pile>>();

  add(pass: PricedPass, when: Moment): void {
    const { deployment, usage } = pass;
    const isCacheable = usage.promptTokens >= SHORTEST_CACHED_PROMPT;
    const sheet = deployment.card?.at(when);
    const price = plainRates(sheet?.rules ?? []).input;
    const key = [when.day, price, usage.tier, Math.ceil(usage.promptTokens / PROMPT_BAND_TOKENS), isCacheable].join();
    const piles = this.piles.get(deployment.id) ?? new Map<string, Pile>();
    this.piles.set(deployment.id, piles);
    const pile = piles.get(key);
    if (!pile)
      return void piles.set(key, { ...pass, when, isCacheable, usage: { ...usage, counts: { ...usage.counts } } });
    for (const kind of RATE_KINDS)
      if (usage.counts[kind]) pile.usage.counts[kind] = (pile.usage.counts[kind] ?? 0) + usage.counts[kind];
    pile.usage = { ...pile.usage, promptTokens: Math.max(pile.usage.promptTokens, usage.promptTokens) };
  }

  /** The largest first. */
  async list(catalog: Catalog, today: string): Promise<Saving[]> {
    const all: Saving[] = [];
    await inSlices(this.piles, ([id, byKey]) => {
      // Both sides are priced on rate cards alone, so a tool's charge from elsewhere cannot look like a saving.
      const piles = [...byKey.values()].map((pile) => ({ ...pile, total: costAt(pile.deployment, pile)?.total ?? 0n }));
      const host = cheapestHostFor(piles, catalog, today);
      const rows: [Saving['kind'], Amount, string, string?][] = [
        ['batch', savedOn(piles, byBatch), 'At the batch rates, for calls that could have waited.'],
        [
          'caching',
          savedOn(piles, byCaching),
          `At most, if every prompt of ${SHORTEST_CACHED_PROMPT} tokens or more had been read whole from the cache.`,
        ],
        [
          'host',
          host?.saved ?? 0n,
          'The same model at another host that still serves it, at the rates of the same days.',
          host?.id,
        ],
      ];
      for (const [kind, saved, why, alternative = null] of rows)
        if (saved > 0n) all.push({ kind, deployment: id, alternative, saved_usd: toUsd(saved), why });
    });
    return all
      .filter(({ saved_usd }) => saved_usd > 0)
      .sort((a, b) => b.saved_usd - a.saved_usd)
      .slice(0, MOST_SAVINGS);
  }
}

/** Of the hosts that list the model today with no notice and no disputed price, the cheapest that could have taken every call. */
function cheapestHostFor(
  piles: readonly Pile[],
  catalog: Catalog,
  today: string,
): { id: string; saved: Amount } | undefined {
  const used = piles[0]?.deployment;
  const model = used && !used.variant && !used.model.rolling && catalog.deployments.resolve(used.model.id);
  if (!used || !model) return undefined;
  const paid = piles.reduce((sum, { total }) => sum + total, 0n);
  const longest = piles.reduce((most, { usage }) => Math.max(most, usage.promptTokens), 0);
  const offers = catalog.deployments.deploymentsOf(model).flatMap((other) => {
    const isOpen =
      other.host !== used.host &&
      !other.variant &&
      !other.region &&
      identifyHost(other.host).kind !== 'reseller' &&
      !other.listings[0].row.source.startsWith('genai-prices') &&
      (other.limits.context ?? 0) >= longest &&
      !noticeOf(other, catalog) &&
      !disputesOf(other, today).some(({ field }) => /^rates\.(in|out)put/.test(field));
    let total = 0n;
    for (const pile of isOpen ? piles : []) {
      const then = pile.book.find({ model: other.hostModelId, host: other.host, region: null, variant: null });
      const cost = then?.listings[0].row.absent ? null : costAt(then, pile);
      if (!cost || cost.parts.some(({ rate }) => rate === null)) return [];
      total += cost.total;
    }
    return isOpen && total * LEAST_BELIEVABLE_SHARE >= paid ? { id: other.id, saved: paid - total } : [];
  });
  return offers.sort((a, b) => Number(b.saved - a.saved))[0];
}
