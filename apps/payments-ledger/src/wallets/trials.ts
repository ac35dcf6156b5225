import { ApiError, DAY_MS, DAY_SECONDS, dayOf, startOfDay, type ResponseOf } from '@fairfeed/contracts';
import { TRIAL_CREDITS, TRIAL_DAYS, type SignedMessage, type trialCredits } from '@fairfeed/contracts/payments';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { mintToken } from '../accounts/tokens';
import { Books, lockName, post, type Account, type Booking } from '../books/books';
import { secondsAfter } from '../books/clock';
import { digest } from '../books/digest';
import type { LedgerSettings } from '../settings';
import { Screening } from './screening';
import { SignedRequests, spendNonce } from './signed-requests';

type Granted = ResponseOf<typeof trialCredits>;

@Injectable()
export class Trials {
  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Books) private readonly books: Books,
    @Inject(SignedRequests) private readonly requests: SignedRequests,
    @Inject(Screening) private readonly screening: Screening,
  ) {}

  async grant(signed: SignedMessage, clientAddress: string): Promise<Granted> {
    const request = await this.requests.verify('trial', signed);
    const { wallet } = request;
    await this.screening.check(wallet);
    const messageHash = digest(signed.message);
    const client = digest(clientAddress);

    return this.books.forWallet(wallet, async (booking) => {
      const { db, now } = booking;
      const earlier = await db.trial.findUnique({ where: { wallet }, include: { account: true } });
      // The same message again means that the reply was lost, unless the buyer has since replaced the account's keys.
      if (earlier?.messageHash === messageHash && earlier.account.keyEpoch === 0) {
        return describe(booking, earlier.account);
      }
      await spendNonce(booking, request);
      if (earlier) {
        const message = 'This wallet has had its trial. POST /api/payment/recover gets a token for what is left of it.';
        throw new ApiError('already_claimed', message);
      }
      await this.checkDailyLimits(booking, client);

      const expiresAt = secondsAfter(now, TRIAL_DAYS * DAY_SECONDS);
      const account = await db.account.create({
        data: { wallet, createdAt: now, expiresAt, trialExpiresAt: expiresAt },
      });
      const accountId = account.id;
      await db.trial.create({
        data: { wallet, accountId, messageHash, client, credits: TRIAL_CREDITS, grantedAt: now },
      });
      await post(booking, { accountId, from: 'trials', to: 'trial', credits: TRIAL_CREDITS, causeId: accountId });
      return describe(booking, account);
    });
  }

  private async checkDailyLimits(booking: Booking, client: string): Promise<void> {
    const { db, now } = booking;
    await lockName(booking, 'trials');
    const today = { grantedAt: { gte: startOfDay(dayOf(now)) } };
    const refuse = (who: string): ApiError => {
      const retryAfterSeconds = Math.ceil((DAY_MS - (now.getTime() % DAY_MS)) / 1000);
      const message = `${who} has used up today's trials. Try again after 00:00 UTC, or buy credits.`;
      return new ApiError('rate_limit_exceeded', message, {}, { retryAfterSeconds });
    };
    if ((await db.trial.count({ where: today })) >= this.settings.TRIALS_PER_DAY) throw refuse('The service');
    if ((await db.trial.count({ where: { ...today, client } })) >= this.settings.TRIALS_PER_ADDRESS_PER_DAY) {
      throw refuse('Your address');
    }
  }
}

async function describe(booking: Booking, account: Account): Promise<Granted> {
  return {
    token: await mintToken(booking, account),
    credits: TRIAL_CREDITS,
    expires_at: (account.trialExpiresAt as Date).toISOString(),
    wallet: account.wallet as string,
    how_to_use:
      'Call /api/premium/* with "Authorization: Bearer <token>". Send the same header to /api/payment/buy-credits to top up.',
  };
}
