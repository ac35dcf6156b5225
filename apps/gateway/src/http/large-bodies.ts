import type { IncomingMessage } from 'node:http';
import { ApiError, MAX_BODY_BYTES } from '@fairfeed/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { AccountShares } from '../limits/account-shares';
import { Turns } from '../limits/turns';
import { LedgerLink } from '../paid/ledger-link';
import { Offer } from '../offer/offer';
import { PaidCalls, type Reservation } from '../paid/paid-calls';
import { bearerOf, hashToken } from './bearer';
import type { Call, Reply } from './call';
import { IncomingBody } from './incoming-body';
import { errorReply } from './reply';

/** Of all accounts together. A body is copied a few times on its way to its owner. */
const BYTES_IN_MEMORY = 48 * 1024 * 1024;
const MEMORY_WAIT_MS = 15_000;

type Answering = (call: Call) => Promise<Reply>;

export function mayBeLarge({ headers }: IncomingMessage): boolean {
  return 'transfer-encoding' in headers || Number(headers['content-length']) > MAX_BODY_BYTES;
}

export function bodyTooLarge(limit: number): ApiError {
  return new ApiError('body_too_large', `This route takes a body of at most ${limit / 1024} KB.`);
}

/** Takes in bodies of over 64 KB: each only once its price is held, its sender's turn has come, and there is room. */
@Injectable()
export class LargeBodies {
  private readonly memory = new Turns(BYTES_IN_MEMORY, 1024);

  constructor(
    @Inject(PaidCalls) private readonly paidCalls: PaidCalls,
    @Inject(LedgerLink) private readonly ledger: LedgerLink,
    @Inject(AccountShares) private readonly shares: AccountShares,
    @Inject(Offer) private readonly offer: Offer,
  ) {}

  async handle(call: Call, request: IncomingMessage, answer: Answering): Promise<Reply> {
    call.endpoint = this.offer.termsOf(call.endpoint);
    const limit = call.endpoint.maxBodyBytes;
    const declared = Number(call.headers['content-length'] ?? limit);
    if (declared > limit) throw bodyTooLarge(limit);
    const body = new IncomingBody(request);
    if (!call.headers['content-length'] && (await body.readUpTo(MAX_BODY_BYTES)))
      return answer({ ...call, ...body.take() });

    const { accountId, refusal, headers, release } = await this.reserve(call);
    const sender = accountId ?? call.address;
    let endTurn: ((bytesRead: number) => void) | undefined;
    try {
      endTurn = await this.shares.turnForBody(sender);
      const overLimit = refusal ? null : this.shares.refusalOfBody(sender);
      const refused = overLimit ? errorReply(overLimit, call.requestId, headers) : refusal;
      if (refused) {
        await body.discardUpTo(limit);
        return refused;
      }

      const reply = await this.inMemory(declared, async () => {
        if (!(await body.readUpTo(limit))) throw bodyTooLarge(limit);
        // The call's own hold needs the hash of its body, and takes this one's place.
        await release?.();
        return answer({ ...call, ...body.take() });
      });
      if (!reply.isCharged) this.shares.noteUnchargedBody(sender, body.length);
      return reply;
    } catch (error) {
      return errorReply(error, call.requestId, headers);
    } finally {
      endTurn?.(body.length);
      await release?.();
    }
  }

  private async reserve(call: Call): Promise<Reservation> {
    const { access } = call.endpoint;
    if (access.kind === 'paid') return this.paidCalls.reserve(call, access);
    const token = bearerOf(call.headers);
    const identity = token ? await this.ledger.identify(hashToken(token)).catch(() => null) : null;
    return { accountId: identity?.accountId };
  }

  private async inMemory(bytes: number, work: () => Promise<Reply>): Promise<Reply> {
    const endTurn = await this.memory.take(bytes, MEMORY_WAIT_MS);
    if (!endTurn)
      throw new ApiError('service_unavailable', 'Too many large bodies are arriving. Nothing was charged; try again.');
    return work().finally(endTurn);
  }
}
