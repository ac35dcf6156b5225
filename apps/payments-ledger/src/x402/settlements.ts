import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, type ReplyOf, type RequestOf } from '@fairfeed/contracts';
import type { Hex, settleAuthorization, X402Call } from '@fairfeed/contracts/payments';
import { Database, type Prisma } from '@fairfeed/database';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { mintToken } from '../accounts/tokens';
import { Books, lockAccount, type Booking } from '../books/books';
import { Clock, secondsAfter } from '../books/clock';
import { Holds } from '../calls/holds';
import { Chain, type Block, type MinedTransaction } from '../chain/chain';
import { authorizationKey } from '../chain/transfers';
import { bookPayment, unclaimedOf } from '../purchases/book-payment';
import type { LedgerSettings } from '../settings';
import type { Claim } from './claims';
import { Facilitator, paymentRefused, type SettleReport } from './facilitator';

const LONGEST_WAIT_MS = 15_000;
const LOOK_EVERY_MS = 1000;
/** An authorization is sent again once no replica has been waiting on the facilitator for this long. */
const RESEND_SECONDS = 10;
const CLAIMS_PER_RUN = 50;
const PAGES_PER_CLAIM = 20;

const unresolved = new Gauge({
  name: 'fairfeed_x402_unresolved_settlements',
  help: 'Authorizations sent for settlement, whose calls have ended and whose fate the chain has not shown.',
});

const keyOf = ({ chainId, payer, nonce }: Claim): Pick<Claim, 'chainId' | 'payer' | 'nonce'> => ({
  chainId,
  payer,
  nonce,
});

