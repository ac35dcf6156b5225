import { ApiError, askMessages, dayOf, endOfDay, type Answer, type Ask } from '@fairfeed/contracts';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';
import {
  fairTradeManifest,
  health,
  llmsText,
  mcpEndpoint,
  openApiDocument,
  premiumCatalog,
} from '@fairfeed/contracts/discovery';
import { x402Manifest } from '@fairfeed/contracts/payments';
import { didDocument, receiptKeys } from '@fairfeed/contracts/receipts';
import { bindEndpoint, Bus, sealText, serveEndpoints, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Offer } from '../offer/offer';
import { Challenges } from '../paid/challenges';
import { OffersAndReceipts } from '../paid/extensions/offer-receipt';
import type { GatewaySettings } from '../settings';
import { describeFairTrade } from './fair-trade';
import { HealthCheck } from './health';
import { writeLlmsText } from './llms-text';
import { describeApi } from './openapi';
import { describeCatalog } from './premium-catalog';

/** Its examples are dated, so it is written once a day. */
function dailyOpenApi(
  { SERVICE_NAME, PUBLIC_URL }: GatewaySettings,
  routes: readonly CatalogEndpoint[],
): (now: Date) => Answer {
  let document: Answer | undefined;
  return (now) => {
    if (document && document.cacheUntil >= now.getTime()) return document;
    const text = JSON.stringify(describeApi({ name: SERVICE_NAME, url: PUBLIC_URL }, now, routes));
    return (document = sealText(text, { cacheUntil: endOfDay(dayOf(now)).getTime() }));
  };
}

/** The routes that describe the API itself, which need no other service. */
@Injectable()
export class OwnRoutes {
  readonly answer: (ask: Ask) => Promise<Answer>;

  constructor(
    @Inject(HealthCheck) healthCheck: HealthCheck,
    @Inject(Challenges) challenges: Challenges,
    @Inject(SETTINGS) settings: GatewaySettings,
    @Inject(OffersAndReceipts) offers: OffersAndReceipts,
    @Inject(Bus) bus: Bus,
    @Inject(Offer) offer: Offer,
  ) {
    const llms = offer.derive((routes) => sealText(writeLlmsText(settings, routes)));
    const openApi = offer.derive((routes) => dailyOpenApi(settings, routes));
    this.answer = serveEndpoints(
      'gateway',
      [
        bindEndpoint(health, () => healthCheck.run()),
        bindEndpoint(x402Manifest, () => challenges.manifest(offer.routes)),
        bindEndpoint(didDocument, async (_, caller, requestId) => {
          const ask = { endpoint: receiptKeys.id, query: {}, caller, requestId };
          const { status, bytes } = await bus.request(askMessages['receipts-signer'], ask);
          if (status !== 200) throw new ApiError('service_unavailable', 'The keys cannot be read. Try again shortly.');
          return offers.didDocument(receiptKeys.response.parse(JSON.parse(Buffer.from(bytes).toString())).keys);
        }),
        bindEndpoint(premiumCatalog, () => describeCatalog(offer.routes, new Date())),
        bindEndpoint(fairTradeManifest, () => describeFairTrade(settings, offer.routes)),
        { endpoint: llmsText, answer: async () => llms() },
        { endpoint: openApiDocument, answer: async () => openApi()(new Date()) },
      ],
      { servedElsewhere: [mcpEndpoint] },
    );
  }
}
