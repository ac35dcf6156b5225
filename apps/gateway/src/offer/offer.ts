import { ApiError, type Endpoint } from '@fairfeed/contracts';
import { endpoints, type CatalogEndpoint } from '@fairfeed/contracts/catalog';
import { unsoldReasonOf, type Unsold } from '@fairfeed/contracts/offer';
import { listUnsold } from '@fairfeed/contracts/sources';
import { Bus, repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { GatewaySettings } from '../settings';

const POLL_MS = 1000;

type Terms = Pick<GatewaySettings, 'ROUTES_OFF' | 'ROUTE_PRICES'>;

/** The routes on offer, at their set prices. None points to a route that is off, so a preview goes with its paid route. */
export function routesOnOffer({ ROUTES_OFF, ROUTE_PRICES }: Terms, unsold: Unsold): CatalogEndpoint[] {
  const on = endpoints.filter((endpoint) => !ROUTES_OFF.has(endpoint.id) && !unsoldReasonOf(endpoint, unsold));
  const isOn = (path: string | null): boolean => on.some((endpoint) => endpoint.path === path);
  return on.flatMap((endpoint) => {
    const { id, access } = endpoint;
    if (access.kind !== 'paid') return access.kind === 'preview' && !isOn(access.premium) ? [] : endpoint;
    const freeSibling = isOn(access.freeSibling) ? access.freeSibling : null;
    return { ...endpoint, access: { ...access, credits: ROUTE_PRICES[id] ?? access.credits, freeSibling } };
  });
}

/** What this operator sells. Every document and every call starts from it. While ingestion is away, its last word holds. */
@Injectable()
export class Offer implements OnModuleInit, OnApplicationShutdown {
  /** Replaced, never changed, so that what is made from it can be kept until it differs. */
  routes: readonly CatalogEndpoint[] = [];

  private byId = new Map<string, CatalogEndpoint>();
  private heard = '';
  private polling: Repeating | undefined;

  constructor(
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(Bus) private readonly bus: Bus,
  ) {
    this.adopt({ datasets: {}, lookups: {} });
  }

  async onModuleInit(): Promise<void> {
    await this.read();
    this.polling = repeat('Reading what is not sold', POLL_MS, () => this.read());
  }

  onApplicationShutdown(): void {
    void this.polling?.stop();
  }

  /** The route as it is offered here. Throws if it is off. */
  termsOf({ id }: Endpoint): CatalogEndpoint {
    const offered = this.byId.get(id);
    if (offered) return offered;
    const message = 'This route is not offered here, and nothing was charged. /llms.txt lists the routes that are.';
    throw new ApiError('not_offered', message);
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
    const unsold = await this.bus.request(listUnsold, {}).catch(() => null);
    if (unsold && JSON.stringify(unsold) !== this.heard) this.adopt(unsold);
  }

  private adopt(unsold: Unsold): void {
    this.heard = JSON.stringify(unsold);
    this.routes = routesOnOffer(this.settings, unsold);
    this.byId = new Map(this.routes.map((route) => [route.id, route]));
  }
}
