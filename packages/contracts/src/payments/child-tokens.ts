import { z } from 'zod';
import { defineEndpoint } from '../core/endpoint';
import { integer, text } from '../core/input';

export const MAX_LIVE_CHILDREN = 1000;

const ofParent = { owner: 'payments-ledger', access: { kind: 'token' }, path: '/api/payment/tokens' } as const;

const ChildToken = z.object({
  id: z.string(),
  label: z.string(),
  budget: z.int(),
  spent: z.int().describe('Calls in progress included.'),
  remaining: z.int(),
  routes: z.array(z.string()).nullable(),
  created_at: z.string(),
  expires_at: z.string().nullable(),
  state: z.enum(['active', 'expired', 'ended']),
});
export type ChildToken = z.infer<typeof ChildToken>;

const Expiry = z
  .string()
  .trim()
  .toUpperCase()
  .overwrite((typed) => typed.replace(' ', 'T'))
  .refine(
    (typed) => z.union([z.iso.datetime({ offset: true }), z.iso.date()]).safeParse(typed).success,
    'Give a day, or a time with its zone: 2027-03-31 or 2027-03-31T18:00:00Z.',
  );

export const createChildToken = defineEndpoint({
  ...ofParent,
  method: 'POST',
  summary: "Make a child token, which spends this account's credits up to a budget that it cannot lift.",
  notes: [
    'An account can have 1,000 active children. In `routes`, a final `*` stands for all the paths that start so ' +
      'today.',
    "A child's balance is the lesser of the account's balance and what is left of its budget. Its usage, its " +
      "`Idempotency-Key`s and its count of identical calls are its own. The account's cap and its calls a minute " +
      'cover all its tokens together.',
    'A child cannot make, list or end other tokens, change the cap, top up, or read purchases.',
  ],
  // A misspelt limit must not make a token without it.
  body: z.strictObject({
    label: text(100).describe('Whom it is for.'),
    budget: integer({ min: 1, max: 1_000_000_000 }).describe('The most credits that it may ever spend.'),
    expires_at: Expiry.nullish().describe('When it stops working. A day alone means the start of that UTC day.'),
    routes: z
      .array(text(200))
      .min(1)
      .max(500)
      .nullish()
      .describe('The only routes that it may call, by path. A final * stands for every route that now starts so.'),
  }),
  response: ChildToken.extend({ token: z.string().describe('Shown only now.') }),
  example: () => ({ body: { label: 'release-bot', budget: 50 } }),
});

export const listChildTokens = defineEndpoint({
  ...ofParent,
  summary: "This account's child tokens and what each has spent: the active ones, then the newest 1,000 others.",
  response: z.object({ tokens: z.array(ChildToken) }),
});

export const endChildToken = defineEndpoint({
  ...ofParent,
  method: 'DELETE',
  path: '/api/payment/tokens/{id}',
  summary: 'End a child token.',
  query: z.object({ id: text(100).toLowerCase() }),
  response: ChildToken,
  example: () => ({ query: { id: '00000000-0000-4000-8000-000000000000' } }),
});
