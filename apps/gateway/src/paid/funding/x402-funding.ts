import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, type NoChargeReason, type ReplyOf, type RequestOf } from '@fairfeed/contracts';
import {
  claimAuthorization,
  dropAuthorization,
  settleAuthorization,
  SETTLEMENT_WAIT_MS,
  X402Payment,
  type X402Call,
} from '@fairfeed/contracts/payments';
import { Bus } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Breakers } from '../breakers/breakers';
import { Challenges, toBase64Json } from '../challenges';
import { OffersAndReceipts } from '../extensions/offer-receipt';
import { IdentifiedPayment } from '../extensions/payment-identifier';
import { LedgerLink } from '../ledger-link';
import { sha256, type PaidCall } from '../paid-call';
import { CAPTURE_GRACE_MS, Refusal, refusalOf, type Funds, type Payer } from './funds';

/** One try is short, so that a ledger replica that dies in the middle of a settlement holds nothing up. */
const TRY = { waitMs: 5000, timeoutMs: 15_000, pauseMs: 500 };

function decodePayment(header: string): { payment: X402Payment; identifier: string | null | undefined } {
  try {
    const sent: unknown = JSON.parse(Buffer.from(header, 'base64').toString());
    const identifier = IdentifiedPayment.parse(sent).extensions?.['payment-identifier']?.info.id;
    return { payment: X402Payment.parse(sent), identifier };
  } catch {
    const message =
      'The payment header is not base64 JSON of an x402 "exact" payment by EIP-3009, or its payment-identifier is malformed. Nothing was paid.';
    throw new ApiError('payment_required', message, { reason: 'invalid_payload' });
  }
}

/** Pays for a call with one signed authorization, which is settled only for a billable answer. */
@Injectable()
export class X402Funding {
  constructor(
    @Inject(Bus) private readonly bus: Bus,
    @Inject(LedgerLink) private readonly ledger: LedgerLink,
    @Inject(Breakers) private readonly breakers: Breakers,
    @Inject(Challenges) private readonly challenges: Challenges,
    @Inject(OffersAndReceipts) private readonly offers: OffersAndReceipts,
  ) {}

  async open(paidCall: PaidCall, header: string): Promise<Funds> {
    const { payment, identifier } = decodePayment(header);
    if (identifier && !paidCall.isBodyUnread) paidCall.idempotencyKey = sha256(identifier);
    const { id, call, requestHash, idempotencyKey } = paidCall;
    const endpoint = call.endpoint.path;
    const request = { id, payment, offer: this.challenges.offer(paidCall), endpoint, requestHash, idempotencyKey };

    let claim = await this.bus.request(claimAuthorization, request);
    if (claim.outcome === 'request_in_flight' && idempotencyKey) {
      await sleep(CAPTURE_GRACE_MS);
      claim = await this.bus.request(claimAuthorization, request);
    }
    const { accountId, balance, outcome } = claim;
    const payer = { accountId, balance, label: payment.payload.authorization.from.toLowerCase() };
    if (identifier && outcome === 'idempotency_key_reused') {
      const message = 'This payment-identifier belongs to another request. Use a new one for each request.';
      throw new Refusal(new ApiError(outcome, message, {}, { status: 409 }), payer);
    }
    if (outcome !== 'held' && outcome !== 'replay') throw refusalOf(claim, payer, paidCall);
    if (claim.txHash) await this.reportSettlement(paidCall, payment, claim.txHash, true);

    let isHeld = false;
    const release = async (reason: NoChargeReason | null): Promise<number> => {
      if (isHeld) return (await this.ledger.end({ kind: 'release', id, accountId, reason }))?.balance ?? balance;
      const [counted] = await Promise.all([
        reason && this.ledger.end({ kind: 'count', id, accountId, endpoint, reason }),
        // Unheard, the claim frees itself when its lease ends.
        this.bus.request(dropAuthorization, { id }).catch(() => {}),
      ]);
      return counted?.balance ?? balance;
    };

    // Only now: until the signature is verified, anybody could trip the breaker of any wallet.
    const trip = await this.breakers.count(accountId, requestHash);
    if (trip) throw new Refusal(trip, { ...payer, balance: await release('circuit_breaker') });

    const settle = async (): Promise<void> => {
      if (call.isAbandoned?.()) throw new ApiError('service_unavailable', 'The client has gone, so no money is moved.');
      try {
        await this.settle(paidCall, request, payer);
        isHeld = true;
      } catch (error) {
        // The hold may have been placed all the same, and would make a retry wait for its expiry.
        await this.ledger.end({ kind: 'release', id, accountId, reason: null });
        throw error;
      }
    };
    return { ...payer, isReplay: outcome === 'replay', settle, release };
  }

  private async settle(paidCall: PaidCall, request: X402Call, payer: Payer): Promise<void> {
    // A watch outlives its call, so its buyer needs a token to manage it.
    const wantsToken = paidCall.call.endpoint.owner === 'watch-dispatcher';
    const settled = await this.awaitSettlement(paidCall, { ...request, wantsToken, waitMs: TRY.waitMs });

    await this.reportSettlement(paidCall, request.payment, settled.txHash, settled.outcome === 'held');
    if (settled.token) paidCall.headers['x-payment-token'] = settled.token;
    if (settled.outcome !== 'held') throw refusalOf(settled, payer, paidCall);
  }

  /** A stock client takes a 503 for the end, and pays again for its next try. So the call waits as long as it can. */
  private async awaitSettlement(
    { call }: PaidCall,
    request: RequestOf<typeof settleAuthorization>,
  ): Promise<ReplyOf<typeof settleAuthorization>> {
    for (const deadline = performance.now() + SETTLEMENT_WAIT_MS; ; await sleep(TRY.pauseMs)) {
      try {
        return await this.bus.request(settleAuthorization, request, TRY.timeoutMs);
      } catch (error) {
        if (!(error instanceof ApiError) || error.status < 500) throw error;
        if (performance.now() < deadline && !call.isAbandoned?.()) continue;
        const message =
          'It is not known whether the payment settled, so do not pay again. Repeat this request with the same payment header.';
        throw error.code === 'chain_unavailable' ? error : new ApiError('service_unavailable', message);
      }
    }
  }

  private async reportSettlement(
    paidCall: PaidCall,
    payment: X402Payment,
    transaction: string,
    isServed: boolean,
  ): Promise<void> {
    const { network } = payment.x402Version === 2 ? payment.accepted : payment;
    const payer = payment.payload.authorization.from;
    const receipt =
      isServed && (await this.offers.receipt(this.challenges.shortUrl(paidCall.call), payer, transaction));
    const result = {
      success: true,
      transaction,
      network,
      payer,
      ...(receipt && { extensions: { 'offer-receipt': receipt } }),
    };
    paidCall.headers[payment.x402Version === 2 ? 'payment-response' : 'x-payment-response'] = toBase64Json(result);
  }
}
