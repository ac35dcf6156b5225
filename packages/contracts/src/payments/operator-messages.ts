import { z } from 'zod';
import { integer, text } from '../core/input';
import { defineMessage } from '../core/message';
import { TxHash, WalletAddress } from './chain';

/** Adds credits to an account named by its id or a token's hash, or else opens one. */
export const grantCredits = defineMessage({
  subject: 'ledger.grant',
  callers: ['operator'],
  request: z.object({
    credits: integer({ min: 1, max: 1_000_000_000 }),
    reason: text(500),
    operator: text(200),
    accountId: z.guid().optional(),
    tokenHash: z.string().optional(),
    /** The owner of a new account, who can then recover it and top it up. */
    wallet: WalletAddress.optional(),
  }),
  reply: z.object({ accountId: z.string(), balance: z.number(), token: z.string().nullable() }),
});

/** Claims a transfer whose sender cannot sign, such as an exchange, for an account named as in a grant. */
export const creditTransfer = defineMessage({
  subject: 'ledger.credit-transfer',
  callers: ['operator'],
  request: grantCredits.request.omit({ credits: true }).extend({
    txHash: TxHash,
    /** Needed only if several wallets paid us in the transaction. */
    payer: WalletAddress.optional(),
  }),
  reply: grantCredits.reply.extend({ credits: z.number(), payer: z.string() }),
  timeoutMs: 30_000,
});
