import { ApiError, type Answer } from '@fairfeed/contracts';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Counter } from 'prom-client';
import type { GatewaySettings } from '../settings';
import { Turns, type EndTurn } from './turns';

const MB = 1024 * 1024;
const MINUTE_MS = 60_000;
const CALLS = { waiting: 256, waitMs: 8000 };
const BODIES = { waiting: 32, waitMs: 30_000 };
/** Quicker answers are no real work. Past the longest, the delay is more likely ours than the caller's. */
const COUNTED_MS = { least: 100, most: 2000 };

const refusals = new Counter({
  name: 'fairfeed_share_refusals_total',
  help: 'Calls refused because their own account had too many calls or large bodies waiting, or uncharged.',
  labelNames: ['kind'],
});

interface Share {
  calls: Turns;
  bodies: Turns;
  uncharged: { until: number; bytes: number; workMs: number };
}

function refusal(kind: string, message: string, retryAfterSeconds: number): ApiError {
  refusals.inc({ kind });
  return new ApiError('rate_limit_exceeded', `${message} Nothing was charged.`, {}, { retryAfterSeconds });
}

/** What one account may take of this replica, in work and in bytes. Who has no account goes by address. */
@Injectable()
export class AccountShares {
  private readonly shares = new LRUCache<string, Share>({ max: 20_000 });

  constructor(@Inject(SETTINGS) private readonly settings: GatewaySettings) {}

  /** Gets an answer when the account's turn comes. Rejects if it does not. */
  async work(account: string, ask: () => Promise<Answer>): Promise<Answer> {
    const share = this.shareOf(account);
    const hasOverspent = share.uncharged.workMs > this.settings.UNCHARGED_SECONDS_PER_MINUTE * 1000;
    const endTurn = await share.calls.take(hasOverspent ? Infinity : 1, CALLS.waitMs);
    if (!endTurn) throw refusal('calls', 'This account has too many calls waiting. Send fewer at once.', 2);

    const startedAt = performance.now();
    const answer = await ask().finally(endTurn);
    const workMs = performance.now() - startedAt;
    if (answer.noCharge && answer.noCharge !== '5xx' && workMs > COUNTED_MS.least)
      share.uncharged.workMs += Math.min(workMs, COUNTED_MS.most);
    return answer;
  }

  /** An account's large bodies are taken one at a time, and at a set pace. Rejects if its turn does not come. */
  async turnForBody(account: string): Promise<(bytesRead: number) => void> {
    const endTurn: EndTurn | null = await this.shareOf(account).bodies.take(1, BODIES.waitMs);
    if (!endTurn) throw refusal('bodies', 'This account has too many large bodies waiting. Send one at a time.', 5);
    const startedAt = performance.now();
    return (bytesRead) => {
      const paceMs = (1000 * bytesRead) / MB / this.settings.ACCOUNT_BODY_MB_PER_SECOND;
      setTimeout(endTurn, Math.max(startedAt + paceMs - performance.now(), 0));
    };
  }

  noteUnchargedBody(account: string, bytes: number): void {
    this.shareOf(account).uncharged.bytes += bytes;
  }

  refusalOfBody(account: string): ApiError | null {
    const { bytes, until } = this.shareOf(account).uncharged;
    const limit = this.settings.UNCHARGED_MB_PER_MINUTE;
    if (bytes < limit * MB) return null;
    const waitSeconds = Math.ceil((until - performance.now()) / 1000);
    return refusal('uncharged', `The limit is ${limit} MB a minute of bodies that end uncharged.`, waitSeconds);
  }

  private shareOf(account: string): Share {
    let share = this.shares.get(account);
    if (!share) {
      const calls = new Turns(this.settings.ACCOUNT_CALLS_AT_WORK, CALLS.waiting);
      share = { calls, bodies: new Turns(1, BODIES.waiting), uncharged: { until: 0, bytes: 0, workMs: 0 } };
      this.shares.set(account, share);
    }
    const now = performance.now();
    if (share.uncharged.until <= now) share.uncharged = { until: now + MINUTE_MS, bytes: 0, workMs: 0 };
    return share;
  }
}
