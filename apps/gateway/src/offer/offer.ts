import { isDeepStrictEqual } from 'node:util';
import { ApiError, type Endpoint } from '@fairfeed/contracts';
import { endpoints, type CatalogEndpoint } from '@fairfeed/contracts/catalog';
import { unsoldReasonOf, type Unsold } from '@fairfeed/contracts/offer';
import { privateCatalog, type PrivateTerms } from '@fairfeed/contracts/private';
import { listPrivateDatasets, listUnsold } from '@fairfeed/contracts/sources';
import { Bus, repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { GatewaySettings } from '../settings';
import { PriceCeiling } from './price-ceiling';

const POLL_MS = 1000;

type Terms = Pick<GatewaySettings, 'ROUTES_OFF' | 'ROUTE_PRICES'>;

/** The routes on offer, at their set prices. None points to a route that is off, so a preview goes with its paid route. */
function routesOnOffer(
  { ROUTES_OFF, ROUTE_PRICES }: Terms,
  unsold: Unsold,
  own: readonly CatalogEndpoint[],
): CatalogEndpoint[] {
  const on = [...endpoints, ...own].filter(
    (endpoint) => !ROUTES_OFF.has(endpoint.id) && !unsoldReasonOf(endpoint, unsold),
  );
  const isOn = (path: string | null): boolean => on.some((endpoint) => endpoint.path === path);
  return on.flatMap((endpoint) => {
    const { id, access } = endpoint;
    if (access.kind !== 'paid') return access.kind === 'preview' && !isOn(access.premium) ? [] : endpoint;
    const freeSibling = isOn(access.freeSibling) ? access.freeSibling : null;
    return { ...endpoint, access: { ...access, credits: ROUTE_PRICES[id] ?? access.credits, freeSibling } };
  });
}

function notOffered(): ApiError {
  return new ApiError(
    'not_offered',
    'This route is not offered here, and nothing was charged. /llms.txt lists the routes that are.',
  );
}

/** What this operator sells. Every document and every call starts from it. While a service is away, its last word holds. */
@Injectable()
export class Offer implements OnModuleInit, OnApplicationShutdown {
  /** Replaced, never changed, so that what is made from it can be kept until it differs. */
  routes: readonly CatalogEndpoint[] = [];

  private byId = new Map<string, CatalogEndpoint>();
  private unsold: Unsold = { datasets: {}, lookups: {} };
  /** Null until the engine has answered once. */
  private privateDatasets: PrivateTerms[] | null = null;
  private polling: Repeating | undefined;

  constructor(
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(Bus) private readonly bus: Bus,
    @Inject(PriceCeiling) private readonly ceiling: PriceCeiling,
  ) {
    this.adopt([]);
  }

  async onModuleInit(): Promise<void> {
    await this.read();
    this.polling = repeat('Reading what is sold', POLL_MS, () => this.read());
  }

  onApplicationShutdown(): void {
    void this.polling?.stop();
  }

  /** The route as it is offered here. Throws if it is off. */
  termsOf({ id }: Pick<Endpoint, 'id'>): CatalogEndpoint {
    const offered = this.byId.get(id);
    if (!offered) throw notOffered();
    return offered;
  }

  /** The route of a private dataset. Throws if there is none. */
  privateRoute(path: string): CatalogEndpoint {
    if (!this.privateDatasets)
      throw new ApiError('service_unavailable', 'The routes are not yet known. Try again shortly.');
    return this.termsOf({ id: `GET ${path}` });
  }

  /** Undefined for a path that is not on sale. */
  priceOf(path: string): number | undefined {
    const access = this.routes.find((route) => route.path === path && route.access.kind === 'paid')?.access;
    return access?.kind === 'paid' ? access.credits : undefined;
  }

  /** Makes something from the routes when it is first asked for, and again whenever they have changed. */
  derive<Made>(make: (routes: readonly CatalogEndpoint[]) => Made): () => Made {
    let last: { routes: readonly CatalogEndpoint[]; made: Made } | undefined;
    return () => {
      if (last?.routes !== this.routes) last = { routes: this.routes, made: make(this.routes) };
      return last.made;
    };
  }

  private async read(): Promise<void> {
    const [unsold, { datasets }] = await Promise.all([
      this.bus.request(listUnsold, {}).catch(() => this.unsold),
      this.bus.request(listPrivateDatasets, {}).catch(() => ({ datasets: this.privateDatasets })),
    ]);
    if (this.polling && isDeepStrictEqual([unsold, datasets], [this.unsold, this.privateDatasets])) return;
    const own = privateCatalog(datasets ?? []);
    await this.ceiling.announce(own);
    this.unsold = unsold;
    this.privateDatasets = datasets;
    this.adopt(own);
  }

  private adopt(own: readonly CatalogEndpoint[]): void {
    this.routes = routesOnOffer(this.settings, this.unsold, own);
    this.byId = new Map(this.routes.map((route) => [route.id, route]));
  }
}
