import { ApiError, askMessages, dayOf, endOfDay, type Answer, type Ask } from '@fairfeed/contracts';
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
import { Challenges } from '../paid/challenges';
import { OffersAndReceipts } from '../paid/extensions/offer-receipt';
import type { GatewaySettings } from '../settings';
import { describeFairTrade } from './fair-trade';
import { HealthCheck } from './health';
import { writeLlmsText } from './llms-text';
import { describeApi } from './openapi';
import { describeCatalog } from './premium-catalog';

/** The routes that describe the API itself, which need no other service. */
@Injectable()
export class OwnRoutes {
  readonly answer: (ask: Ask) => Promise<Answer>;
  private document: Answer | undefined;

  constructor(
    @Inject(HealthCheck) healthCheck: HealthCheck,
    @Inject(Challenges) challenges: Challenges,
    @Inject(SETTINGS) settings: GatewaySettings,
    @Inject(OffersAndReceipts) offers: OffersAndReceipts,
    @Inject(Bus) bus: Bus,
  ) {
    const llms = sealText(writeLlmsText(settings));
    this.answer = serveEndpoints(
      'gateway',
      [
        bindEndpoint(health, () => healthCheck.run()),
        bindEndpoint(x402Manifest, () => challenges.manifest()),
        bindEndpoint(didDocument, async (_, caller, requestId) => {
          const ask = { endpoint: receiptKeys.id, query: {}, caller, requestId };
          const { status, bytes } = await bus.request(askMessages['receipts-signer'], ask);
          if (status !== 200) throw new ApiError('service_unavailable', 'The keys cannot be read. Try again shortly.');
          return offers.didDocument(receiptKeys.response.parse(JSON.parse(Buffer.from(bytes).toString())).keys);
        }),
        bindEndpoint(premiumCatalog, () => describeCatalog(new Date())),
        bindEndpoint(fairTradeManifest, () => describeFairTrade(settings)),
        { endpoint: llmsText, answer: async () => llms },
        { endpoint: openApiDocument, answer: async () => this.openApi(settings, new Date()) },
      ],
      { servedElsewhere: [mcpEndpoint] },
    );
  }

  /** Its examples are dated, so it is written once a day. */
  private openApi({ SERVICE_NAME, PUBLIC_URL }: GatewaySettings, now: Date): Answer {
    if (this.document && this.document.cacheUntil >= now.getTime()) return this.document;
    const text = JSON.stringify(describeApi({ name: SERVICE_NAME, url: PUBLIC_URL }, now));
    return (this.document = sealText(text, { cacheUntil: endOfDay(dayOf(now)).getTime() }));
  }
}
