import { ApiError, getOrMake, type ErrorCode } from '@fairfeed/contracts';
import type {
  ModelAlias,
  ModelListing,
  Pricing,
  RateListing,
  RetirementNotice,
  Tier,
} from '@fairfeed/contracts/models';
import {
  asRateListing,
  DeploymentBook,
  type DeploymentId,
  identifyHost,
  type Whereabouts,
  withListPrices,
  isPaid,
  type Model,
  type ModelPrice,
  type Offer,
  aliasKey,
  PRICE_SOURCES,
  type PriceBook,
} from '@fairfeed/model-identity';
import { isWithdrawn, regionsOfNotice, Retirements } from './retirements';

export type ListedModel = Model<ModelListing>;
export type ListedOffer = Offer<ModelListing>;
export type ListedPrice = ModelPrice<ModelListing>;

export interface ModelProfile {
  id: string;
  name: string;
  provider: string | null;
  family: string | null;
  openSource: boolean | null;
  contextWindow: number | null;
  released: string | null;
  capabilities: string[];
}

function commonest<T>(values: readonly (T | null)[]): T | null {
  const counts = new Map<T, number>();
  for (const value of values) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, aCount], [b, bCount]) => bCount - aCount || (a < b ? -1 : 1))[0]?.[0] ?? null;
}

/** The maker's own paid rows say what a model is. Where they are silent, most hosts do. */
function profileOf(model: ListedModel): ModelProfile {
  const own = model.listings
    .filter(({ host, input }) => host === model.maker?.host && input)
    .sort(
      (a, b) => PRICE_SOURCES.indexOf(a.source) - PRICE_SOURCES.indexOf(b.source) || a.model.length - b.model.length,
    );
  const fact = <Field extends keyof ModelListing>(field: Field): ModelListing[Field] | null =>
    own.find((listing) => listing[field] !== null)?.[field] ??
    commonest(model.listings.map((listing) => listing[field]));
  return {
    id: model.id,
    name: fact('name')?.replace(/ \(latest\)$/, model.rolling ? '$&' : '') ?? model.id,
    provider: model.maker?.id ?? null,
    family: fact('family'),
    openSource: fact('open_weights'),
    contextWindow: fact('context_window'),
    released: fact('released'),
    capabilities: [...new Set((own.length > 0 ? own : model.listings).flatMap(({ features }) => features))].sort(),
  };
}

/** Every listed model at one moment: what it is, what it costs, and when it retires. */
export class Catalog {
  readonly retirements: Retirements;
  private readonly aliases: Map<string, string>;
  private readonly profiles = new Map<ListedModel, ModelProfile>();
  private readonly retirementsFound = new Map<ListedModel, RetirementNotice | null>();
  private deploymentBook: DeploymentBook | undefined;

  constructor(
    readonly book: PriceBook<ModelListing>,
    notices: readonly RetirementNotice[] = [],
    aliases: readonly Pick<ModelAlias, 'alias' | 'model'>[] = [],
    private readonly cards: readonly RateListing[] = [],
  ) {
    const usable = aliases.filter(({ model }) => book.resolve(model));
    this.aliases = new Map(usable.map(({ alias, model }) => [aliasKey(alias), model]));
    this.retirements = new Retirements(
      notices.map((notice) => ({ ...notice, model: this.unalias(notice.model) })),
      book,
      (notice) => regionsOfNotice(notice, this.deployments),
    );
  }

  /** Every model at every host, in every region, with embedding models and fine-tunes. */
  get deployments(): DeploymentBook {
    const listed = (): RateListing[] => this.book.models.flatMap(({ listings }) => listings.map(asRateListing));
    return (this.deploymentBook ??= new DeploymentBook(withListPrices(this.cards, listed())));
  }

  /** A spelling's host, region and variant, and its model with any curated alias resolved. */
  read(spelling: string, known: Whereabouts = {}): DeploymentId {
    const id = this.deployments.read(spelling, known);
    return { ...id, model: this.unalias(id.model) };
  }

  /** The spelling itself, unless it is a curated alias of a listed model. */
  unalias(spelling: string): string {
    return this.aliases.get(aliasKey(spelling)) ?? spelling;
  }

  find(spelling: string): ListedModel | null {
    return this.book.resolve(this.unalias(spelling));
  }

  /** The model, or a free 404 that suggests near names. */
  require(spelling: string, code: ErrorCode = 'model_not_found'): ListedModel {
    const model = this.find(spelling);
    if (!model) throw this.notFound(spelling, code);
    return model;
  }

  notFound(spelling: string, code: ErrorCode = 'model_not_found'): ApiError {
    const suggestions = this.book.suggest(spelling);
    const hint = suggestions.length > 0 ? `Did you mean ${suggestions.join(', ')}?` : 'See /api/models for the list.';
    return new ApiError(code, `No source knows a model named "${spelling}". ${hint}`, { hint, suggestions });
  }

  profile(model: ListedModel): ModelProfile {
    let profile = this.profiles.get(model);
    if (!profile) this.profiles.set(model, (profile = profileOf(model)));
    return profile;
  }

  /** The offers of hosts that have not withdrawn the model, cheapest first. Free ones are included. */
  liveOffers(model: ListedModel, today: string): ListedOffer[] {
    return this.book.offersOf(model).filter(({ host }) => !isWithdrawn(today, this.retirements.at(host, model.id)));
  }

  /** The maker's notice. Failing that, the last host's, if every host that sells the model has given one. */
  retirementOf(model: ListedModel): RetirementNotice | null {
    return getOrMake(this.retirementsFound, model, () => this.findRetirement(model));
  }

  private findRetirement(model: ListedModel): RetirementNotice | null {
    const byMaker = model.maker && this.retirements.at(model.maker.host, model.id);
    if (byMaker) return byMaker;
    const sellers = this.book.offersOf(model).filter((offer) => isPaid(offer) && offer.kind !== 'reseller');
    const notices = sellers.flatMap(({ host }) => this.retirements.at(host, model.id) ?? []);
    if (notices.length < sellers.length) return null;
    return notices.sort((a, b) => (a.sunset_on ?? '9999').localeCompare(b.sunset_on ?? '9999')).at(-1) ?? null;
  }
}

/** What to send to the host. LiteLLM puts its own name for the host in front. */
export function hostsOwnId({ source, host, model }: ModelListing): string {
  const [prefix = '', ...rest] = model.split('/');
  return source === 'litellm' && rest.length > 0 && identifyHost(prefix).id === host ? rest.join('/') : model;
}

export const sourcesOf = (offers: readonly Offer[]): string[] =>
  [...new Set(offers.map(({ listing }) => listing.source))].sort();

export function pricingOf({ input, output, blended, basis, offers }: ModelPrice): Pricing {
  const dispute = basis === 'maker' || basis === 'deployment' ? offers[0]?.disputedBy : null;
  return {
    input,
    output,
    blended,
    currency: 'USD',
    unit: 'per_1m_tokens',
    basis,
    sources: sourcesOf(offers),
    disputed_by: dispute ? { source: dispute.source, input: dispute.input, output: dispute.output } : null,
  };
}

export function tierOf({ blended }: ModelPrice): Tier {
  if (blended < 2) return 'budget';
  return blended < 10 ? 'mid' : 'flagship';
}
