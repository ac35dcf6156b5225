import type { NoChargeReason, ResponseOf } from '@fairfeed/contracts';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';
import type { fairTradeManifest } from '@fairfeed/contracts/discovery';
import { SIGNED_FIELD_NAMES } from '@fairfeed/receipts';
import type { GatewaySettings } from '../settings';
import { paidAmong } from './premium-catalog';

export const SELF_DESCRIPTION =
  'Data and verdicts about the AI ecosystem, sold per call for USDC with no account. ' +
  'A failed, stale or empty answer is never charged, and each answer carries a signed receipt.';

const GUARANTEES: Record<NoChargeReason, string> = {
  '5xx': 'A call that fails on our side is free.',
  circuit_breaker: 'A call that the loop or burn-rate breaker stops is free.',
  schema_validation_failure: 'A call with bad input is free.',
  upstream_failure: 'A call is free when its data has not loaded or a live look-up fails.',
  stale_data: "An answer older than its route's freshness limit is served, marked stale, and free.",
  empty_result: 'An answer with nothing in it is free.',
  no_new_since_cursor: 'Asking for changes when there are none is free.',
  replay: 'A charged call repeated with its Idempotency-Key within 5 minutes is free.',
};

export function describeFairTrade(
  settings: GatewaySettings,
  routes: readonly CatalogEndpoint[],
): ResponseOf<typeof fairTradeManifest> {
  const url = settings.PUBLIC_URL;
  return {
    version: '1.0',
    publisher: { name: settings.SERVICE_NAME, url, contact: settings.CONTACT ?? null },
    self_description: SELF_DESCRIPTION,
    no_charge_guarantees: Object.entries(GUARANTEES).map(([id, description]) => ({
      id,
      description,
      verifiable_via:
        id === 'circuit_breaker'
          ? `${url}/api/payment/balance`
          : `receipt.no_charge_reason, and ${url}/api/payment/balance`,
    })),
    freshness_slas: Object.fromEntries(
      paidAmong(routes).map(({ path, maxAgeSeconds }) => [path, { max_age_seconds: maxAgeSeconds }]),
    ),
    receipts: {
      signed: true,
      algorithm: 'EdDSA',
      curve: 'Ed25519',
      canonical_form: 'RFC 8785',
      public_key_url: `${url}/.well-known/service-receipt-key.json`,
      verify_endpoint: `${url}/api/receipt/verify`,
      fields_signed: [...SIGNED_FIELD_NAMES],
      agent_nonce: { header: 'X-Agent-Nonce', field: 'agent_nonce', format: '[A-Za-z0-9._-]{8,128}' },
    },
    pricing: {
      transparent: true,
      listed_at: `${url}/api/meta/premium`,
      currency: 'USDC',
      network: settings.CHAIN_NETWORK,
    },
    data_license: {
      type: 'per-source',
      description:
        "Upstream data keeps its own licence. An answer's attribution names it, and says whether it may be passed on.",
    },
  };
}
