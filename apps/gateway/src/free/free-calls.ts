import { ApiError, type Access, type Answer, type Caller } from '@fairfeed/contracts';
import { freshnessReport } from '@fairfeed/contracts/discovery';
import { Inject, Injectable } from '@nestjs/common';
import { bearerOf, hashToken } from '../http/bearer';
import type { Call, Reply } from '../http/call';
import { Owners } from '../http/owners';
import { answerReply, errorReply, withMembers } from '../http/reply';
import { AddressLimits, rateLimitHeaders } from '../limits/address-limits';
import { Offer } from '../offer/offer';
import { offeredFreshness } from '../offer/offered-freshness';
import { invalidToken, routeNotAllowed } from '../paid/funding/funds';
import { LedgerLink } from '../paid/ledger-link';
import { AnswerCache } from './answer-cache';

function callerOf({ headers, address }: Call): Caller {
  const token = bearerOf(headers);
  return {
    address,
    tokenHash: token ? hashToken(token) : undefined,
    idempotencyKey: headers['idempotency-key']?.toString(),
  };
}

/** Answers the calls that spend no credits: free routes, previews, and a token holder's own records. */
@Injectable()
export class FreeCalls {
  constructor(
    @Inject(Owners) private readonly owners: Owners,
    @Inject(AddressLimits) private readonly limits: AddressLimits,
    @Inject(AnswerCache) private readonly cache: AnswerCache,
    @Inject(LedgerLink) private readonly ledger: LedgerLink,
    @Inject(Offer) private readonly offer: Offer,
  ) {}

  async handle(call: Call): Promise<Reply> {
    const allowance = await this.limits.countFreeCall(call);
    const headers = rateLimitHeaders(allowance);
    if (allowance.refusal) return errorReply(allowance.refusal, call.requestId, headers);

    const { access } = call.endpoint;
    if (access.kind === 'token') return answerReply(await this.askAsAccount(call), headers);
    if (access.kind === 'preview') return this.preview(call, access);

    const given = await this.askCached(call);
    const answer = call.endpoint.id === freshnessReport.id ? offeredFreshness(given, this.offer) : given;
    if (answer.status !== 200) return answerReply(answer, headers);
    const { contentType } = call.endpoint;
    headers['content-type'] =
      contentType === 'application/octet-stream' ? contentType : `${contentType}; charset=utf-8`;
    if (!answer.cacheUntil) return answerReply(answer, headers);

    const etag = `W/"${answer.hash.slice(-32)}"`;
    const reply = answerReply(answer, Object.assign(headers, { etag, 'cache-control': 'public, no-cache' }));
    return call.headers['if-none-match']?.includes(etag.slice(2))
      ? { ...reply, status: 304, body: new Uint8Array() }
      : reply;
  }

  private askCached(call: Call): Answer | Promise<Answer> {
    return this.cache.get(call) ?? this.cache.refresh(call, () => this.owners.ask(call, callerOf(call)));
  }

  private async askAsAccount(call: Call): Promise<Answer> {
    const caller = callerOf(call);
    if (!caller.tokenHash) throw new ApiError('token_required', 'Send your token as "Authorization: Bearer <token>".');
    const identity = await this.ledger.identify(caller.tokenHash);
    if (!identity) throw invalidToken(401);
    const { accountId, child } = identity;
    const { owner, path } = call.endpoint;
    // The ledger's own routes say for themselves what a child may do.
    if (owner !== 'payments-ledger' && child?.routes.length && !child.routes.includes(path))
      throw routeNotAllowed(path);
    await this.ledger.capturesSent(accountId);
    return this.owners.ask(call, { ...caller, accountId });
  }

  private async preview(call: Call, access: Extract<Access, { kind: 'preview' }>): Promise<Reply> {
    const allowance = await this.limits.countPreview(call, access.perDay);
    const answer = allowance.refusal ? null : await this.askCached(call);
    if (answer?.status !== 200) {
      await allowance.giveBack();
      return answer ? answerReply(answer) : errorReply(allowance.refusal, call.requestId, rateLimitHeaders(allowance));
    }
    const added = JSON.stringify({
      preview: true,
      rate_limit: { limit: allowance.limit, remaining: allowance.remaining, scope: 'per IP per UTC day' },
      upgrade: {
        premium_endpoint: access.premium,
        credits: this.offer.priceOf(access.premium),
        how_to_pay: '/api/payment/info',
      },
    });
    return withMembers(answerReply(answer, rateLimitHeaders(allowance)), added.slice(1, -1));
  }
}
