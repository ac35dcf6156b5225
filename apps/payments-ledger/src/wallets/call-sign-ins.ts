import type { ReplyOf, RequestOf } from '@fairfeed/contracts';
import type { signInForCall } from '@fairfeed/contracts/payments';
import { Inject, Injectable } from '@nestjs/common';
import { balanceOf } from '../books/balances';
import { Books } from '../books/books';
import { SignedRequests, spendNonce } from './signed-requests';

/** x402's `sign-in-with-x`: a wallet that already has credits pays for a call by signing for it. */
@Injectable()
export class CallSignIns {
  constructor(
    @Inject(Books) private readonly books: Books,
    @Inject(SignedRequests) private readonly requests: SignedRequests,
  ) {}

  async accountFor(call: RequestOf<typeof signInForCall>): Promise<ReplyOf<typeof signInForCall>> {
    const request = await this.requests.verifyCall(call, call.url);
    const { wallet } = request;

    return this.books.transact(async (booking) => {
      const { db, now } = booking;
      await spendNonce(booking, request);
      const accounts = await db.account.findMany({ where: { wallet }, orderBy: { createdAt: 'asc' } });
      // A retry goes to the account that it was first charged to, whatever is left there.
      const key = call.idempotencyKey;
      const ofWallet = { accountId: { in: accounts.map(({ id }) => id) }, key };
      const earlier = key ? await db.callKey.findFirst({ where: ofWallet }) : null;
      const account = accounts.find((each) =>
        earlier ? each.id === earlier.accountId : balanceOf(each, now) >= call.credits,
      );
      return { wallet, accountId: account?.id ?? null, balance: account ? balanceOf(account, now) : 0 };
    });
  }
}
