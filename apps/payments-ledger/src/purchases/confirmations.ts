import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, type ResponseOf } from '@fairfeed/contracts';
import {
  creditsFor,
  QUOTE_SECONDS,
  toUsd,
  type Confirmation,
  type confirmPayment,
  type Hex,
} from '@fairfeed/contracts/payments';
import { Database } from '@fairfeed/database';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { mintToken } from '../accounts/tokens';
import { balanceOf } from '../books/balances';
import { Books, lockAccount, type Account, type Booking } from '../books/books';
import { secondsAfter } from '../books/clock';
import { digest } from '../books/digest';
import { Chain, type MinedTransaction } from '../chain/chain';
import type { LedgerSettings } from '../settings';
import { Screening } from '../wallets/screening';
import { SignedRequests } from '../wallets/signed-requests';
import { bookPayment, unclaimedOf, type Payment } from './book-payment';
import { doubtAbout, type Quote } from './doubts';

type Confirmed = ResponseOf<typeof confirmPayment>;

const RECEIPT_POLL_MS = 1000;

interface Attempt {
  /** `retry` is a paid call that carries `X-Payment-Tx`. */
  via: 'confirm' | 'retry';
  idempotencyKey?: string;
}

function alreadyClaimed(): ApiError {
  return new ApiError(
    'tx_already_claimed',
    'This transfer has already bought credits. If the token was lost, repeat the first confirm with its ' +
      'Idempotency-Key, or POST /api/payment/recover with a message signed by the paying wallet.',
  );
}

/** Turns a quote and a transfer into credits. A refusal of any kind uses up neither. */
@Injectable()
export class Confirmations {
  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(Books) private readonly books: Books,
    @Inject(Chain) private readonly chain: Chain,
    @Inject(Screening) private readonly screening: Screening,
    @Inject(SignedRequests) private readonly requests: SignedRequests,
  ) {}

  async confirm(request: Confirmation, attempt: Attempt): Promise<Confirmed> {
    const memo = request.nonce;
    const quote = await this.database.prisma.quote.findUnique({ where: { memo }, include: { payment: true } });
    if (!quote) {
      const message =
        'No quote has this memo. Get one from POST /api/payment/buy-credits; with wallet proof it also claims an earlier transfer.';
      throw new ApiError('quote_not_found_or_expired', message);
    }
    const { payment, wallet } = quote;
    if (payment) return this.books.forWallet(wallet, (booking) => repeat(booking, quote, payment, request, attempt));

    const mined = await this.paidTransaction(request.tx_hash, attempt.via === 'retry' ? 503 : undefined);
    const transfers = mined.transfers.filter(({ payer }) => payer === wallet);
    if (!transfers.length) {
      const message =
        `The USDC did not come from the quote's wallet, ${wallet}. Get a quote for the wallet that paid. ` +
        'If an exchange or a bridge sent it, give the operator the transaction hash, and do not pay again.';
      throw new ApiError('sender_mismatch', message);
    }
    await this.screening.check(wallet);
    const blockTime = request.signature ? null : (await this.chain.block(mined.blockNumber)).time;
    if (request.signature && !(await this.requests.provesPayment(request, quote)))
      throw this.proofRequired(request, quote, "The signature is not the paying wallet's over this message.");

    return this.books.forWallet(wallet, async (booking) => {
      const { db } = booking;
      const raced = await db.payment.findUnique({ where: { quoteMemo: memo } });
      if (raced) return repeat(booking, quote, raced, request, attempt);

      const paid = { chainId: this.chain.id, transfers: await unclaimedOf(db, this.chain.id, transfers) };
      if (!paid.transfers.length) throw alreadyClaimed();
      if (blockTime) {
        const doubt = this.settings.REQUIRE_WALLET_PROOF
          ? 'This service asks for wallet proof with every payment.'
          : await doubtAbout(db, quote, { ...paid, blockNumber: mined.blockNumber, blockTime });
        if (doubt) throw this.proofRequired(request, quote, doubt);
      }

      const account = await accountFor(booking, quote);
      const idempotencyKey = attempt.idempotencyKey && digest(attempt.idempotencyKey);
      const purchase = { ...paid, mined, account, via: attempt.via, quoteMemo: memo, idempotencyKey };
      return describe(booking, quote, await bookPayment(booking, purchase));
    });
  }

  /** A transaction that paid us. A buyer's node can show one before its block is sealed, so this waits a little. */
  async paidTransaction(txHash: Hex, statusIfPending?: number): Promise<MinedTransaction> {
    const failed = (reason: string, message: string, status?: number): ApiError =>
      new ApiError('verification_failed', message, { reason }, { status });

    const deadline = performance.now() + this.settings.CONFIRM_WAIT_SECONDS * 1000;
    let mined = await this.chain.transaction(txHash);
    while (!mined || !(await this.chain.isDeepEnough(mined))) {
      const message = 'The transaction is unknown or not yet confirmed. Send this again shortly, and do not pay twice.';
      if (performance.now() >= deadline) throw failed('tx_not_found_or_pending', message, statusIfPending);
      await sleep(RECEIPT_POLL_MS);
      mined = await this.chain.transaction(txHash);
    }
    if (!mined.succeeded) throw failed('tx_failed_on_chain', 'The transaction reverted, so nothing was paid.');
    if (!mined.transfers.length) {
      const message = `The transaction moved no native USDC to ${this.settings.PAYMENT_WALLET}.`;
      throw failed('no_usdc_transfer_to_wallet', message);
    }
    return mined;
  }

  private proofRequired(request: Confirmation, quote: Quote, cause: string): ApiError {
    const fix = 'Sign message_to_sign with the paying wallet, and send it as "signature" or in X-Payment-Signature.';
    const { plain, signIn } = this.requests.proofMessages(request, quote);
    const fields = { message_to_sign: plain ?? signIn, sign_in_message: signIn };
    return new ApiError('wallet_proof_required', `${cause} ${fix}`, fields);
  }
}

