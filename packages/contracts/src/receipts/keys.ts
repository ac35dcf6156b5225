import { PublicKey, RECEIPT_FAULTS } from '@fairfeed/receipts';
import { z } from 'zod';
import { defineEndpoint, free, MAX_BODY_BYTES } from '../core/endpoint';
import { integer, text } from '../core/input';
import { defineMessage } from '../core/message';

export const receiptKeys = defineEndpoint({
  path: '/.well-known/jwks.json',
  summary: 'Every public key that has ever signed a receipt, newest first.',
  owner: 'receipts-signer',
  access: free,
  response: z.object({ keys: z.array(PublicKey) }),
});

export const currentReceiptKey = defineEndpoint({
  path: '/.well-known/service-receipt-key.json',
  summary: 'The public key that signs receipts now.',
  owner: 'receipts-signer',
  access: free,
  response: PublicKey,
});

export const didDocument = defineEndpoint({
  path: '/.well-known/did.json',
  summary: "The receipt keys as this host's did:web document, for checking x402's signed offers and receipts.",
  owner: 'gateway',
  access: free,
  response: z.object({
    '@context': z.array(z.string()),
    id: z.string(),
    verificationMethod: z.array(
      z.object({ id: z.string(), type: z.literal('JsonWebKey2020'), controller: z.string(), publicKeyJwk: PublicKey }),
    ),
    assertionMethod: z.array(z.string()),
  }),
});

// Not rebuilt by the parser: the hash is of the object exactly as it was sent.
const SentObject = z
  .unknown()
  .refine((value) => typeof value === 'object' && value !== null && !Array.isArray(value), 'Give a JSON object.')
  .meta({ type: 'object' }) as z.ZodType<Record<string, unknown>>;

export const checkReceipt = defineEndpoint({
  method: 'POST',
  path: '/api/receipt/verify',
  summary:
    'Check that a signature covers all that you send: a whole answer as you received it, or { receipt, response }.',
  notes: [
    'The body may be up to 48 MB. It is valid only if the signature covers all that is shown.',
    'The `error` is `malformed_receipt`, `unknown_key` or `signature_mismatch` for a receipt that this service ' +
      'did not sign. It is `response_hash_mismatch` or `request_hash_mismatch` for the receipt of another answer or ' +
      'request.',
    'It is `billing_mismatch` if `billing` is not exactly what the receipt says, `unknown_field` if the receipt ' +
      'has a field beyond its 18, and `duplicate_key` if the JSON has a key twice. It is `key_revoked` if the key ' +
      'is revoked, and no proof places the receipt in the part of the log that is still trusted.',
  ],
  owner: 'receipts-signer',
  access: free,
  // The largest answer that the services can carry, less the room that a request needs around it.
  maxBodyBytes: 48 * 1024 * 1024 - MAX_BODY_BYTES,
  body: z.looseObject({ receipt: SentObject, response: SentObject.nullish() }),
  response: z.object({ valid: z.boolean(), key_id: z.string().nullable(), error: z.enum(RECEIPT_FAULTS).optional() }),
  example: () => ({ body: { receipt: { v: 2, id: `rcpt_${'0'.repeat(32)}` } } }),
});

/** Revokes a key that no longer signs. A later revocation can only lower the size. */
export const revokeReceiptKey = defineMessage({
  subject: 'signer.revoke-key',
  callers: ['operator'],
  request: z.object({
    kid: text(100),
    fromTreeSize: integer({ max: Number.MAX_SAFE_INTEGER }),
    reason: text(500),
    operator: text(200),
  }),
  reply: z.object({ fromTreeSize: z.number() }),
});
