import { SignedFields } from '@fairfeed/receipts';
import { z } from 'zod';
import { defineMessage } from '../core/message';
import { MAX_BATCH } from '../payments/call-messages';

/** Many receipts in one message; a signature for each, in order. */
export const signReceipts = defineMessage({
  subject: 'signer.sign',
  callers: ['gateway'],
  request: z.array(SignedFields).max(MAX_BATCH),
  reply: z.object({ keyId: z.string(), signatures: z.array(z.string()) }),
});

const ofResource = { version: z.literal(1), resourceUrl: z.string(), network: z.string() };

/** The payload of an offer or of a receipt, in x402's `offer-receipt` extension. */
export const X402Statement = z.union([
  z.object({
    ...ofResource,
    scheme: z.string(),
    asset: z.string(),
    payTo: z.string(),
    amount: z.string(),
    validUntil: z.int(),
  }),
  z.object({ ...ofResource, payer: z.string(), issuedAt: z.int(), transaction: z.string() }),
]);
export type X402Statement = z.infer<typeof X402Statement>;

export const signX402 = defineMessage({
  subject: 'signer.sign-x402',
  callers: ['gateway'],
  request: z.object({ did: z.string(), statement: X402Statement }),
  reply: z.object({ jws: z.string() }),
  timeoutMs: 2000,
});
