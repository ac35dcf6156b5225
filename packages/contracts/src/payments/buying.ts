import { z } from 'zod';
import { defineEndpoint, free } from '../core/endpoint';
import { decimal, text } from '../core/input';
import { TxHash, WalletAddress, WalletSignature } from './chain';
import { MAX_PURCHASE_USD, MIN_PURCHASE_USD } from './pricing';
import { walletRequestMessage, type WalletRequest } from './signed-messages';

const EXAMPLE_WALLET = `0x${'1'.repeat(40)}`;

export const buyCredits = defineEndpoint({
  method: 'POST',
  path: '/api/payment/buy-credits',
  summary: 'Get a 30-minute quote, bound to the wallet that will pay. With a bearer token it tops up that account.',
  owner: 'payments-ledger',
  access: { kind: 'free', perMinute: 30 },
  body: z.object({
    amount_usd: decimal({ min: MIN_PURCHASE_USD, max: MAX_PURCHASE_USD }).refine(
      (usd) => Number(usd.toFixed(6)) === usd,
      'Give at most six decimals.',
    ),
    sender_wallet: WalletAddress,
  }),
  response: z.object({
    wallet: z.string(),
    sender_wallet: z.string(),
    memo: z.string(),
    amount_usd: z.number(),
    credits: z.int(),
    currency: z.literal('USDC'),
    network: z.string(),
    expires_at: z.string(),
    ttl_seconds: z.int(),
  }),
  example: () => ({ body: { amount_usd: 1, sender_wallet: EXAMPLE_WALLET } }),
});

export const Confirmation = z.object({
  tx_hash: TxHash,
  nonce: text(100).toLowerCase().describe("The quote's memo."),
  signature: WalletSignature.nullish().describe('Wallet proof: the paying wallet’s signature over the memo and hash.'),
  message: z
    .string()
    .max(2000)
    .nullish()
    .describe('What was signed, if it is a Sign-In with Ethereum message of your own.'),
});
export type Confirmation = z.infer<typeof Confirmation>;

export const confirmPayment = defineEndpoint({
  method: 'POST',
  path: '/api/payment/confirm',
  summary: 'Turn a USDC transfer and its quote into credits and a token.',
  notes: [
    'What arrives is what counts, whatever the quote was for. With an `Idempotency-Key`, a repeat returns the ' +
      'same figures and another token. A confirm waits a few seconds for its transfer, because Base shows a receipt ' +
      'shortly before its block is sealed.',
    'The answer is `wallet_proof_required`, and nothing is used up, when the transfer was made before the quote ' +
      'or after its 30 minutes. It is the same when the transfer settles an x402 payment, or when the operator ' +
      'requires proof of everybody.',
    "Proof is also needed when somebody else's unused quote for the wallet precedes the transfer, and had not " +
      'been expired for 24 hours by then. Quotes that share a bearer token or an `Idempotency-Key` count as one ' +
      "holder's. So do quotes with no key that share a client address.",
    "For proof, sign the refusal's `message_to_sign` or its `sign_in_message`. You may also write your own " +
      'EIP-4361 message, and send it as `message`. Its nonce is the memo without `svc-`, and its request id is the ' +
      "transaction's hash.",
  ],
  owner: 'payments-ledger',
  access: free,
  body: Confirmation,
  response: z.object({
    token: z.string(),
    credits: z.int().describe('What this payment added, bonus included.'),
    balance: z.int(),
    tx_amount_usd: z.number(),
    quoted_amount_usd: z.number(),
    rate: z.string(),
    welcome_bonus_credits: z.int().optional(),
    is_first_payment: z.literal(true).optional(),
  }),
  example: () => ({ body: { tx_hash: `0x${'2'.repeat(64)}`, nonce: `svc-${'3'.repeat(32)}` } }),
});

export const SignedMessage = z.object({ message: z.string().min(1).max(2000), signature: WalletSignature });
export type SignedMessage = z.infer<typeof SignedMessage>;

function exampleOf(request: WalletRequest, now: Date): { body: SignedMessage } {
  const fields = { wallet: EXAMPLE_WALLET, timestamp: now.toISOString(), nonce: '0123456789abcdef' };
  return { body: { message: walletRequestMessage(request, 'Fairfeed', fields), signature: `0x${'4'.repeat(130)}` } };
}

export const trialCredits = defineEndpoint({
  method: 'POST',
  path: '/api/payment/trial-credits',
  summary: 'Get 25 credits for 30 days by signing a message. Once per wallet.',
  notes: [
    "The message's timestamp may be 10 minutes old or 60 seconds ahead. Within that time, the same message " +
      'returns another token. A trial can be topped up, even after it ends, and its credits are spent first.',
  ],
  owner: 'payments-ledger',
  access: free,
  body: SignedMessage,
  response: z.object({
    token: z.string(),
    credits: z.int(),
    expires_at: z.string(),
    wallet: z.string(),
    how_to_use: z.string(),
  }),
  example: (now) => exampleOf('trial', now),
});

export const recoverCredits = defineEndpoint({
  method: 'POST',
  path: '/api/payment/recover',
  summary: "Get a fresh token for each of a wallet's accounts by signing a message. Their old tokens stop working.",
  notes: ['The richest account stands first. Each message works once.'],
  owner: 'payments-ledger',
  access: free,
  body: SignedMessage,
  response: z.object({ wallet: z.string(), accounts: z.array(z.object({ token: z.string(), balance: z.int() })) }),
  example: (now) => exampleOf('recover', now),
});
