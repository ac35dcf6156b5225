import { getOrMake, groupBy } from '@fairfeed/contracts';
import { RATE_SOURCES, type RateListing } from '@fairfeed/contracts/models';
import { type HostKind, identifyHost } from './hosts';
import { type Listing, type Model, ModelIndex } from './model-index';
import { parseModelName } from './model-name';
import { medianRates, type Rates, ratesOf } from './prices';

/** The price sources, in the order in which they get to speak. */
export const PRICE_SOURCES = ['litellm', 'models-dev', 'genai-prices'] as const;
export type PriceSource = (typeof PRICE_SOURCES)[number];
export const BUNDLED_SOURCE: PriceSource = 'genai-prices';

/** One row of one source. Prices are USD per million tokens, and null where unknown. */
export interface PriceListing extends Listing {
  readonly source: RateListing['source'];
  readonly input: number | null;
  readonly output: number | null;
}

/** What one host asks for one model. */
export interface Offer<L extends PriceListing = PriceListing> extends Rates {
  readonly host: string;
  /** `maker` only where the host made this model. */
  readonly kind: HostKind;
  /** The row that speaks for this model and host. */
  readonly listing: L;
  /** The next source's price, where it is over 10% away. */
  readonly disputedBy: (Rates & { readonly source: PriceListing['source'] }) | null;
}

/** The one price that speaks for a model. */
export interface ModelPrice<L extends PriceListing = PriceListing> extends Rates {
  readonly basis: 'maker' | 'host_median' | 'reseller_median' | 'deployment';
  /** The offers that it rests on. */
  readonly offers: readonly Offer<L>[];
}

export const DISPUTE_SHARE = 0.1;
const REGIONAL = /(^|\/)(us|eu|apac|au|jp|ca|regional|[a-z]{2}(-gov)?-[a-z]+-\d|us-gov)[./]/;
const BASIS_BY_KIND = [
  ['maker', 'maker'],
  ['host', 'host_median'],
  ['reseller', 'reseller_median'],
] as const;

/** A price of 0 is a free tier, a subscription or a gap in the source. It is never a rate to plan on. */
export const isPaid = (rates: Rates): boolean => rates.input > 0 && rates.output > 0;

type PricedRow<L> = Rates & { listing: L };

/** Lower speaks first: a paid row, of the first source, without region or date, and tuned rather than base. */
function precedence(row: PricedRow<PriceListing>): number[] {
  const { source, model } = row.listing;
  const { slug, snapshot } = parseModelName(model);
  return [
    Number(!isPaid(row)),
    RATE_SOURCES.indexOf(source),
    Number(REGIONAL.test(model)),
    Number(snapshot !== null),
    Number(!/-(instruct|it)\b/.test(slug)),
    model.length,
  ];
}

function bySpeakingOrder(a: PricedRow<PriceListing>, b: PricedRow<PriceListing>): number {
  const others = precedence(b);
  const gap = precedence(a)
    .map((value, place) => value - (others[place] ?? 0))
    .find((difference) => difference !== 0);
  return gap ?? (a.listing.model < b.listing.model ? -1 : 1);
}

/** The bundled table is of unknown age and keeps dead offers, so it is silent once a live source prices the model. */
function speakingRows<L extends PriceListing>(model: Model<L>): PricedRow<L>[] {
  const priced = model.listings.flatMap((listing): PricedRow<L>[] =>
    listing.input === null || listing.output === null ? [] : [{ ...ratesOf(listing.input, listing.output), listing }],
  );
  const live = priced.filter((row) => row.listing.source !== BUNDLED_SOURCE);
  return live.some((row) => isPaid(row) && identifyHost(row.listing.host).kind !== 'reseller') ? live : priced;
}

function offersFor<L extends PriceListing>(model: Model<L>): Offer<L>[] {
  const offers = [...groupBy(speakingRows(model), (row) => identifyHost(row.listing.host).id)].flatMap(
    ([host, rows]) => {
      const [speaker, ...others] = rows.sort(bySpeakingOrder);
      if (!speaker) return [];
      const second = others.find((row) => isPaid(row) && row.listing.source !== speaker.listing.source);
      const disputed = second && Math.abs(second.blended - speaker.blended) > speaker.blended * DISPUTE_SHARE;
      const resells = identifyHost(host).kind === 'reseller';
      const kind: HostKind = host === model.maker?.host ? 'maker' : resells ? 'reseller' : 'host';
      const disputedBy = disputed ? { ...ratesOf(second.input, second.output), source: second.listing.source } : null;
      return [{ ...speaker, host, kind, disputedBy }];
    },
  );
  return offers.sort((a, b) => a.blended - b.blended || (a.host < b.host ? -1 : 1));
}

/** The maker's price, else the hosts' median, else the resellers'. Null without a paid offer. */
export function priceAmong<L extends PriceListing>(all: readonly Offer<L>[]): ModelPrice<L> | null {
  for (const [kind, basis] of BASIS_BY_KIND) {
    const offers = all.filter((offer) => offer.kind === kind && isPaid(offer));
    if (offers.length > 0) return { ...medianRates(offers), basis, offers };
  }
  return null;
}

/** The models and prices of one moment. */
export class PriceBook<L extends PriceListing = PriceListing> extends ModelIndex<L> {
  private readonly offers = new Map<Model<L>, readonly Offer<L>[]>();
  private readonly prices = new Map<Model<L>, ModelPrice<L> | null>();

  /** One offer for each host with a known price, cheapest first. Free ones are included: see `isPaid`. */
  offersOf(model: Model<L>): readonly Offer<L>[] {
    return getOrMake(this.offers, model, (): readonly Offer<L>[] => offersFor(model));
  }

  priceOf(model: Model<L>): ModelPrice<L> | null {
    return getOrMake(this.prices, model, () => priceAmong(this.offersOf(model)));
  }
}
