import { z } from 'zod';
import { NETWORKS, type PayeeSettings } from './chain';
import { MICRO_USDC_PER_CREDIT } from './pricing';

/** How long a client's authorization must stay valid: a call's deadline, then its settlement. */
const AUTHORIZATION_SECONDS = 120;

/** How long a call waits for its settlement, as the standard's own client for facilitators does. */
export const SETTLEMENT_WAIT_MS = 90_000;

/** The terms of payment in x402 version 2. */
export const X402Requirements = z.object({
  scheme: z.literal('exact'),
  network: z.templateLiteral(['eip155:', z.int()]),
  amount: z.string(),
  asset: z.string(),
  payTo: z.string(),
  maxTimeoutSeconds: z.int(),
  extra: z.object({ name: z.string(), version: z.string() }),
});
export type X402Requirements = z.infer<typeof X402Requirements>;

/** What one authorization pays for. */
export const X402Offer = z.object({
  url: z.string(),
  description: z.string(),
  credits: z.int().positive(),
  /** The route's `bazaar` extension, from which a facilitator lists it. */
  bazaar: z.record(z.string(), z.unknown()).optional(),
});
export type X402Offer = z.infer<typeof X402Offer>;

export function x402Requirements(payee: PayeeSettings, credits: number): X402Requirements {
  const { chainId, usdc, usdcName } = NETWORKS[payee.CHAIN_NETWORK];
  return {
    scheme: 'exact',
    network: `eip155:${chainId}`,
    amount: String(credits * MICRO_USDC_PER_CREDIT),
    asset: usdc,
    payTo: payee.PAYMENT_WALLET,
    maxTimeoutSeconds: AUTHORIZATION_SECONDS,
    extra: { name: usdcName, version: '2' },
  };
}

/** The same terms in version 1, which names the network and the price differently. */
export function x402RequirementsV1(payee: PayeeSettings, offer: X402Offer): Record<string, unknown> {
  const { amount, ...shared } = x402Requirements(payee, offer.credits);
  return {
    ...shared,
    network: payee.CHAIN_NETWORK,
    maxAmountRequired: amount,
    resource: offer.url,
    description: offer.description,
    mimeType: 'application/json',
  };
}

const address = z.string().regex(/^0x[0-9a-fA-F]{40}$/);
const uint256 = z.string().regex(/^\d{1,78}$/);
const terms = { scheme: z.string().max(50), network: z.string().max(50) };

const payload = z.object({
  signature: z.string().regex(/^0x[0-9a-fA-F]+$/),
  authorization: z.object({
    from: address,
    to: address,
    value: uint256,
    validAfter: uint256,
    validBefore: uint256,
    nonce: z.string().regex(/^0x[0-9a-fA-F]{64}$/),
  }),
});

/** A client's payment: a signed EIP-3009 authorization, in the envelope of either version. */
export const X402Payment = z.discriminatedUnion('x402Version', [
  z.object({ x402Version: z.literal(1), ...terms, payload }),
  z.object({ x402Version: z.literal(2), accepted: z.object(terms), payload }),
]);
export type X402Payment = z.infer<typeof X402Payment>;
