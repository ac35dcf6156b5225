import { createAuthHeader } from '@coinbase/x402';
import { ApiError } from '@fairfeed/contracts';
import {
  SETTLEMENT_WAIT_MS,
  x402Requirements,
  x402RequirementsV1,
  type Hex,
  type X402Call,
} from '@fairfeed/contracts/payments';
import { log, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { HTTPFacilitatorClient } from '@x402/core/http';
import { SettleError, VerifyError, type PaymentPayload, type PaymentRequirements } from '@x402/core/types';
import { Counter } from 'prom-client';
import { isHash } from 'viem';
import type { LedgerSettings } from '../settings';

const VERIFY_TIMEOUT_MS = 10_000;

/** Facilitators report their own trouble, such as an unreachable RPC, as an invalid payment with a reason like these. */
const NOT_THE_PAYERS_FAULT = /unexpected|failed_to_verify|simulation_failed|not_deployed|not_supported/;
/** A settlement refused for one of these was never broadcast, or cannot succeed. Any other failure is unknown. */
const CANNOT_SETTLE = /insufficient_(balance|funds)|valid_before|valid_after|_evm(_payload)?_signature$/;

const failures = new Counter({
  name: 'fairfeed_facilitator_failures_total',
  help: 'Requests to the x402 facilitator that gave no verdict.',
  labelNames: ['operation'],
});

export type SettleReport = { txHash: Hex | null; refusal: string | null };

export function paymentRefused(reason: string): ApiError {
  return new ApiError('payment_required', `The x402 payment was refused: ${reason}. Nothing was paid.`, { reason });
}

/** CDP wants a short-lived token for each request, bound to its method, host and path. Others take a fixed header. */
async function authHeaders(
  settings: LedgerSettings,
  method: string,
  operation: string,
): Promise<Record<string, string>> {
  const { CDP_API_KEY_ID: id, CDP_API_KEY_SECRET: secret, X402_FACILITATOR_AUTHORIZATION: fixed } = settings;
  if (!id || !secret) return fixed ? { Authorization: fixed } : {};
  const { host, pathname } = new URL(`${settings.X402_FACILITATOR_URL.replace(/\/+$/, '')}/${operation}`);
  return { Authorization: await createAuthHeader(id, secret, method, host, pathname) };
}

function connect(settings: LedgerSettings, timeoutMs: number): HTTPFacilitatorClient {
  return new HTTPFacilitatorClient({
    url: settings.X402_FACILITATOR_URL,
    timeoutMs,
    createAuthHeaders: async () => ({
      verify: await authHeaders(settings, 'POST', 'verify'),
      settle: await authHeaders(settings, 'POST', 'settle'),
      supported: await authHeaders(settings, 'GET', 'supported'),
    }),
  });
}

@Injectable()
export class Facilitator {
  private readonly client: HTTPFacilitatorClient;
  /** Settling waits for the transaction's receipt. */
  private readonly patientClient: HTTPFacilitatorClient;

  constructor(@Inject(SETTINGS) private readonly settings: LedgerSettings) {
    this.client = connect(settings, VERIFY_TIMEOUT_MS);
    this.patientClient = connect(settings, SETTLEMENT_WAIT_MS);
  }

  /** The networks on which it says that it settles the `exact` scheme. */
  async exactNetworks(): Promise<string[]> {
    const { kinds } = await this.client.getSupported();
    return kinds.flatMap(({ scheme, network }) => (scheme === 'exact' ? [network] : []));
  }

  /** Resolves to the reason that the payment is invalid, or null if it is valid. Rejects when there is no verdict. */
  async verify(call: X402Call): Promise<string | null> {
    try {
      const verdict = await this.client.verify(...this.terms(call)).catch((error: unknown) => {
        if (!(error instanceof VerifyError) || error.statusCode >= 500) throw error;
        return { isValid: false, invalidReason: error.invalidReason };
      });
      if (verdict.isValid) return null;
      if (verdict.invalidReason && !NOT_THE_PAYERS_FAULT.test(verdict.invalidReason)) return verdict.invalidReason;
      throw new Error(`The facilitator answered ${verdict.invalidReason}.`);
    } catch (err) {
      failures.inc({ operation: 'verify' });
      log.warn({ err }, 'The facilitator could not verify a payment');
      throw new ApiError('chain_unavailable', 'The payment cannot be verified just now. Nothing was paid; try again.');
    }
  }

  /** Never rejects. The report is only a hint: whether money moved is read from the chain. */
  async settle(call: X402Call): Promise<SettleReport> {
    let result: { success?: boolean; transaction?: string; errorReason?: string };
    try {
      result = await this.patientClient.settle(...this.terms(call));
    } catch (err) {
      log.warn({ err }, 'The facilitator did not settle a payment');
      result = err instanceof SettleError && err.statusCode < 500 ? err : {};
    }
    const txHash = result.transaction && isHash(result.transaction) ? result.transaction : null;
    const refusal = result.errorReason && CANNOT_SETTLE.test(result.errorReason) ? result.errorReason : null;
    if (!result.success && !refusal) failures.inc({ operation: 'settle' });
    return { txHash, refusal };
  }

  /** The terms are always ours, never the copy that the client sent back. */
  private terms({ payment, offer }: X402Call): [PaymentPayload, PaymentRequirements] {
    if (payment.x402Version === 1) {
      // The client's types describe version 2 alone, but it posts either unchanged.
      return [payment, x402RequirementsV1(this.settings, offer)] as unknown as [PaymentPayload, PaymentRequirements];
    }
    const accepted = x402Requirements(this.settings, offer.credits);
    const resource = { url: offer.url, description: offer.description, mimeType: 'application/json' };
    return [{ ...payment, accepted, resource, extensions: offer.bazaar && { bazaar: offer.bazaar } }, accepted];
  }
}
