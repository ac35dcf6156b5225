import {
  creditsFor,
  MIN_PURCHASE_USD,
  PRICE_LIST,
  toMicroUsdc,
  WELCOME_BONUS_CREDITS,
} from '@fairfeed/contracts/payments';
import type { Prisma } from '@fairfeed/database';
import { post, type Account, type Booking } from '../books/books';
import type { MinedTransaction } from '../chain/chain';
import type { Transfer } from '../chain/transfers';

export type Payment = Prisma.PaymentModel;

export interface Purchase {
  chainId: number;
  mined: MinedTransaction;
  /** One payer's transfers that nobody has claimed. */
  transfers: Transfer[];
  account: Account;
  via: 'confirm' | 'retry' | 'x402';
  quoteMemo?: string;
  idempotencyKey?: string;
  operator?: string;
  reason?: string;
}

export async function unclaimedOf(db: Booking['db'], chainId: number, transfers: Transfer[]): Promise<Transfer[]> {
  const claims = await db.transferClaim.findMany({
    where: { chainId, payer: transfers[0]?.payer, key: { in: transfers.map(({ key }) => key) } },
  });
  return transfers.filter(({ key }) => !claims.some((claim) => claim.key === key));
}

/** The one way that USDC becomes credits: claim, bonus and grant together. The caller holds the payer's lock. */
export async function bookPayment(booking: Booking, purchase: Purchase): Promise<Payment> {
  const { db, now } = booking;
  const { chainId, mined, transfers, account, ...origin } = purchase;
  const { payer } = transfers[0] as Transfer;
  const amountMicroUsdc = transfers.reduce((total, transfer) => total + transfer.amountMicroUsdc, 0n);
  const { credits } = creditsFor(amountMicroUsdc);
  const earnsBonus =
    amountMicroUsdc >= toMicroUsdc(MIN_PURCHASE_USD) &&
    (await db.$queryRaw<unknown[]>`SELECT 1 FROM ledger.payment WHERE payer = ${payer} AND bonus_credits > 0`)
      .length === 0;

  const payment = await db.payment.create({
    data: {
      ...origin,
      accountId: account.id,
      keyEpoch: account.keyEpoch,
      payer,
      txHash: mined.txHash,
      blockNumber: mined.blockNumber,
      amountMicroUsdc,
      credits,
      priceList: PRICE_LIST,
      bonusCredits: earnsBonus ? WELCOME_BONUS_CREDITS : 0,
      confirmedAt: now,
      checkedAt: now,
    },
  });
  await db.transferClaim.createMany({
    data: transfers.map((transfer) => ({ ...transfer, chainId, paymentId: payment.id })),
  });
  const cause = { accountId: account.id, causeId: payment.id, to: 'paid' } as const;
  await post(booking, { ...cause, from: 'sold', credits });
  await post(booking, { ...cause, from: 'bonus', credits: payment.bonusCredits });
  return payment;
}
