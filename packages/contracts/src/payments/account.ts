import { z } from 'zod';
import { defineEndpoint } from '../core/endpoint';
import { integer, limit } from '../core/input';

const ofAccount = { owner: 'payments-ledger', access: { kind: 'token' } } as const;

export const accountBalance = defineEndpoint({
  ...ofAccount,
  path: '/api/payment/balance',
  summary: 'The credits that this token can spend.',
  response: z.object({
    balance: z.int(),
    credits_remaining: z.int(),
    created: z.string(),
    last_used: z.string().nullable(),
    total_purchased: z.int().describe('Without trial, bonus and granted credits.'),
    trial_credits: z.int().describe('The part of the balance that expires.'),
    trial_expires_at: z.string().nullable(),
  }),
});

export const accountUsage = defineEndpoint({
  ...ofAccount,
  path: '/api/payment/usage',
  summary:
    'What this account has been charged for, in total, by endpoint and most recently. A child token sees its own calls.',
  query: z.object({ limit: limit(100, 1000).describe('How many recent charges to list.') }),
  response: z.object({
    token_balance: z.int(),
    total_calls: z.int().describe('Charged calls.'),
    total_credits_spent: z.int(),
    no_charge_calls: z.int(),
    by_endpoint: z.record(z.string(), z.object({ calls: z.int(), credits: z.int() })),
    recent: z.array(
      z.object({
        endpoint: z.string(),
        credits: z.int(),
        at: z.string(),
        receipt_id: z.string(),
        token_id: z.string().nullable().describe('The child token that made the call; null for the account’s own.'),
        token_label: z.string().nullable(),
      }),
    ),
  }),
});

export const purchaseHistory = defineEndpoint({
  ...ofAccount,
  path: '/api/payment/history',
  summary: "This account's purchases, newest first.",
  query: z.object({ limit: limit(100, 1000) }),
  response: z.object({
    current_balance: z.int(),
    total_purchased_usd: z.number(),
    purchases: z.array(
      z.object({
        tx_hash: z.string(),
        amount_usd: z.number(),
        credits_added: z.int(),
        block_number: z.int(),
        confirmed_at: z.string(),
        status: z.string().describe('`included`, `safe`, or `reversed` if the chain dropped the transfer.'),
      }),
    ),
  }),
});

const SpendCap = z.object({
  daily_cap: z.int().nullable(),
  daily_spent: z.int(),
  remaining: z.int().nullable(),
  reset_at: z.string(),
});

export const readSpendCap = defineEndpoint({
  ...ofAccount,
  path: '/api/payment/spend-cap',
  summary: "This account's cap on credits per UTC day, and what is left of it.",
  response: SpendCap,
});

export const setSpendCap = defineEndpoint({
  ...ofAccount,
  method: 'POST',
  path: '/api/payment/spend-cap',
  summary: 'Cap the credits that this account may spend per UTC day. Null removes the cap, and 0 stops all spending.',
  notes: [
    "Calls in progress count towards the cap. Whoever holds the account's token can lift it, so give an agent a " +
      'child token instead.',
  ],
  body: z.object({ daily_cap: integer({ max: 1_000_000_000 }).nullable() }),
  response: SpendCap,
  example: () => ({ body: { daily_cap: 100_000 } }),
});

export const revokeTokens = defineEndpoint({
  ...ofAccount,
  method: 'POST',
  path: '/api/payment/revoke',
  summary:
    "Revoke every token of this account. Its credits stay, and the wallet's signature recovers them. A child token ends only itself.",
  response: z.object({ revoked: z.literal(true), balance: z.int(), how_to_recover: z.string() }),
});
