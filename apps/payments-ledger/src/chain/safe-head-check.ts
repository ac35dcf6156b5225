import { daysAgo } from '@fairfeed/contracts';
import type { Hex } from '@fairfeed/contracts/payments';
import { Database } from '@fairfeed/database';
import { log } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import { Books, lockAccount, post, type Booking } from '../books/books';
import { Clock } from '../books/clock';
import type { Payment } from '../purchases/book-payment';
import { Chain, type Block } from './chain';

const PAYMENTS_PER_RUN = 1000;

const reversals = new Counter({
  name: 'fairfeed_payments_reversed_total',
  help: 'Credited payments that a reorganisation dropped from the chain.',
});

type Finding = { state: 'reversed' } | { state: 'included' | 'safe'; txHash: string; blockNumber: bigint };

/** Credits are granted on inclusion. This takes them back if the chain then drops the transfer, and restores them if it returns. */
@Injectable()
export class SafeHeadCheck {
  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Books) private readonly books: Books,
    @Inject(Chain) private readonly chain: Chain,
    @Inject(Clock) private readonly clock: Clock,
  ) {}

  async run(safeHead?: Block): Promise<void> {
    await this.settleByArrivals();
    await this.settleByReceipts(safeHead);
  }

  /** The usual case needs no RPC, and also finds an authorization that came back in another transaction. */
  private async settleByArrivals(): Promise<void> {
    const arrived = await this.database.prisma.$queryRaw<{ id: string; txHash: string; blockNumber: bigint }[]>`
      SELECT p.id, max(a.tx_hash) AS "txHash", max(a.block_number) AS "blockNumber"
      FROM ledger.payment p
      JOIN ledger.transfer_claim c ON c.payment_id = p.id
      LEFT JOIN ledger.arrival a ON (a.chain_id, a.payer, a.key) = (c.chain_id, c.payer, c.key)
      WHERE p.state <> 'safe'
      GROUP BY p.id HAVING bool_and(coalesce(a.amount_micro_usdc >= c.amount_micro_usdc, false))
      LIMIT ${PAYMENTS_PER_RUN}`;
    for (const { id, ...where } of arrived) await this.record(id, { state: 'safe', ...where });
  }

  private async settleByReceipts(safeHead?: Block): Promise<void> {
    const { prisma } = this.database;
    const chainId = this.chain.id;
    if (!(await prisma.payment.findFirst({ where: { state: { not: 'safe' } }, select: { id: true } }))) return;
    const safe = safeHead ?? (await this.chain.block('safe'));
    const due = await prisma.payment.findMany({
      where: {
        state: { not: 'safe' },
        claims: { every: { chainId } },
        OR: [
          { state: 'included', blockNumber: { lte: safe.number } },
          { state: 'reversed', confirmedAt: { gt: daysAgo(this.clock.now(), 1) } },
        ],
      },
      include: { claims: true },
      orderBy: { checkedAt: 'asc' },
      take: PAYMENTS_PER_RUN,
    });

    for (const { id, txHash, claims } of due) {
      const mined = await this.chain.transaction(txHash as Hex);
      const present = claims.every((claim) =>
        mined?.transfers.some(
          ({ payer, key, amountMicroUsdc }) =>
            payer === claim.payer && key === claim.key && amountMicroUsdc >= claim.amountMicroUsdc,
        ),
      );
      if (!mined || !present) await this.record(id, { state: 'reversed' });
      else {
        const { blockNumber } = mined;
        await this.record(id, { state: blockNumber <= safe.number ? 'safe' : 'included', txHash, blockNumber });
      }
    }
  }

  private record(id: string, finding: Finding): Promise<void> {
    return this.books.transact(async (booking) => {
      const { db, now } = booking;
      const { accountId } = await db.payment.findUniqueOrThrow({ where: { id } });
      const account = await lockAccount(booking, accountId);
      // Read again under the lock: another replica may have got here first.
      const payment = await db.payment.findUniqueOrThrow({ where: { id } });
      if (payment.state === 'safe') return;

      let { takenCredits } = payment;
      if (finding.state === 'reversed' && payment.state !== 'reversed') {
        takenCredits = await takeBack(booking, payment, account.paidCredits);
      } else if (finding.state !== 'reversed' && payment.state === 'reversed') {
        await restore(booking, payment);
        takenCredits = 0n;
      }
      await db.payment.update({ where: { id }, data: { ...finding, takenCredits, checkedAt: now } });
    });
  }
}

const grantedBy = (payment: Payment): bigint => payment.credits + BigInt(payment.bonusCredits);

async function takeBack(booking: Booking, payment: Payment, unspent: bigint): Promise<bigint> {
  const cause = { accountId: payment.accountId, causeId: payment.id, to: 'reversed' } as const;
  const granted = grantedBy(payment);
  const taken = unspent < granted ? unspent : granted;
  await post(booking, { ...cause, from: 'paid', credits: taken });
  await post(booking, { ...cause, from: 'loss', credits: granted - taken });
  reversals.inc();
  log.warn({ tx_hash: payment.txHash, lost_credits: Number(granted - taken) }, 'The chain dropped a credited payment');
  return taken;
}

async function restore(booking: Booking, payment: Payment): Promise<void> {
  const cause = { accountId: payment.accountId, causeId: payment.id, from: 'reversed' } as const;
  await post(booking, { ...cause, to: 'paid', credits: payment.takenCredits });
  await post(booking, { ...cause, to: 'loss', credits: grantedBy(payment) - payment.takenCredits });
}
