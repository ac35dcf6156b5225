import { ApiError, invalidRequest, type ReplyOf, type RequestOf } from '@fairfeed/contracts';
import type { creditTransfer, grantCredits } from '@fairfeed/contracts/payments';
import { log } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { balanceOf } from '../books/balances';
import { Books, post, type Account, type Booking } from '../books/books';
import { Chain } from '../chain/chain';
import { bookPayment, unclaimedOf } from '../purchases/book-payment';
import { Confirmations } from '../purchases/confirmations';
import { Screening } from '../wallets/screening';
import { mintToken, Tokens } from './tokens';

type Recipient = Omit<RequestOf<typeof grantCredits>, 'credits'>;
type Granted = ReplyOf<typeof grantCredits>;

/** Credits that an operator gives by hand: as a gift, or for a transfer that its sender cannot confirm. */
@Injectable()
export class Grants {
  constructor(
    @Inject(Books) private readonly books: Books,
    @Inject(Tokens) private readonly tokens: Tokens,
    @Inject(Chain) private readonly chain: Chain,
    @Inject(Confirmations) private readonly confirmations: Confirmations,
    @Inject(Screening) private readonly screening: Screening,
  ) {}

  async grant(request: RequestOf<typeof grantCredits>): Promise<Granted> {
    const { credits, reason, operator, wallet } = request;
    const named = await this.accountNamed(request);

    const granted = await this.books.transact(async (booking) => {
      const accountId = (await openOrFind(booking, named, wallet)).id;
      const grant = await booking.db.creditGrant.create({
        data: { accountId, credits, reason, operator, grantedAt: booking.now },
      });
      await post(booking, { accountId, from: 'granted', to: 'paid', credits, causeId: grant.id });
      return describe(booking, accountId, !named);
    });
    log.info({ account: granted.accountId, credits, reason, operator }, 'Credits were granted');
    return granted;
  }

  async creditTransfer(request: RequestOf<typeof creditTransfer>): Promise<ReplyOf<typeof creditTransfer>> {
    const { reason, operator, wallet, txHash } = request;
    const named = await this.accountNamed(request);
    const mined = await this.confirmations.paidTransaction(txHash);
    const payers = [...new Set(mined.transfers.map(({ payer }) => payer))];
    const payer = request.payer ?? (payers.length === 1 ? payers[0] : undefined);
    if (!payer || !payers.includes(payer))
      throw invalidRequest({ parameter: 'payer', message: `Name one of the wallets that paid: ${payers.join(', ')}.` });
    for (const each of wallet ? [payer, wallet] : [payer]) await this.screening.check(each);

    const credited = await this.books.forWallet(payer, async (booking) => {
      const chainId = this.chain.id;
      const sent = mined.transfers.filter((transfer) => transfer.payer === payer);
      const transfers = await unclaimedOf(booking.db, chainId, sent);
      if (!transfers.length) throw new ApiError('tx_already_claimed', 'This transfer has already bought credits.');
      const account = await openOrFind(booking, named, wallet);
      const payment = await bookPayment(booking, {
        chainId,
        mined,
        transfers,
        account,
        via: 'confirm',
        operator,
        reason,
      });
      const credits = Number(payment.credits) + payment.bonusCredits;
      return { ...(await describe(booking, account.id, !named)), credits, payer };
    });
    log.info({ account: credited.accountId, tx_hash: txHash, reason, operator }, 'A transfer was claimed by hand');
    return credited;
  }

  private async accountNamed({ tokenHash, accountId }: Recipient): Promise<string | undefined> {
    return tokenHash ? (await this.tokens.accountToFund(tokenHash)).id : accountId;
  }
}

async function openOrFind({ db, now }: Booking, id: string | undefined, wallet: string | undefined): Promise<Account> {
  if (!id) return db.account.create({ data: { wallet, createdAt: now } });
  const account = await db.account.findUnique({ where: { id } });
  if (!account) throw new ApiError('not_found', `There is no account ${id}.`);
  return account;
}

async function describe(booking: Booking, accountId: string, isNew: boolean): Promise<Granted> {
  const account = await booking.db.account.update({ where: { id: accountId }, data: { expiresAt: null } });
  return {
    accountId,
    balance: balanceOf(account, booking.now),
    token: isNew ? await mintToken(booking, account) : null,
  };
}
