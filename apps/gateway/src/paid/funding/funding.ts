import { ApiError, invalidRequest, MAX_BODY_BYTES, parseInput } from '@fairfeed/contracts';
import { Confirmation, confirmInCall } from '@fairfeed/contracts/payments';
import { Bus } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { bearerOf } from '../../http/bearer';
import type { Call } from '../../http/call';
import { AddressLimits } from '../../limits/address-limits';
import { headerOf, type PaidCall } from '../paid-call';
import { Refusal, type Funds } from './funds';
import { SignInFunding } from './sign-in-funding';
import { TokenFunding } from './token-funding';
import { X402Funding } from './x402-funding';

const CONFIRMATION_HEADERS = { tx_hash: 'X-Payment-Tx', nonce: 'X-Payment-Quote', signature: 'X-Payment-Signature' };

function readConfirmation(call: Call): Confirmation {
  const sent = Object.entries(CONFIRMATION_HEADERS).map(([field, name]) => [field, headerOf(call, name.toLowerCase())]);
  const result = Confirmation.safeParse(Object.fromEntries(sent));
  if (result.success) return result.data;
  throw invalidRequest(
    ...result.error.issues.map(({ path: [field], code, message }) => ({
      parameter: CONFIRMATION_HEADERS[field as keyof typeof CONFIRMATION_HEADERS],
      message: code === 'invalid_type' ? 'Send the transaction hash and the memo of its quote together.' : message,
    })),
  );
}

/** Finds what pays for a call: first a transfer named in `X-Payment-Tx`, then the bearer, then an x402 payment or sign-in. */
@Injectable()
export class Funding {
  constructor(
    @Inject(Bus) private readonly bus: Bus,
    @Inject(AddressLimits) private readonly limits: AddressLimits,
    @Inject(TokenFunding) private readonly tokens: TokenFunding,
    @Inject(X402Funding) private readonly x402: X402Funding,
    @Inject(SignInFunding) private readonly signIns: SignInFunding,
  ) {}

  /** The account that will very likely pay for a call, if there is one. */
  likelyPayer({ call, access }: PaidCall): string | undefined {
    const token = headerOf(call, 'x-payment-tx') ? undefined : bearerOf(call.headers);
    return token ? this.tokens.trust(token, access.credits) : undefined;
  }

  async open(paidCall: PaidCall): Promise<Funds> {
    const { call, access } = paidCall;
    if (headerOf(call, 'x-payment-tx')) return this.tokens.open(paidCall, await this.confirm(paidCall));

    const token = bearerOf(call.headers);
    const payment = headerOf(call, 'payment-signature') ?? headerOf(call, 'x-payment');
    const signIn = headerOf(call, 'sign-in-with-x');
    if (token) {
      try {
        return await this.tokens.open(paidCall, token);
      } catch (thrown) {
        const error = thrown instanceof Refusal ? thrown.error : ApiError.from(thrown);
        if (!(payment ?? signIn) || error.status !== 402) throw thrown;
      }
    }
    if (payment) {
      await this.limitByAddress(call);
      // The buyer has signed for the very amount that the 402 showed.
      paidCall.access = { ...access, credits: paidCall.listedCredits };
      return this.x402.open(paidCall, payment);
    }
    if (signIn) {
      await this.limitByAddress(call);
      return this.signIns.open(paidCall, signIn);
    }

    // A large body is not parsed for a caller who has shown no means to pay.
    if (!access.strict && !paidCall.isBodyUnread && !(call.bytes && call.bytes.length > MAX_BODY_BYTES))
      parseInput(call.endpoint, { query: call.query(), bytes: call.bytes });
    const price = `${paidCall.listedCredits} credit${paidCall.listedCredits === 1 ? '' : 's'}`;
    const message = `This route costs ${price}. Send a bearer token or an x402 payment; /api/payment/info shows how to get either.`;
    throw new ApiError('payment_required', message);
  }

  private async confirm({ call, headers }: PaidCall): Promise<string> {
    const confirmation = readConfirmation(call);
    await this.limitByAddress(call);
    const { token } = await this.bus.request(confirmInCall, confirmation);
    headers['x-payment-token'] = token;
    return token;
  }

  /** A stranger's claim to have paid costs requests to the chain, so it counts as a free call. */
  private async limitByAddress(call: Call): Promise<void> {
    const { refusal } = await this.limits.countFreeCall(call);
    if (refusal) throw refusal;
  }
}
