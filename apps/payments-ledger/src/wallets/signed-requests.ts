import { ApiError } from '@fairfeed/contracts';
import {
  QUOTE_SECONDS,
  requestSentence,
  signInProofFields,
  walletProofMessage,
  type Confirmation,
  walletRequestMessage,
  type Hex,
  type SignedMessage,
  type WalletRequest,
} from '@fairfeed/contracts/payments';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { createSiweMessage } from 'viem/siwe';
import { z } from 'zod';
import type { Booking } from '../books/books';
import { Clock, secondsAfter } from '../books/clock';
import { Chain } from '../chain/chain';
import type { Quote } from '../purchases/doubts';
import type { LedgerSettings } from '../settings';
import { isInForce, readSignIn, signInTerms, type SignIn } from './sign-in';

const MAX_AGE_MS = 10 * 60_000;
const MAX_AHEAD_MS = 60_000;
const MESSAGE = /^(.+)\n\nwallet: (0x[0-9a-f]{40})\ntimestamp: (\S+)\nnonce: ([0-9a-f]{16})$/i;
const Timestamp = z.iso.datetime({ offset: true });

export interface SignedRequest {
  wallet: string;
  nonce: string;
}

type Asked = Pick<SignIn, 'address' | 'nonce' | 'issuedAt'> & Partial<SignIn>;

export function messageTemplate(request: WalletRequest, serviceName: string): string {
  const blanks = { wallet: '<address>', timestamp: '<ISO 8601>', nonce: '<16 hex characters>' };
  return walletRequestMessage(request, serviceName, blanks);
}

export async function spendNonce({ db, now }: Booking, request: SignedRequest): Promise<void> {
  const { count } = await db.usedNonce.createMany({ data: { ...request, usedAt: now }, skipDuplicates: true });
  if (!count) throw new ApiError('nonce_replayed', 'This nonce has been used. Sign a new message with a new nonce.');
}

/** Reads the messages by which a wallet asks for a trial or its credits, pays for a call, or proves a payment. */
@Injectable()
export class SignedRequests {
  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Chain) private readonly chain: Chain,
    @Inject(Clock) private readonly clock: Clock,
  ) {}

  async verify(request: WalletRequest, signed: SignedMessage): Promise<SignedRequest> {
    const text = signed.message.replaceAll('\r\n', '\n').trim();
    const terms = signInTerms(this.settings, request);
    const asked = readSignIn(text, terms) ?? this.readPlain(request, text);
    if (asked) return this.check(asked, signed);

    const signIn = terms && `A Sign-In with Ethereum message with ${JSON.stringify(terms)}`;
    const expected = this.settings.REQUIRE_SIGN_IN ? signIn : messageTemplate(request, this.settings.SERVICE_NAME);
    throw new ApiError('invalid_message', 'Sign a message in the form that "expected" shows.', {
      expected,
      sign_in: terms,
    });
  }

  async verifyCall(signed: SignedMessage, url: string): Promise<SignedRequest> {
    const asked = readSignIn(signed.message, signInTerms(this.settings, 'call'));
    if (asked?.uri !== url) throw new ApiError('invalid_message', "Sign the challenge of this request's own 402.");
    return this.check(asked, signed);
  }

  /** The texts that prove a payment with no `message` beside the signature, in each form that is accepted. */
  proofMessages({ tx_hash: txHash }: Confirmation, quote: Quote): { plain?: string; signIn?: string } {
    const payment = { memo: quote.memo, txHash };
    const terms = signInTerms(this.settings, 'proof');
    const own = { address: quote.wallet as Hex, issuedAt: secondsAfter(quote.expiresAt, -QUOTE_SECONDS) };
    return {
      plain: this.settings.REQUIRE_SIGN_IN ? undefined : walletProofMessage(this.settings.SERVICE_NAME, payment),
      signIn: terms ? createSiweMessage({ ...terms, ...own, ...signInProofFields(payment) }) : undefined,
    };
  }

  async provesPayment(request: Confirmation, quote: Quote): Promise<boolean> {
    const { plain, signIn } = this.proofMessages(request, quote);
    const { nonce, requestId } = signInProofFields({ memo: quote.memo, txHash: request.tx_hash });
    const own = readSignIn(request.message ?? '', signInTerms(this.settings, 'proof'));
    const isOfPayment =
      own?.nonce === nonce && own.requestId?.toLowerCase() === requestId && isInForce(own, this.clock.now());

    const signed = { address: quote.wallet as Hex, signature: request.signature as Hex };
    for (const message of isOfPayment ? [request.message] : [plain, signIn]) {
      if (message && (await this.chain.isSigned({ ...signed, message }))) return true;
    }
    return false;
  }

  private readPlain(request: WalletRequest, text: string): Asked | null {
    const [, sentence, address, timestamp = '', nonce] = MESSAGE.exec(text) ?? [];
    if (this.settings.REQUIRE_SIGN_IN || sentence !== requestSentence(request, this.settings.SERVICE_NAME)) return null;
    if (!address || !nonce || !Timestamp.safeParse(timestamp).success) return null;
    return { address: address as Hex, nonce, issuedAt: new Date(timestamp) };
  }

  private async check(asked: Asked, { message, signature }: SignedMessage): Promise<SignedRequest> {
    const now = this.clock.now();
    const ageMs = now.getTime() - asked.issuedAt.getTime();
    if (ageMs > MAX_AGE_MS || ageMs < -MAX_AHEAD_MS || !isInForce(asked, now)) {
      const fix =
        'The timestamp may be 10 minutes old or 60 s ahead, and the message must be in force. Sign a new one.';
      throw new ApiError('replay_window_expired', fix, { server_time: now.toISOString() });
    }

    const wallet = asked.address.toLowerCase();
    if (!(await this.chain.isSigned({ address: wallet as Hex, message, signature }))) {
      throw new ApiError('signature_invalid', `The signature is not that of ${wallet} over this exact message.`);
    }
    return { wallet, nonce: asked.nonce.toLowerCase() };
  }
}
