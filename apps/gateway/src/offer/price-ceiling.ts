import { setTimeout as sleep } from 'node:timers/promises';
import { endpoints, type CatalogEndpoint } from '@fairfeed/contracts/catalog';
import { advertisePrices } from '@fairfeed/contracts/payments';
import { Bus, repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { GatewaySettings } from '../settings';

const POLL_MS = 1000;

type PriceList = Readonly<Record<string, number>>;

const pricesOf = (routes: readonly CatalogEndpoint[]): PriceList =>
  Object.fromEntries(routes.flatMap(({ id, access }) => (access.kind === 'paid' ? [[id, access.credits]] : [])));

const USUAL_PRICES = pricesOf(endpoints);

/** A private route that is not in a list was not shown with it. */
const priceIn = (list: PriceList, id: string): number => list[id] ?? USUAL_PRICES[id] ?? Infinity;

/** Keeps a charge at or under every price that any gateway has shown in the last minute, as in a rolling change of prices. */
@Injectable()
export class PriceCeiling implements OnModuleInit, OnApplicationShutdown {
  /** False until the ledger has answered once. Till then only the usual prices are known to bind. */
  isKnown = false;

  private lists: readonly PriceList[] = [{}];
  private shown: PriceList;
  private asking: Promise<void> | undefined;
  private polling: Repeating | undefined;

  constructor(
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(Bus) private readonly bus: Bus,
  ) {
    this.shown = settings.ROUTE_PRICES;
  }

  onModuleInit(): void {
    this.polling = repeat('Advertising the prices', POLL_MS, () => this.advertise());
  }

  onApplicationShutdown(): void {
    void this.polling?.stop();
  }

  /** Resolves when this gateway's prices, with those of these private routes, may be shown. */
  async announce(own: readonly CatalogEndpoint[]): Promise<void> {
    this.shown = { ...this.settings.ROUTE_PRICES, ...pricesOf(own) };
    await this.asking;
    await this.advertise();
    const isUndercut = (list: PriceList): boolean =>
      Object.keys({ ...USUAL_PRICES, ...list }).some((id) => priceIn(this.shown, id) < priceIn(list, id));
    // The other gateways must hear of a lower price before this one shows it.
    if (this.isKnown && this.lists.some(isUndercut)) await sleep(2 * POLL_MS);
  }

  creditsFor(id: string, listed: number): number {
    return this.lists.reduce((lowest, list) => Math.min(lowest, priceIn(list, id)), listed);
  }

  /** Never rejects. While the ledger is away, the last lists hold. */
  advertise(): Promise<void> {
    return (this.asking ??= this.bus
      .request(advertisePrices, { prices: this.shown })
      .then(({ lists }) => {
        this.lists = lists;
        this.isKnown = true;
      })
      .catch(() => {})
      .finally(() => (this.asking = undefined)));
  }
}
