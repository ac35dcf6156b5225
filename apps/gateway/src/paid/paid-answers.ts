import { engineHead, type Answer, type Caller } from '@fairfeed/contracts';
import { Bus, failureAnswer } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { AnswerCache } from '../free/answer-cache';
import type { Call } from '../http/call';
import { Owners } from '../http/owners';
import { AccountShares } from '../limits/account-shares';

const HEAD_HOLDS_MS = 50;

/**
 * Gets a paid call's answer. A cached one is sold only when the engine has just said that no capture has come since,
 * so a lost nudge cannot sell old data, and nothing is charged while the engine is down. Many calls share that one question.
 */
@Injectable()
export class PaidAnswers {
  private head: { askedAt: number; lastCapture: Promise<number> } | undefined;

  constructor(
    @Inject(Bus) private readonly bus: Bus,
    @Inject(Owners) private readonly owners: Owners,
    @Inject(AnswerCache) private readonly cache: AnswerCache,
    @Inject(AccountShares) private readonly shares: AccountShares,
  ) {}

  /**
   * Starts that check, so that it runs while the hold is placed. With a likely payer, a route that only reads
   * is asked meanwhile too. The function that it returns never rejects.
   */
  prepare(call: Call, likelyPayer: string | undefined): (caller: Caller) => Promise<Answer> {
    const cached = this.cache.get(call);
    const onlyReads = call.method === 'GET' && call.endpoint.owner === 'verdict-engine';
    const accountId = !cached && onlyReads ? likelyPayer : undefined;
    const begun = accountId ? this.ask(call, { address: call.address, accountId }) : undefined;
    const lastCapture = cached && this.lastCapture();
    return async (caller) => {
      const isCurrent = cached && (cached.capture ?? -1) >= (await (lastCapture as Promise<number>));
      if (isCurrent && this.cache.get(call) === cached) return cached;
      return begun && caller.accountId === accountId ? begun : this.ask(call, caller);
    };
  }

  private ask(call: Call, caller: Caller): Promise<Answer> {
    return this.shares
      .work(caller.accountId ?? caller.address, () => this.cache.refresh(call, () => this.owners.ask(call, caller)))
      .catch((refusal: unknown): Answer => ({
        ...failureAnswer(refusal, call.requestId),
        noCharge: 'circuit_breaker',
      }));
  }

  private lastCapture(): Promise<number> {
    const now = performance.now();
    if (!this.head || now - this.head.askedAt > HEAD_HOLDS_MS) {
      const lastCapture = this.bus.request(engineHead, {}).then(
        ({ capture }) => capture,
        () => Infinity,
      );
      this.head = { askedAt: now, lastCapture };
    }
    return this.head.lastCapture;
  }
}
