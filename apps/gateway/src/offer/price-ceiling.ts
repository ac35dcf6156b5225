import { setTimeout as sleep } from 'node:timers/promises';
import { endpoints } from '@fairfeed/contracts/catalog';
import { advertisePrices } from '@fairfeed/contracts/payments';
import { Bus, repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { GatewaySettings } from '../settings';

const POLL_MS = 1000;

const USUAL_PRICES = new Map(endpoints.map(({ id, access }) => [id, access.kind === 'paid' ? access.credits : 0]));

type PriceList = Readonly<Record<string, number>>;

const priceIn = (list: PriceList, id: string): number => list[id] ?? USUAL_PRICES.get(id) ?? 0;

/** Keeps a charge at or under every price that any gateway has shown in the last minute, as in a rolling change of prices. */
@Injectable()
export class PriceCeiling implements OnModuleInit, OnApplicationShutdown {
  /** False until the ledger has answered once. Till then only the usual prices are known to bind. */
  isKnown = false;

  private lists: readonly PriceList[] = [{}];
  private asking: Promise<void> | undefined;
  private polling: Repeating | undefined;

  constructor(
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(Bus) private readonly bus: Bus,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.advertise();
    const isUndercutting = (list: PriceList): boolean =>
      endpoints.some(({ id }) => priceIn(this.settings.ROUTE_PRICES, id) < priceIn(list, id));
    // The other gateways must hear of a lower price before this one shows it.
    if (this.isKnown && this.lists.some(isUndercutting)) await sleep(2 * POLL_MS);
    this.polling = repeat('Advertising the prices', POLL_MS, () => this.advertise());
  }

  onApplicationShutdown(): void {
    void this.polling?.stop();
  }

  creditsFor(id: string, listed: number): number {
    return this.lists.reduce((lowest, list) => Math.min(lowest, priceIn(list, id)), listed);
  }

  /** Never rejects. While the ledger is away, the last lists hold. */
  advertise(): Promise<void> {
    return (this.asking ??= this.bus
      .request(advertisePrices, { prices: this.settings.ROUTE_PRICES })
      .then(({ lists }) => {
        this.lists = lists;
        this.isKnown = true;
      })
      .catch(() => {})
      .finally(() => (this.asking = undefined)));
  }
}