/** Settles x402 authorizations. Only the chain's logs make one paid, whatever the facilitator says. */
@Injectable()
export class Settlements {
  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(Books) private readonly books: Books,
    @Inject(Holds) private readonly holds: Holds,
    @Inject(Chain) private readonly chain: Chain,
    @Inject(Facilitator) private readonly facilitator: Facilitator,
    @Inject(Clock) private readonly clock: Clock,
  ) {}

  async settle(call: RequestOf<typeof settleAuthorization>): Promise<ReplyOf<typeof settleAuthorization>> {
    const waitMs = call.waitMs ?? LONGEST_WAIT_MS;
    const { claim, isFirstTry } = await this.markSent(call.id, waitMs);
    const mined = claim.state === 'paid' ? null : await this.awaitPayment(call, claim, { waitMs, isFirstTry });

    return this.books.forWallet(claim.payer, async (booking) => {
      const { db, now } = booking;
      if (mined) await this.book(booking, claim, mined);
      const { payment } = await db.transferClaim.findFirstOrThrow({
        where: { chainId: claim.chainId, payer: claim.payer, key: authorizationKey(claim.nonce) },
        include: { payment: true },
      });
      if (payment.accountId !== claim.accountId) {
        const message = 'This payment was confirmed into another account of the wallet. Use that token.';
        throw new ApiError('tx_already_claimed', message);
      }
      // From here the hold stands for the call. If another call has taken the claim over, that one gets the hold.
      const { count } = await db.x402Claim.updateMany({ where: { callId: call.id }, data: { leasedUntil: now } });
      if (!count) return { outcome: 'request_in_flight', balance: 0, txHash: payment.txHash, token: null };

      const { id, endpoint, idempotencyKey, requestHash, offer } = call;
      const hold = { id, accountId: claim.accountId, endpoint, credits: offer.credits, idempotencyKey, requestHash };
      // The reply to an earlier try may have been lost after its hold was placed.
      const placed = await db.hold.findUnique({ where: { id } });
      const outcome = placed?.state === 'open' ? 'held' : 'expired';
      const held = placed ? ({ outcome, balance: 0 } as const) : await this.holds.placeWithin(booking, hold);
      // Anybody can read a sent authorization off the chain, so only its first use shows that the payer is calling.
      const earnsToken = call.wantsToken && claim.sentBy === call.id && held.outcome === 'held';
      const token = earnsToken ? await mintToken(booking, await lockAccount(booking, claim.accountId)) : null;
      return { ...held, txHash: payment.txHash, token };
    });
  }

  /** Finishes the settlements whose calls could not: credits the payer, or closes the claim once it can never be paid. */
  async resolveUnknown(safeHead?: Block): Promise<void> {
    const { prisma } = this.database;
    const where = this.unresolved();
    const claims = await prisma.x402Claim.findMany({ where, orderBy: { checkedAt: 'asc' }, take: CLAIMS_PER_RUN });
    await this.measure();
    if (!claims.length) return;

    const safe = safeHead ?? (await this.chain.block('safe'));
    for (const claim of claims) {
      const { mined, searchedTo } = await this.search(claim);
      if (mined) {
        await this.books.forWallet(claim.payer, (booking) => this.book(booking, claim, mined));
        continue;
      }
      // Blocks above the safe head may still change, so they are searched again.
      const fromBlock = (searchedTo < safe.number ? searchedTo : safe.number) + 1n;
      const lapsed = searchedTo >= safe.number && safe.time >= claim.validBefore;
      await prisma.x402Claim.updateMany({
        where: { ...keyOf(claim), state: 'sent' },
        data: {
          state: lapsed ? 'lapsed' : 'sent',
          fromBlock: fromBlock > claim.fromBlock ? fromBlock : undefined,
          checkedAt: this.clock.now(),
        },
      });
    }
  }

  async measure(): Promise<void> {
    unresolved.set(await this.database.prisma.x402Claim.count({ where: this.unresolved() }));
  }

  private unresolved(): Prisma.X402ClaimWhereInput {
    return { state: 'sent', chainId: this.chain.id, leasedUntil: { lte: this.clock.now() } };
  }

  /** Durable before the facilitator hears of it, so that a crash leaves a claim for the resolver. */
  private async markSent(callId: string, waitMs: number): Promise<{ claim: Claim; isFirstTry: boolean }> {
    const { x402Claim } = this.database.prisma;
    const leasedUntil = secondsAfter(this.clock.now(), waitMs / 1000 + this.settings.HOLD_SECONDS);
    const [first] = await x402Claim.updateManyAndReturn({
      where: { callId, state: 'claimed' },
      data: { state: 'sent', leasedUntil, sentBy: callId },
    });
    const [claim] = first ? [first] : await x402Claim.updateManyAndReturn({ where: { callId }, data: { leasedUntil } });
    if (!claim) throw new ApiError('request_in_flight', 'Another call has taken over this authorization.');
    return { claim, isFirstTry: first !== undefined };
  }

  /** Watches the chain while the facilitator works, since the money can move long before it says so. */
  private async awaitPayment(
    call: X402Call,
    claim: Claim,
    { waitMs, isFirstTry }: { waitMs: number; isFirstTry: boolean },
  ): Promise<MinedTransaction> {
    const deadline = performance.now() + waitMs;
    const heard: { report?: SettleReport } = {};
    const sending =
      (await this.takeTurnToSend(claim)) && this.send(call, claim).then((report) => (heard.report = report));

    do {
      await Promise.race([sleep(LOOK_EVERY_MS), ...(sending && !heard.report ? [sending] : [])]);
      const { txHash, refusal } = heard.report ?? {};
      const mined = (txHash && (await this.paymentIn(txHash, claim))) ?? (await this.search(claim)).mined;
      if (mined) return mined;
      // A later refusal, such as for lack of funds, may be the work of an earlier try that our RPC has yet to show.
      if (refusal && !txHash && isFirstTry) throw paymentRefused(refusal);
    } while (performance.now() < deadline);
    throw new ApiError(
      'chain_unavailable',
      'It is not yet known whether the payment settled, so do not pay again. Repeat this request with the same ' +
        'payment header. If it settles unused, POST /api/payment/recover reaches its credits.',
    );
  }

  private async takeTurnToSend(claim: Claim): Promise<boolean> {
    const now = this.clock.now();
    const { count } = await this.database.prisma.x402Claim.updateMany({
      where: { ...keyOf(claim), state: 'sent', OR: [{ resendAfter: null }, { resendAfter: { lte: now } }] },
      data: { resendAfter: secondsAfter(now, RESEND_SECONDS) },
    });
    return count > 0;
  }

  /** Never rejects, and may outlast the message that began it. Sending twice cannot pay twice, but wastes gas. */
  private async send(call: X402Call, claim: Claim): Promise<SettleReport> {
    const keepTurn = (): void => {
      const data = { resendAfter: secondsAfter(this.clock.now(), RESEND_SECONDS) };
      this.database.prisma.x402Claim.updateMany({ where: keyOf(claim), data }).catch(() => {});
    };
    const timer = setInterval(keepTurn, (RESEND_SECONDS * 1000) / 3).unref();
    return this.facilitator.settle(call).finally(() => clearInterval(timer));
  }

  /** Looks through the logs for the payment. `searchedTo` stops short of a payment that is not yet deep enough. */
  private async search(claim: Claim): Promise<{ mined: MinedTransaction | null; searchedTo: bigint }> {
    const lastBlock = (await this.chain.head()) - BigInt(this.settings.CHAIN_CONFIRMATIONS - 1);
    let searchedTo = claim.fromBlock - 1n;
    for (let page = 0; page < PAGES_PER_CLAIM && searchedTo < lastBlock; page++) {
      const { txHashes, toBlock } = await this.chain.usesOfAuthorization(claim, searchedTo + 1n, lastBlock);
      const [used] = txHashes;
      if (used) {
        const mined = await this.chain.transaction(used);
        if (!mined) break;
        if (paysClaim(mined, claim)) return { mined, searchedTo };
      }
      searchedTo = toBlock;
    }
    return { mined: null, searchedTo };
  }

  private async paymentIn(txHash: Hex, claim: Claim): Promise<MinedTransaction | null> {
    const mined = await this.chain.transaction(txHash);
    return mined && paysClaim(mined, claim) && (await this.chain.isDeepEnough(mined)) ? mined : null;
  }

  /** Confirm, settlement and the resolver all claim the same key, and only the first grants credits. */
  private async book(booking: Booking, claim: Claim, mined: MinedTransaction): Promise<void> {
    const { chainId } = claim;
    const transfers = await unclaimedOf(booking.db, chainId, transfersOf(mined, claim));
    if (transfers.length) {
      const account = await lockAccount(booking, claim.accountId);
      await bookPayment(booking, { chainId, mined, transfers, account, via: 'x402' });
    }
    await booking.db.x402Claim.updateMany({ where: keyOf(claim), data: { state: 'paid' } });
  }
}

function transfersOf(mined: MinedTransaction, claim: Claim): MinedTransaction['transfers'] {
  return mined.transfers.filter(({ payer, key }) => payer === claim.payer && key === authorizationKey(claim.nonce));
}

/** A payer can spend the same nonce on a transfer to somebody else. */
function paysClaim(mined: MinedTransaction, claim: Claim): boolean {
  return transfersOf(mined, claim).length > 0;
}
