// What the gateway asks of the ledger in the course of a paid call.
import { z } from 'zod';
import { NoChargeReason } from '../core/errors';
import { defineMessage } from '../core/message';
import { Confirmation, SignedMessage } from './buying';
import { X402Offer, X402Payment } from './x402';

export const MAX_BATCH = 256;
export const TOKEN_PREFIX = 'svc_live_';

/** A call's id is also its hold's and, without the dashes, its receipt's. */
const call = { id: z.string(), accountId: z.string() };

export function receiptIdOf(callId: string): string {
  return `rcpt_${callId.replaceAll('-', '')}`;
}

export const HoldStep = z.object({
  kind: z.literal('hold'),
  ...call,
  /** Absent when the account's wallet has signed for the call. */
  tokenHash: z.string().optional(),
  endpoint: z.string(),
  credits: z.int().positive(),
  idempotencyKey: z.string().optional(),
  requestHash: z.string().optional(),
});
export type HoldStep = z.infer<typeof HoldStep>;

export const EndingStep = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('capture'), ...call, receipt: z.string() }),
  /** The reason is null when no reply went out. */
  z.object({ kind: z.literal('release'), ...call, reason: NoChargeReason.nullable() }),
  /** Notes a free call that had no hold. */
  z.object({ kind: z.literal('count'), ...call, endpoint: z.string(), reason: NoChargeReason }),
]);
export type EndingStep = z.infer<typeof EndingStep>;

export type CallStep = HoldStep | EndingStep;

export const HoldRefusal = z.enum([
  'invalid_token',
  'insufficient_credits',
  'daily_cap_exceeded',
  'request_in_flight',
  'already_charged',
  'idempotency_key_reused',
]);
export type HoldRefusal = z.infer<typeof HoldRefusal>;

export const StepResult = z.object({
  /** For a hold: held, replay or a refusal. For an ending: the hold's state, or `unheld`. */
  outcome: z.enum(['held', 'replay', ...HoldRefusal.options, 'captured', 'released', 'expired', 'unheld']),
  /** What the account can spend after the step. Not read for a capture. */
  balance: z.number(),
  /** With `already_charged`: the earlier call's receipt. */
  receipt: z.string().nullish(),
  /** With `daily_cap_exceeded`: it was this limit of a child token, and not the account's cap. */
  childLimit: z.enum(['budget', 'routes']).nullish(),
});
export type StepResult = z.infer<typeof StepResult>;

/** Many calls' steps in one message, answered in order once they are durable. */
export const commitCalls = defineMessage({
  subject: 'ledger.commit',
  callers: ['gateway'],
  request: z.array(z.discriminatedUnion('kind', [HoldStep, EndingStep])).max(MAX_BATCH),
  reply: z.array(StepResult),
});

export const Identity = z.object({
  accountId: z.string(),
  /** What this token can spend. */
  balance: z.number(),
  /** For a child token. With no routes, it may call any. */
  child: z.object({ id: z.string(), routes: z.array(z.string()) }).optional(),
});
export type Identity = z.infer<typeof Identity>;

/** The account behind each token hash, or null. */
export const identifyTokens = defineMessage({
  subject: 'ledger.identify',
  callers: ['gateway'],
  request: z.array(z.string()).max(MAX_BATCH),
  reply: z.array(Identity.nullable()),
});

/** The account from which a wallet that has signed in pays for one call. Spends the message's nonce. */
export const signInForCall = defineMessage({
  subject: 'ledger.sign-in',
  callers: ['gateway'],
  request: SignedMessage.extend({ url: z.string(), credits: z.int(), idempotencyKey: z.string().optional() }),
  reply: z.object({ wallet: z.string(), accountId: z.string().nullable(), balance: z.number() }),
  timeoutMs: 15_000,
});

/** Confirms the transfer named by `X-Payment-Tx`, or continues on the account that it already bought. */
export const confirmInCall = defineMessage({
  subject: 'ledger.confirm-in-call',
  callers: ['gateway'],
  request: Confirmation,
  reply: z.object({ token: z.string() }),
  timeoutMs: 15_000,
});

const X402Call = z.object({
  id: z.string(),
  payment: X402Payment,
  offer: X402Offer,
  endpoint: z.string(),
  requestHash: z.string(),
  idempotencyKey: z.string().optional(),
});
export type X402Call = z.infer<typeof X402Call>;

/** Verifies an authorization and reserves it for one call. `held` means reserved; no money has moved. */
export const claimAuthorization = defineMessage({
  subject: 'ledger.x402.claim',
  callers: ['gateway'],
  request: X402Call,
  reply: StepResult.extend({
    accountId: z.string(),
    /** With `replay`, if this same authorization paid for the first call: its settlement. */
    txHash: z.string().optional(),
  }),
  timeoutMs: 15_000,
});

/**
 * Settles a claimed authorization, buys the call's credits with it and holds them.
 * It watches the chain for `waitMs`, and may be repeated, to any replica, for as long as the buyer waits.
 */
export const settleAuthorization = defineMessage({
  subject: 'ledger.x402.settle',
  callers: ['gateway'],
  request: X402Call.extend({ wantsToken: z.boolean(), waitMs: z.int().max(15_000).optional() }),
  reply: StepResult.extend({ txHash: z.string(), token: z.string().nullable() }),
  timeoutMs: 20_000,
});

/** Frees the authorization of a call that will not be charged. */
export const dropAuthorization = defineMessage({
  subject: 'ledger.x402.drop',
  callers: ['gateway'],
  request: z.object({ id: z.string() }),
  reply: z.object({}),
});
