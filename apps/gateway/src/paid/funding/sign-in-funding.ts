import type { IncomingHttpHeaders } from 'node:http';
import { ApiError, type ReplyOf } from '@fairfeed/contracts';
import { signInForCall } from '@fairfeed/contracts/payments';
import { Bus } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Challenges } from '../challenges';
import { readSignIn } from '../extensions/sign-in-with-x';
import type { PaidCall } from '../paid-call';
import type { Funds } from './funds';
import { TokenFunding } from './token-funding';

type SignedIn = ReplyOf<typeof signInForCall>;

/** The stock client goes on to pay when its sign-in gets a 402. */
function payInstead(message: string, reason: string): ApiError {
  return new ApiError('payment_required', `${message} Nothing was paid.`, { reason });
}

/** Pays for a call from the credits of a wallet that has signed for it, by x402's `sign-in-with-x`. */
@Injectable()
export class SignInFunding {
  /** A message works once, and a request with a large body is funded twice. */
  private readonly signedIn = new WeakMap<IncomingHttpHeaders, SignedIn>();

  constructor(
    @Inject(Bus) private readonly bus: Bus,
    @Inject(Challenges) private readonly challenges: Challenges,
    @Inject(TokenFunding) private readonly credits: TokenFunding,
  ) {}

  async open(paidCall: PaidCall, header: string): Promise<Funds> {
    const { headers } = paidCall.call;
    const signedIn = this.signedIn.get(headers) ?? (await this.signIn(paidCall, header));
    this.signedIn.set(headers, signedIn);
    const { wallet, accountId, balance } = signedIn;
    if (!accountId) throw payInstead('No account of this wallet has enough credits.', 'insufficient_credits');
    return this.credits.spend(paidCall, { accountId, label: wallet, readBalance: async () => balance });
  }

  private async signIn(paidCall: PaidCall, header: string): Promise<SignedIn> {
    const signed = readSignIn(header);
    if (!signed) throw payInstead('SIGN-IN-WITH-X is not base64 JSON of a signed challenge.', 'invalid_message');
    const { access, idempotencyKey } = paidCall;
    const request = {
      ...signed,
      url: this.challenges.shortUrl(paidCall.call),
      credits: access.credits,
      idempotencyKey,
    };
    return this.bus.request(signInForCall, request).catch((error: unknown) => {
      throw error instanceof ApiError && error.status < 500 ? payInstead(error.message, error.code) : error;
    });
  }
}