/** The account to top up, unless the bearer that asked for the quote has been revoked since; otherwise a new one. */
async function accountFor(booking: Booking, { accountId, keyEpoch, wallet }: Quote): Promise<Account> {
  const { db, now } = booking;
  if (accountId && (await lockAccount(booking, accountId)).keyEpoch === keyEpoch) {
    return db.account.update({ where: { id: accountId }, data: { expiresAt: null } });
  }
  return db.account.create({ data: { wallet, createdAt: now } });
}

/** Answers for a quote that is already used: with a further token only if this is the same buyer's retry. */
async function repeat(
  booking: Booking,
  quote: Quote,
  payment: Payment,
  request: Confirmation,
  { via, idempotencyKey }: Attempt,
): Promise<Confirmed> {
  if (payment.txHash !== request.tx_hash) {
    const message = 'This quote has been used. Get a new one; with wallet proof it also claims an earlier transfer.';
    throw new ApiError('quote_not_found_or_expired', message);
  }
  const isRetry =
    via === 'retry'
      ? payment.via === 'retry' && booking.now < secondsAfter(payment.confirmedAt, QUOTE_SECONDS)
      : Boolean(idempotencyKey) && payment.idempotencyKey === digest(idempotencyKey as string);
  if (!isRetry || (await lockAccount(booking, payment.accountId)).keyEpoch !== payment.keyEpoch) throw alreadyClaimed();
  return describe(booking, quote, payment);
}

async function describe(booking: Booking, quote: Quote, payment: Payment): Promise<Confirmed> {
  const account = await booking.db.account.findUniqueOrThrow({ where: { id: payment.accountId } });
  return {
    token: await mintToken(booking, account),
    credits: Number(payment.credits) + payment.bonusCredits,
    balance: balanceOf(account, booking.now),
    tx_amount_usd: toUsd(payment.amountMicroUsdc),
    quoted_amount_usd: toUsd(quote.amountMicroUsdc),
    rate: creditsFor(payment.amountMicroUsdc).rate,
    ...(payment.bonusCredits > 0 && { welcome_bonus_credits: payment.bonusCredits, is_first_payment: true }),
  };
}
