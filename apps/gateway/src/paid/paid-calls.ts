import {
  ApiError,
  type Answer,
  type Billing,
  type Caller,
  type ErrorCode,
  type NoChargeReason,
  type PaidAccess,
} from '@fairfeed/contracts';
import { receiptIdOf } from '@fairfeed/contracts/payments';
import { Receipt } from '@fairfeed/receipts';
import { Bus, failureAnswer, log, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import type { Call, Reply } from '../http/call';
import { answerReply, errorReply, withMembers } from '../http/reply';
import { PriceCeiling } from '../offer/price-ceiling';
import type { GatewaySettings } from '../settings';
import { Challenges } from './challenges';
import { Funding } from './funding/funding';
import { Refusal, type Funds, type Payer } from './funding/funds';
import { LedgerLink } from './ledger-link';
import { PaidAnswers } from './paid-answers';
import { toPaidCall, type PaidCall } from './paid-call';
import { Receipts } from './receipts';

const billedCalls = new Counter({
  name: 'fairfeed_paid_calls_total',
  help: 'Paid calls by outcome: `charged`, the reason for no charge, `refused`, `undelivered` or `shed`.',
  labelNames: ['outcome'],
});

/** Overlap shortens a call that is nearly alone. Among many it would only split up their batches. */
const MOST_CALLS_TO_OVERLAP = 8;

const SHED = { outcome: 'shed' };
const OVERLOADED = new ApiError('service_unavailable', 'The service is overloaded. Nothing was charged; try again.');
const [SHED_START, SHED_END] = JSON.stringify(OVERLOADED.toBody('?')).split('?');

/** What is known of a call before its body is read. */
export interface Reservation {
  accountId?: string;
  refusal?: Reply;
  /** For any later refusal, such as a token that the call has bought. */
  headers?: Record<string, string>;
  /** Safe to repeat. */
  release?(): Promise<unknown>;
}

/** Refusals that speak of an earlier call, which only the body can tell this one from. */
const ABOUT_AN_EARLIER_CALL: readonly ErrorCode[] = ['idempotency_key_reused', 'tx_already_claimed'];

const errorOf = (thrown: unknown): ApiError => (thrown instanceof Refusal ? thrown.error : ApiError.from(thrown));

/**
 * The one way that a paid route is answered:
 *
 *     breakers -> hold -> answer -> sign -> reply -> capture
 *                            '-> not billable: release, then reply with a receipt for 0
 *
 * Nothing is charged unless the capture is sent, so a failure at any point falls in the buyer's favour.
 */
@Injectable()
export class PaidCalls {
  private running = 0;

  constructor(
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(Bus) private readonly bus: Bus,
    @Inject(Funding) private readonly funding: Funding,
    @Inject(PaidAnswers) private readonly answers: PaidAnswers,
    @Inject(Receipts) private readonly receipts: Receipts,
    @Inject(LedgerLink) private readonly ledger: LedgerLink,
    @Inject(Challenges) private readonly challenges: Challenges,
    @Inject(PriceCeiling) private readonly ceiling: PriceCeiling,
  ) {}

  /** The refusal for a call that cannot be taken on now. This one bound is also the bound of every queue behind it. */
  shed(requestId: string): Reply | null {
    if (this.running + this.ledger.backlog < this.settings.PAID_CALLS_IN_FLIGHT) return null;
    billedCalls.inc(SHED);
    return {
      status: 503,
      headers: { 'retry-after': '1', 'cache-control': 'no-store' },
      body: Buffer.from(`${SHED_START}${requestId}${SHED_END}`),
    };
  }

  async handle(call: Call, access: PaidAccess): Promise<Reply> {
    const refusal = this.shed(call.requestId);
    if (refusal) return refusal;
    const paidCall = toPaidCall(call, access);
    this.running++;
    try {
      if (this.running <= MOST_CALLS_TO_OVERLAP) paidCall.trustedAccount = this.funding.likelyPayer(paidCall);
      const answerFor = this.answers.prepare(call, paidCall.trustedAccount);
      return await this.serve(paidCall, await this.fund(paidCall), answerFor);
    } catch (error) {
      return await this.refuse(paidCall, error);
    } finally {
      this.running--;
    }
  }

  /** Holds a call's price before its large body is read. Never rejects. */
  async reserve(call: Call, access: PaidAccess): Promise<Reservation> {
    const asked = toPaidCall(call, access);
    const paidCall = { ...asked, requestHash: asked.id, isBodyUnread: true };
    try {
      // Without its key at first, which a retry of this call must not find taken by another request.
      const funds = await this.fund({ ...paidCall, idempotencyKey: undefined }).catch((thrown: unknown) => {
        if (!paidCall.idempotencyKey || !(thrown instanceof Refusal)) throw thrown;
        return this.fund(paidCall);
      });
      let released: Promise<unknown> | undefined;
      return {
        accountId: funds.accountId,
        headers: paidCall.headers,
        release: () => (released ??= funds.release(null)),
      };
    } catch (thrown) {
      const accountId = thrown instanceof Refusal ? thrown.payer.accountId : undefined;
      if (ABOUT_AN_EARLIER_CALL.includes(errorOf(thrown).code)) return { accountId };
      return { accountId, refusal: await this.refuse(paidCall, thrown) };
    }
  }

  private async fund(paidCall: PaidCall): Promise<Funds> {
    if (!this.ceiling.isKnown) await this.ceiling.advertise();
    const credits = this.ceiling.creditsFor(paidCall.call.endpoint.id, paidCall.listedCredits);
    if (credits !== paidCall.access.credits) paidCall.access = { ...paidCall.access, credits };
    return this.funding.open(paidCall);
  }

  private async serve(
    paidCall: PaidCall,
    funds: Funds,
    answerFor: (caller: Caller) => Promise<Answer>,
  ): Promise<Reply> {
    const { call, id, access, idempotencyKey } = paidCall;
    const { accountId } = funds;
    const answer = await answerFor({ address: call.address, accountId, idempotencyKey });
    const reason = answer.noCharge ?? (funds.isReplay ? 'replay' : null);
    if (reason) return this.replyFree(paidCall, answer, await this.giveBack(call, funds, reason), reason);

    const billing = { credits_charged: access.credits, credits_remaining: funds.balance };
    let receipt: string | null = null;
    try {
      receipt = await this.receipts.sign(paidCall, funds.label, answer, billing);
      await funds.settle?.();
    } catch (thrown) {
      const error = thrown instanceof Refusal ? thrown.error : thrown;
      const reason = ApiError.from(error).status >= 500 ? '5xx' : null;
      const payer = await this.giveBack(call, funds, reason);
      if (receipt) throw new Refusal(ApiError.from(error), payer);
      billedCalls.inc({ outcome: '5xx' });
      return billedReply(paidCall, failureAnswer(error, call.requestId), noCharge(payer, '5xx'), null);
    }

    const reply = billedReply(paidCall, answer, billing, receipt);
    reply.isCharged = true;
    reply.onSent = (delivered) => {
      billedCalls.inc({ outcome: delivered ? 'charged' : 'undelivered' });
      void (delivered
        ? this.ledger.end({ kind: 'capture', id, accountId, receipt })
        : this.giveBack(call, funds, null));
    };
    return reply;
  }

  private async refuse(paidCall: PaidCall, thrown: unknown): Promise<Reply> {
    const { requestId } = paidCall.call;
    let error = thrown instanceof Refusal ? thrown.error : thrown;
    if (error instanceof ApiError && error.status === 402) error = await this.challenges.attach(paidCall, error);
    if (!(thrown instanceof Refusal)) return errorReply(error, requestId, paidCall.headers);

    const answer = failureAnswer(error, requestId);
    const { payer, earlierReceipt } = thrown;
    const reason = thrown.error.noCharge ?? undefined;
    // A call that a limit refused is not signed, so that a flood costs the signer nothing.
    const isSigned = answer.status !== 429 && !earlierReceipt && !paidCall.isBodyUnread;
    if (isSigned) return this.replyFree(paidCall, answer, payer, reason);
    billedCalls.inc({ outcome: reason ?? 'refused' });
    const reply = billedReply(paidCall, answer, noCharge(payer, reason), earlierReceipt);
    if (earlierReceipt) reply.headers['x-service-receipt-id'] = Receipt.parse(JSON.parse(earlierReceipt)).id;
    return reply;
  }

  /** A free reply goes out even when it cannot be signed. */
  private async replyFree(
    paidCall: PaidCall,
    answer: Answer,
    payer: Payer,
    reason: Billing['no_charge_reason'],
  ): Promise<Reply> {
    billedCalls.inc({ outcome: reason ?? 'refused' });
    const billing = noCharge(payer, reason);
    const receipt = await this.receipts.sign(paidCall, payer.label, answer, billing).catch(() => null);
    return billedReply(paidCall, answer, billing, receipt);
  }

  /** Ends a call uncharged: undoes what it did, such as registering a watch, and frees its funds. Never rejects. */
  private async giveBack({ endpoint, requestId }: Call, funds: Funds, reason: NoChargeReason | null): Promise<Payer> {
    if (endpoint.undo && !funds.isReplay) {
      await this.bus
        .request(endpoint.undo, { accountId: funds.accountId, requestId })
        .catch((err: unknown) => log.warn({ err }, 'An uncharged call could not be undone'));
    }
    return { ...funds, balance: await funds.release(reason) };
  }
}

function noCharge({ balance }: Payer, reason: Billing['no_charge_reason']): Billing {
  return { credits_charged: 0, credits_remaining: balance, no_charge_reason: reason };
}

/** Splices `billing` and `receipt` onto the owner's bytes, which are never parsed here. */
function billedReply(paidCall: PaidCall, answer: Answer, billing: Billing, receipt: string | null): Reply {
  const { headers } = paidCall;
  headers['x-payment-token-balance'] = String(billing.credits_remaining);
  if (receipt) headers['x-service-receipt-id'] = receiptIdOf(paidCall.id);

  const members = `"billing":${JSON.stringify(billing)}${receipt ? `,"receipt":${receipt}` : ''}`;
  return withMembers(answerReply(answer, headers), members);
}
