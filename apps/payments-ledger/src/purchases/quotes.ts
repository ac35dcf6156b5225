import { randomBytes } from 'node:crypto';
import { ApiError, type Caller, type InputOf, type ResponseOf } from '@fairfeed/contracts';
import { creditsFor, QUOTE_SECONDS, toMicroUsdc, type buyCredits } from '@fairfeed/contracts/payments';
import { Database } from '@fairfeed/database';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Tokens } from '../accounts/tokens';
import { Clock, secondsAfter } from '../books/clock';
import { digest } from '../books/digest';
import { Chain } from '../chain/chain';
import type { LedgerSettings } from '../settings';
import { Screening } from '../wallets/screening';

@Injectable()
export class Quotes {
  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(Chain) private readonly chain: Chain,
    @Inject(Screening) private readonly screening: Screening,
    @Inject(Tokens) private readonly tokens: Tokens,
    @Inject(Clock) private readonly clock: Clock,
  ) {}

  async open(order: InputOf<typeof buyCredits>['body'], caller: Caller): Promise<ResponseOf<typeof buyCredits>> {
    const wallet = order.sender_wallet;
    const account = caller.tokenHash ? await this.tokens.accountToFund(caller.tokenHash) : null;
    if (account && account.wallet !== wallet) {
      const message = 'Only the wallet that opened an account can top it up. Send no bearer token to open another.';
      throw new ApiError('sender_mismatch', message);
    }
    await this.screening.check(wallet);

    // Strangers can share an address, so it names the holder only of a quote that has no key.
    const key = caller.idempotencyKey;
    const marks = { account: account?.id, ...(key ? { key } : { address: caller.address }) };
    const quote = await this.database.prisma.quote.create({
      data: {
        memo: `svc-${randomBytes(16).toString('hex')}`,
        wallet,
        amountMicroUsdc: toMicroUsdc(order.amount_usd),
        headBlock: await this.chain.head(),
        holderMarks: Object.entries(marks).flatMap(([kind, mark]) => (mark ? [digest(`${kind} ${mark}`)] : [])),
        accountId: account?.id,
        keyEpoch: account?.keyEpoch,
        expiresAt: secondsAfter(this.clock.now(), QUOTE_SECONDS),
      },
    });
    return {
      wallet: this.settings.PAYMENT_WALLET,
      sender_wallet: wallet,
      memo: quote.memo,
      amount_usd: order.amount_usd,
      credits: creditsFor(quote.amountMicroUsdc).credits,
      currency: 'USDC',
      network: this.settings.CHAIN_NETWORK,
      expires_at: quote.expiresAt.toISOString(),
      ttl_seconds: QUOTE_SECONDS,
    };
  }
}
