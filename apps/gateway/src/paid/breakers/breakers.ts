import { ApiError } from '@fairfeed/contracts';
import { createBatcher, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { LimitStore } from '../../limits/limit-store';
import type { GatewaySettings } from '../../settings';
import { MemoryWindows } from './memory-windows';
import { RedisWindows } from './redis-windows';
import { BREAKERS, type PerBreaker, type Verdict } from './rules';

/** After Redis fails, calls go on without it for this long, so that one that hangs does not slow them all. */
const REDIS_REST_MS = 2000;
const MAX_JUDGED = 1024;

/** Stops an agent that is stuck in a loop, or spending too fast, before it costs anything. */
@Injectable()
export class Breakers {
  private readonly limits: PerBreaker<number>;
  private readonly judge: (keys: PerBreaker<string>) => Promise<Verdict>;

  constructor(@Inject(SETTINGS) settings: GatewaySettings, @Inject(LimitStore) { redis }: LimitStore) {
    this.limits = [settings.BREAKER_IDENTICAL_PER_MINUTE, settings.BREAKER_CALLS_PER_MINUTE];
    const shared = new RedisWindows(redis, this.limits);
    const local = new MemoryWindows(this.limits);
    let restUntil = 0;

    this.judge = createBatcher(
      async (calls: PerBreaker<string>[]) => {
        const now = Date.now();
        if (redis.status === 'ready' && now >= restUntil) {
          try {
            return await shared.count(calls, now);
          } catch {
            restUntil = Date.now() + REDIS_REST_MS;
          }
        }
        return calls.map((keys) => local.count(keys, now));
      },
      { maxBatch: MAX_JUDGED },
    );
  }

  /** Counts a call, and resolves to its refusal if a breaker is or has now tripped. A child's loop stops that child alone. */
  async count(accountId: string, requestHash: string, childId?: string): Promise<ApiError | null> {
    const verdict = await this.judge([`calls:${childId ?? accountId}:${requestHash.slice(-20)}`, `calls:${accountId}`]);
    if (!verdict) return null;

    const { kind, code } = BREAKERS[verdict.breaker]!;
    const retryAfterSeconds = Math.ceil(verdict.waitMs / 1000);
    const calls = kind === 'identical_request' ? 'identical calls' : 'calls';
    const message = `This account made over ${this.limits[verdict.breaker]} ${calls} in a minute. Nothing was charged; wait ${retryAfterSeconds} s.`;
    return new ApiError(code, message, { trip_kind: kind }, { retryAfterSeconds });
  }
}
