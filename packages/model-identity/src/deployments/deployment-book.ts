import type { Feature, ModelListing, RateListing } from '@fairfeed/contracts/models';
import { LRUCache } from 'lru-cache';
import { identifyHost } from '../hosts';
import { type Model, ModelIndex } from '../model-index';
import { remembered } from '../remembered';
import { type Deployment, describeDeployment, type PlacedListing, type SeenListing, standInsFor } from './deployment';
import { type DeploymentId, parseDeploymentId, type Whereabouts } from './deployment-id';
import { ANY_REGION } from './regions';

const readRowId = remembered((text) => {
  const [host = '', spelling = ''] = text.split('\n');
  return { ...parseDeploymentId(spelling, { host }), host };
});

export const placeListing = (row: SeenListing): PlacedListing => ({ ...readRowId(`${row.host}\n${row.model}`), row });

/** A row of list prices, as a rate card that has no other rates. */
export function asRateListing(listing: ModelListing): RateListing {
  const { source, host, model, lineage, input, output } = listing;
  return {
    source,
    host,
    provider: host,
    model,
    lineage,
    mode: 'chat',
    rules: input === null || output === null ? [] : [{ rates: { input, output } }],
    context: listing.context_window ?? undefined,
    features: listing.features.map((name) => (name === 'structured_output' ? 'json_schema' : name) as Feature),
    open_weights: listing.open_weights ?? undefined,
  };
}

/** The rate cards, and the list prices of each model at each host for which no source has a card. */
export function withListPrices<Row extends { host: string; lineage: string }>(
  cards: readonly Row[],
  listed: readonly Row[],
): Row[] {
  const carded = new Set(cards.map(({ host, lineage }) => `${host} ${lineage}`));
  return [...cards, ...listed.filter(({ host, lineage }) => !carded.has(`${host} ${lineage}`))];
}

/** Every deployment of one moment. Each is worked out when first asked for, and kept. */
export class DeploymentBook extends ModelIndex<PlacedListing> {
  private readonly hosts: ReadonlySet<string>;
  private readonly byModel = new Map<Model<PlacedListing>, readonly Deployment[]>();
  private readonly found = new LRUCache<string, { deployment: Deployment | null }>({
    maxSize: 500,
    sizeCalculation: () => 1,
  });

  constructor(rows: readonly SeenListing[]) {
    super(rows.map(placeListing).filter(({ variant }) => variant !== 'commitment'));
    this.hosts = new Set(rows.map(({ host }) => host));
  }

  hasHost(id: string): boolean {
    return this.hosts.has(id);
  }

  /** Reads a spelling, knowing every host that a source lists. */
  read(spelling: string, known: Whereabouts = {}): DeploymentId {
    return parseDeploymentId(spelling, { ...known, isHost: (id) => this.hosts.has(id) });
  }

  /** The deployment that an id names. Never one of another model, nor at another host than the one named. */
  find(id: DeploymentId): Deployment | null {
    const key = [id.host, id.region, id.variant, id.model].join('\n');
    let known = this.found.get(key);
    if (!known) this.found.set(key, (known = { deployment: this.lookUp(id) }));
    return known.deployment;
  }

  /** One for each host, region and variant that a source lists a model in. */
  deploymentsOf(model: Model<PlacedListing>): readonly Deployment[] {
    let deployments = this.byModel.get(model);
    if (deployments) return deployments;
    const placeOf = ({ host, region, variant }: PlacedListing): DeploymentId => ({
      model: model.id,
      host,
      region: region === ANY_REGION ? null : region,
      variant,
    });
    const places = new Map(model.listings.map(placeOf).map((id) => [`${id.host} ${id.region} ${id.variant}`, id]));
    const described = [...places.values()].flatMap((id) => this.describe(model, id) ?? []);
    deployments = [...new Map(described.map((each) => [each.id, each])).values()].sort((a, b) =>
      a.id < b.id ? -1 : 1,
    );
    this.byModel.set(model, deployments);
    return deployments;
  }

  private lookUp(id: DeploymentId): Deployment | null {
    const model = this.resolve(id.model);
    const host = model && (id.host ?? this.hostOfBareName(model));
    return model && host ? this.describe(model, { ...id, host }) : null;
  }

  /** Its maker. For a model that its maker does not sell, its only host, if it has only one. */
  private hostOfBareName({ listings, maker }: Model<PlacedListing>): string | null {
    const hosts = new Set(listings.map(({ host }) => host).filter((host) => identifyHost(host).kind !== 'reseller'));
    if (maker && hosts.has(maker.host)) return maker.host;
    const [only = null] = hosts;
    return hosts.size === 1 ? only : null;
  }

  private describe(model: Model<PlacedListing>, id: DeploymentId): Deployment | null {
    const atHost = model.listings.filter(({ host, variant }) => host === id.host && variant === id.variant);
    const inRegion = (region: string | null): PlacedListing[] =>
      atHost.filter((listing) => standInsFor(region).includes(listing.region));
    const own = inRegion(id.region);
    if (own.length > 0 || id.region) return describeDeployment(model, id, own);
    // A host that lists only regions: the answer is about one of them, and says which.
    const regions = atHost.flatMap(({ region }) => (region === ANY_REGION ? 'us' : (region ?? []))).sort();
    const region = regions.find((each) => /^us(?!-gov)/.test(each)) ?? regions[0] ?? null;
    return describeDeployment(model, { ...id, region }, inRegion(region));
  }
}
