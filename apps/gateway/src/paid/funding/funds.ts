import { ApiError, DAY_MS, type NoChargeReason } from '@fairfeed/contracts';
import type { StepResult } from '@fairfeed/contracts/payments';
import type { PaidCall } from '../paid-call';

/** A retry can overtake the capture of the reply that it missed, so it is asked again after this. */
export const CAPTURE_GRACE_MS = 100;

export interface Payer {
  accountId: string;
  /** How a receipt names the payer: a shortened token, or a wallet. */
  label: string;
  /** What the account can spend, with this call's price already taken if it is held. */
  balance: number;
}

/** The means to pay for one call, set aside before any work. */
export interface Funds extends Payer {
  /** The call was charged under the same `Idempotency-Key`, so nothing is set aside. */
  isReplay: boolean;
  /** For funds that are only promised: collects them into a hold, once the answer is billable and signed. */
  settle?(): Promise<void>;
  /** Gives back what was set aside, and resolves to the balance. Never rejects. */
  release(reason: NoChargeReason | null): Promise<number>;
}

/** A call refused after its payer became known, so that the reply can carry a balance. */
export class Refusal extends Error {
  constructor(
    readonly error: ApiError,
    readonly payer: Payer,
    /** With `already_charged`: the receipt of that charge. */
    readonly earlierReceipt: string | null = null,
  ) {
    super(error.message);
  }
}

export function invalidToken(status: number = 402): ApiError {
  const message =
    "The token is malformed, unknown, expired or revoked. The paying wallet's signature gets a new one: POST /api/payment/recover.";
  return new ApiError('invalid_token', message, {}, { status });
}

export function routeNotAllowed(path: string): ApiError {
  return new ApiError('route_not_allowed', `This child token may not call ${path}. Its parent can make another.`);
}

/** What to throw when the ledger would not hold a call's price. */
export function refusalOf(
  { outcome, balance, receipt, childLimit }: StepResult,
  payer: Payer,
  { access, call }: PaidCall,
): Error {
  const refuse = (...error: ConstructorParameters<typeof ApiError>): Refusal =>
    new Refusal(new ApiError(...error), { ...payer, balance }, receipt);

  if (childLimit === 'routes') return new Refusal(routeNotAllowed(call.endpoint.path), { ...payer, balance });
  if (childLimit === 'budget') {
    const message = `This call costs ${access.credits}, which would pass this child token's budget. Its parent can make another.`;
    return refuse('budget_exceeded', message, { balance, required: access.credits });
  }
  switch (outcome) {
    case 'invalid_token':
      return invalidToken();
    case 'insufficient_credits': {
      const message = `This call costs ${access.credits} and the balance is ${balance}. Send this token to POST /api/payment/buy-credits to top up.`;
      return refuse(outcome, message, { balance, required: access.credits });
    }
    case 'daily_cap_exceeded': {
      const message =
        "This call would pass the account's daily cap. Wait for 00:00 UTC, or change it at /api/payment/spend-cap.";
      return refuse(outcome, message, {}, { retryAfterSeconds: Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000) });
    }
    case 'request_in_flight':
    case 'replay': {
      const message = 'A call with this Idempotency-Key or payment is still running. Repeat it shortly.';
      return refuse('request_in_flight', message, {}, { retryAfterSeconds: 1 });
    }
    case 'already_charged':
      return refuse(outcome, 'This call was answered and charged earlier. Its receipt is attached.');
    case 'idempotency_key_reused':
      return refuse(outcome, 'This Idempotency-Key belongs to another request. Use a new key for each request.');
    case 'expired':
      return new ApiError(
        'service_unavailable',
        'The call was paid for but ran out of time. Repeat it with the same payment header.',
      );
    default:
      return new Error(`The ledger answered a hold with "${outcome}".`);
  }
}
