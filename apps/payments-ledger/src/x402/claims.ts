import { ApiError, type ReplyOf } from '@fairfeed/contracts';
import { x402Requirements, type claimAuthorization, type X402Call } from '@fairfeed/contracts/payments';
import { Database, type Prisma } from '@fairfeed/database';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { balanceOf, spentToday } from '../books/balances';
import { Books, lockAccount, type Account, type Booking } from '../books/books';
import { Clock, secondsAfter } from '../books/clock';
import { digest } from '../books/digest';
import { Chain } from '../chain/chain';
import { authorizationKey } from '../chain/transfers';
import type { LedgerSettings } from '../settings';
import { Screening } from '../wallets/screening';
import { Facilitator, paymentRefused } from './facilitator';

export type Claim = Prisma.X402ClaimModel;
type Claimed = ReplyOf<typeof claimAuthorization>;
type Obstacle = Pick<Claimed, 'outcome' | 'receipt' | 'txHash'>;

const LATEST_DATE_MS = Date.parse('9999-01-01');

/** Gives each x402 authorization to one call at a time, before any work is done for it. */
@Injectable()
export class Claims {
  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(Books) private readonly books: Books,
    @Inject(Chain) private readonly chain: Chain,
    @Inject(Facilitator) private readonly facilitator: Facilitator,
    @Inject(Screening) private readonly screening: Screening,
    @Inject(Clock) private readonly clock: Clock,
  ) {}

  async claim(call: X402Call): Promise<Claimed> {
    const { from, nonce, validBefore } = call.payment.payload.authorization;
    const key = { chainId: this.chain.id, payer: from.toLowerCase(), nonce: nonce.toLowerCase() };
    const where = { chainId_payer_nonce: key };
    const wasSent = async (): Promise<boolean> =>
      ((await this.database.prisma.x402Claim.findUnique({ where }))?.state ?? 'claimed') !== 'claimed';

    this.checkTerms(call);
    await this.screening.check(key.payer);
    const fromBlock = await this.chain.head();
    // Once we have sent it, the facilitator would call it used, and a 402 would invite a second payment.
    const invalid = !(await wasSent()) && (await this.facilitator.verify(call));
    if (invalid && !(await wasSent())) throw paymentRefused(invalid);

    return this.books.forWallet(key.payer, async (booking) => {
      const { db, now } = booking;
      const account = await x402AccountOf(booking, key.payer);
      const earlier = await db.x402Claim.findUnique({ where });
      const fingerprint = digest(JSON.stringify([call.payment.payload, call.requestHash]));
      const answer = { accountId: account.id, balance: balanceOf(account, now) };

      const obstacle =
        (earlier && (await obstacleInClaim(booking, earlier, fingerprint, call))) ??
        (await obstacleInAccount(booking, account, call));
      if (obstacle) return { ...answer, ...obstacle };

      const lease = {
        callId: call.id,
        leasedUntil: secondsAfter(now, this.settings.HOLD_SECONDS),
        credits: call.offer.credits,
        fingerprint,
        idempotencyKey: call.idempotencyKey ?? null,
        validBefore: new Date(Math.min(Number(validBefore) * 1000, LATEST_DATE_MS)),
      };
      const create = { ...key, ...lease, accountId: account.id, state: 'claimed', fromBlock, checkedAt: now };
      await db.x402Claim.upsert({ where, create, update: lease });
      // A payment that was settled but never served is already in the balance.
      const balance = Math.max(answer.balance - (earlier?.state === 'paid' ? call.offer.credits : 0), 0);
      return { ...answer, balance, outcome: 'held' };
    });
  }

  /** Lets another call take the authorization. If it was sent for settlement, its claim stays open. */
  async endLease(callId: string): Promise<void> {
    await this.database.prisma.x402Claim.updateMany({ where: { callId }, data: { leasedUntil: this.clock.now() } });
  }

  private checkTerms({ payment, offer }: X402Call): void {
    const terms = x402Requirements(this.settings, offer.credits);
    const { scheme, network } = payment.x402Version === 2 ? payment.accepted : payment;
    const { to, value } = payment.payload.authorization;
    if (scheme !== terms.scheme) throw paymentRefused('invalid_scheme');
    if (network !== terms.network && network !== this.settings.CHAIN_NETWORK) throw paymentRefused('invalid_network');
    if (to.toLowerCase() !== terms.payTo.toLowerCase()) throw paymentRefused('invalid_exact_evm_recipient_mismatch');
    if (BigInt(value) !== BigInt(terms.amount)) {
      throw paymentRefused('invalid_exact_evm_payload_authorization_value_mismatch');
    }
  }
}

async function x402AccountOf(booking: Booking, wallet: string): Promise<Account> {
  const { db, now } = booking;
  const known = await db.account.findFirst({ where: { wallet, isX402: true } });
  return known ? lockAccount(booking, known.id) : db.account.create({ data: { wallet, isX402: true, createdAt: now } });
}

async function obstacleInClaim(
  booking: Booking,
  claim: Claim,
  fingerprint: string,
  call: X402Call,
): Promise<Obstacle | null> {
  const { db, now } = booking;
  if (claim.state === 'lapsed') throw paymentRefused('invalid_exact_evm_payload_authorization_valid_before');
  // A sent authorization is public and is not verified again, so it buys only the request that it came with.
  if (claim.state !== 'claimed' && claim.fingerprint !== fingerprint) {
    throw new ApiError('tx_already_claimed', 'This authorization has paid for another request. Sign a new one.');
  }
  if (claim.leasedUntil > now) return { outcome: 'request_in_flight' };

  const hold = await db.hold.findUnique({ where: { id: claim.callId } });
  if (hold?.state !== 'captured') return hold?.state === 'open' ? { outcome: 'request_in_flight' } : null;

  // The key is not on the chain, so it shows that this is the buyer, back for a reply that was lost.
  const isBuyer = call.idempotencyKey && call.idempotencyKey === hold.idempotencyKey;
  if (!isBuyer || (await earlierCall(booking, claim.accountId, call))?.outcome !== 'replay')
    return { outcome: 'already_charged', receipt: hold.receipt };
  const paid = await db.transferClaim.findFirst({
    where: { chainId: claim.chainId, payer: claim.payer, key: authorizationKey(claim.nonce) },
    include: { payment: true },
  });
  return { outcome: 'replay', txHash: paid?.payment.txHash };
}

async function earlierCall({ db, now }: Booking, accountId: string, call: X402Call): Promise<Obstacle | undefined> {
  const [earlier] = await db.$queryRaw<Obstacle[]>`
    SELECT * FROM ledger.earlier_call(${accountId}::uuid, ${call.idempotencyKey}, ${call.requestHash}, ${now})`;
  return earlier;
}

/** What would refuse the hold later, found now, before any money moves. */
async function obstacleInAccount(booking: Booking, account: Account, call: X402Call): Promise<Obstacle | null> {
  const { db, now } = booking;
  const running = await db.x402Claim.findMany({ where: { accountId: account.id, leasedUntil: { gt: now } } });
  if (call.idempotencyKey) {
    if (running.some((claim) => claim.idempotencyKey === call.idempotencyKey)) return { outcome: 'request_in_flight' };
    const earlier = await earlierCall(booking, account.id, call);
    if (earlier) return earlier;
  }
  const committed = running.reduce((total, { credits }) => total + credits, spentToday(account, now));
  return committed + call.offer.credits > (account.dailyCap ?? Infinity) ? { outcome: 'daily_cap_exceeded' } : null;
}
