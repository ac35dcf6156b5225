import { ApiError, type ErrorCode, type InputOf, round } from '@fairfeed/contracts';
import type { cheapestHost, HostProfile, HostSpeed, InferenceOffer } from '@fairfeed/contracts/models';
import { isPaid, TRACKED_OPEN_MODELS, unconfirmedAmong } from '@fairfeed/model-identity';
import { type Catalog, hostsOwnId, type ListedModel, type ListedOffer } from '../../../knowledge/models/catalog';

export interface MatrixRow {
  modelId: string;
  modelName: string;
  family: string | null;
  paramsB: number | null;
  /** Paid ones, cheapest first. */
  offers: InferenceOffer[];
  /** Too cheap to recommend on one source's word. */
  unconfirmed_offers: InferenceOffer[];
  /** The hosts whose price another source disputes. */
  disputedHosts: string[];
  freeHosts: string[];
}

type OfferSort = InputOf<typeof cheapestHost>['sort'];

const SORT_KEYS: Record<OfferSort, (offer: InferenceOffer) => number> = {
  blended: (offer) => offer.blendedPrice,
  input: (offer) => offer.inputPrice,
  output: (offer) => offer.outputPrice,
  tps_desc: (offer) => -(offer.outputTPS ?? 0),
};

/** Ties go to the cheaper, then to the faster, then to the maker. Unknown throughput sorts last. */
export function sortOffers(offers: readonly InferenceOffer[], sort: OfferSort): InferenceOffer[] {
  const gapOn = (key: OfferSort, a: InferenceOffer, b: InferenceOffer): number => SORT_KEYS[key](a) - SORT_KEYS[key](b);
  return offers.toSorted(
    (a, b) =>
      gapOn(sort, a, b) ||
      gapOn('blended', a, b) ||
      gapOn('tps_desc', a, b) ||
      Number(b.kind === 'maker') - Number(a.kind === 'maker'),
  );
}

export const hostsIn = (rows: readonly MatrixRow[]): string[] =>
  [...new Set(rows.flatMap(({ offers }) => offers.map(({ provider }) => provider)))].sort();

/** The size that a name states. `8x22b` states no total, because the experts share weights. */
function billionsOfParameters(id: string): number | null {
  const size = /(?:^|-)(\d+(?:\.\d+)?)b(?:-|$)/.exec(id)?.[1];
  return size ? Number(size) : null;
}

/** What each host asks for each model on one day, and how fast it runs it. */
export class Matrix {
  private readonly speeds: Map<string, number>;

  constructor(
    private readonly facts: { catalog: Catalog; hosts: ReadonlyMap<string, HostProfile>; speeds: readonly HostSpeed[] },
    readonly today: string,
  ) {
    const keyed = facts.speeds.map(
      (row) => [`${row.host} ${facts.catalog.find(row.model)?.id}`, row.output_tps] as const,
    );
    this.speeds = new Map(keyed);
  }

  rowOf(model: ListedModel, { resellers }: { resellers: boolean }): MatrixRow {
    const { name, family } = this.facts.catalog.profile(model);
    const offers = this.facts.catalog
      .liveOffers(model, this.today)
      .filter(({ kind }) => resellers || kind !== 'reseller');
    const unconfirmed = unconfirmedAmong(offers, model);
    const trusted = offers.filter((offer) => isPaid(offer) && !unconfirmed.includes(offer));
    return {
      modelId: model.id,
      modelName: name,
      family,
      paramsB: billionsOfParameters(model.id),
      offers: sortOffers(
        trusted.map((offer) => this.describe(model, offer)),
        'blended',
      ),
      unconfirmed_offers: unconfirmed.map((offer) => this.describe(model, offer)),
      disputedHosts: trusted.filter(({ disputedBy }) => disputedBy).map(({ host }) => host),
      freeHosts: offers.filter((offer) => offer.blended === 0).map(({ host }) => host),
    };
  }

  /** The row of a model that has a paid host, or a free 404. */
  require(spelling: string, options: { resellers: boolean }, code: ErrorCode): MatrixRow {
    const model = this.facts.catalog.require(spelling, code);
    const row = this.rowOf(model, options);
    if (row.offers.length > 0) return row;
    const resold = this.rowOf(model, { resellers: true }).offers.length > 0;
    const hint = resold ? 'Only resellers list it: pass resellers=true.' : 'It is retired, or its price is unknown.';
    throw new ApiError('model_not_in_matrix', `No host has a price for ${model.id}. ${hint}`, { hint });
  }

  /** The open-weight models with a paid host: the tracked ones first, and the rest if `all` is set. */
  openRows(options: { all: boolean; resellers: boolean; family?: string }): MatrixRow[] {
    const { catalog } = this.facts;
    const tracked = TRACKED_OPEN_MODELS.flatMap((id) => catalog.find(id) ?? []);
    const others = options.all ? catalog.book.models.filter((model) => catalog.profile(model).openSource) : [];
    return [...new Set([...tracked, ...others])]
      .filter((model) => !model.rolling && (!options.family || this.belongsTo(model, options.family.toLowerCase())))
      .map((model) => this.rowOf(model, options))
      .filter(({ offers }) => offers.length > 0);
  }

  private belongsTo(model: ListedModel, family: string): boolean {
    const profile = this.facts.catalog.profile(model);
    return [profile.family, profile.provider, /^[a-z]+/.exec(model.id)?.[0]].includes(family);
  }

  private describe(model: ListedModel, offer: ListedOffer): InferenceOffer {
    const { host, listing, disputedBy: other } = offer;
    const sunset = this.facts.catalog.retirements.at(host, model.id)?.sunset_on;
    const notes = [
      ...(other ? [`${other.source} lists ${other.input} for input and ${other.output} for output.`] : []),
      ...(sunset ? [`This host retires the model on ${sunset}.`] : []),
    ];
    const speed = this.speeds.get(`${host} ${model.id}`);
    return {
      provider: host,
      kind: offer.kind,
      providerModelId: hostsOwnId(listing),
      blendedPrice: offer.blended,
      inputPrice: offer.input,
      outputPrice: offer.output,
      contextWindow: listing.context_window,
      outputTPS: speed ? round(speed, 1) : null,
      features: listing.features,
      url: this.facts.hosts.get(host)?.url ?? null,
      note: notes.join(' ') || null,
      source: listing.source,
    };
  }
}
