import { ApiError, type ResponseOf } from '@fairfeed/contracts';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';
import {
  accountBalance,
  BASE_CREDITS_PER_USD,
  buyCredits,
  confirmPayment,
  MIN_PURCHASE_USD,
  NETWORKS,
  paymentInfo,
  trialCredits,
  x402Requirements,
  x402RequirementsV1,
  type x402Manifest,
  type X402Offer,
} from '@fairfeed/contracts/payments';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import type { Call } from '../http/call';
import type { GatewaySettings } from '../settings';
import { listingOf } from './extensions/bazaar';
import { OffersAndReceipts } from './extensions/offer-receipt';
import { PAYMENT_IDENTIFIER } from './extensions/payment-identifier';
import { signInChallenge } from './extensions/sign-in-with-x';
import type { PaidCall } from './paid-call';

// Proxies and Node clients fail on large headers, and the challenge's header holds the URL three times.
const MAX_URL_LENGTH = 1000;
const SHORT_URL_LENGTH = 200;

export function toBase64Json(value: object): string {
  return Buffer.from(JSON.stringify(value)).toString('base64');
}

/** Tells a caller how to pay: in the service's own terms, and in both versions of x402. */
@Injectable()
export class Challenges {
  constructor(
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(OffersAndReceipts) private readonly offers: OffersAndReceipts,
  ) {}

  offer({ call, listedCredits }: PaidCall): X402Offer {
    const { endpoint } = call;
    const url = this.urlOf(call, MAX_URL_LENGTH);
    return { url, description: endpoint.summary, credits: listedCredits, bazaar: listingOf(endpoint).full };
  }

  /** What the extensions name the call by. */
  shortUrl(call: Call): string {
    return this.urlOf(call, SHORT_URL_LENGTH);
  }

  /** Turns a refusal into a 402: its headers go on the call, and its fields on the error. */
  async attach(paidCall: PaidCall, refusal: ApiError): Promise<ApiError> {
    const { PAYMENT_WALLET: wallet, CHAIN_NETWORK: network, PUBLIC_URL } = this.settings;
    const offer = this.offer(paidCall);
    const { url, description, credits } = offer;
    const shortUrl = this.shortUrl(paidCall.call);

    Object.assign(paidCall.headers, {
      'payment-required': toBase64Json({
        x402Version: 2,
        error: String(refusal.fields.reason ?? refusal.code).slice(0, 100),
        resource: { url, description, mimeType: 'application/json' },
        accepts: [x402Requirements(this.settings, credits)],
        extensions: {
          bazaar: listingOf(paidCall.call.endpoint).brief,
          'payment-identifier': PAYMENT_IDENTIFIER,
          'offer-receipt': await this.offers.offer(shortUrl, credits),
          'sign-in-with-x': signInChallenge(this.settings, shortUrl),
        },
      }),
      'x-payment-address': wallet,
      'x-payment-currency': 'USDC',
      'x-payment-network': network,
      'x-payment-credits-required': String(credits),
      'x-payment-min-usd': String(MIN_PURCHASE_USD),
    });
    const fields = {
      ...refusal.fields,
      x402Version: 1,
      accepts: [x402RequirementsV1(this.settings, offer)],
      payment: {
        wallet,
        currency: 'USDC',
        network,
        contract: NETWORKS[network].usdc,
        minimum_amount_usd: MIN_PURCHASE_USD,
        credits_required: credits,
        credits_per_usd: BASE_CREDITS_PER_USD,
      },
      endpoints: {
        info: PUBLIC_URL + paymentInfo.path,
        quote: PUBLIC_URL + buyCredits.path,
        confirm: PUBLIC_URL + confirmPayment.path,
        balance: PUBLIC_URL + accountBalance.path,
        trial: PUBLIC_URL + trialCredits.path,
      },
      freshness: { max_age_seconds: paidCall.call.endpoint.maxAgeSeconds },
      free_preview: paidCall.access.freeSibling,
    };
    return new ApiError(refusal.code, refusal.message, fields, { status: 402 });
  }

  manifest(routes: readonly CatalogEndpoint[]): ResponseOf<typeof x402Manifest> {
    const items = routes.flatMap(({ access, path, method, summary }) => {
      if (access.kind !== 'paid') return [];
      const accepts = [x402Requirements(this.settings, access.credits)];
      const resource = this.settings.PUBLIC_URL + path;
      return { resource, type: 'http' as const, method, description: summary, x402Version: 2 as const, accepts };
    });
    const resources = items.map(({ resource }) => resource);
    return { version: 1, x402Version: 2, name: this.settings.SERVICE_NAME, resources, items };
  }

  private urlOf(call: Call, maxLength: number): string {
    const query = call.pairs.length ? `?${new URLSearchParams(call.pairs)}` : '';
    const path = [call.path + query, call.path].find(({ length }) => length <= maxLength);
    return this.settings.PUBLIC_URL + (path ?? encodeURI(call.endpoint.path));
  }
}
