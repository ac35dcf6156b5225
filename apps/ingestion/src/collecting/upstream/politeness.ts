import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { SourceError } from '../source-error';
import type { OpenedResponse } from './transport';

const HOUR_MS = 3_600_000;
/** GitHub's advice where a refusal names no time. It doubles with each refusal in a row. */
const FIRST_PAUSE_MS = 60_000;
const LONGEST_PAUSE_MS = 24 * HOUR_MS;
/** After a pause, the urgent sources have the host to themselves for this long. */
const HEAD_START_MS = 30_000;
/** The rest of a host's limit is left to the urgent sources. */
const ORDINARY_SHARE = 0.7;
const SMALLEST_ALLOWANCE = 5;
const LIMIT_REMEMBERED_MS = 24 * HOUR_MS;

/** Where replicas that share an address tell each other of pauses. Losing it costs one more refusal. */
export interface SharedPauses {
  get(host: string): Promise<number>;
  set(host: string, until: number): Promise<unknown>;
}

interface HostState {
  nextTurn: number;
  pausedUntil: number;
  refusals: number;
  /** When each request of the last hours was sent. */
  sent: number[];
  /** What its last refusal showed of the host's limit. */
  limit?: { requests: number; windowMs: number; until: number };
}

/** How long a host asks to be left alone, by `Retry-After` in seconds or as a date, or by GitHub's reset time. */
export function askedWaitMs({ headers }: Pick<OpenedResponse, 'headers'>): number | undefined {
  const { 'retry-after': after, 'x-ratelimit-remaining': remaining, 'x-ratelimit-reset': reset } = headers;
  const byReset = remaining === '0' ? Number(reset) * 1000 - Date.now() : NaN;
  const waitMs =
    typeof after !== 'string' ? byReset : /^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}

/** Keeps every source within each host's limits. */
export class HostManners {
  private readonly hosts = new LRUCache<string, HostState>({
    max: 5000,
    memoMethod: () => ({ nextTurn: 0, pausedUntil: 0, refusals: 0, sent: [] }),
  });

  constructor(private readonly shared?: SharedPauses) {}

  /** Waits out the gap since the host's last request. While the host must be left alone it throws, with the time to come back. */
  async takeTurn(
    host: string,
    { gapMs, urgent, signal }: { gapMs: number; urgent: boolean; signal: AbortSignal },
  ): Promise<void> {
    const state = this.hosts.memo(host);
    state.pausedUntil = Math.max(state.pausedUntil, (await this.shared?.get(host)) ?? 0);
    this.refuseIfResting(host, state, urgent);
    const turn = Math.max(Date.now(), state.nextTurn);
    state.nextTurn = turn + gapMs;
    if (turn > Date.now()) await sleep(turn - Date.now(), undefined, { signal });
    // Another source may have been refused meanwhile.
    this.refuseIfResting(host, state, urgent);
    const keptFrom = Date.now() - Math.max(HOUR_MS, state.limit?.windowMs ?? 0);
    while ((state.sent[0] ?? Infinity) < keptFrom) state.sent.shift();
    state.sent.push(Date.now());
  }

  /** Learns from an answer. Returns how long the host is paused if this one was a refusal. */
  async heed(host: string, response: OpenedResponse): Promise<number | undefined> {
    const state = this.hosts.memo(host);
    const asked = askedWaitMs(response);
    const isRefusal = response.status === 429 || (response.status === 403 && asked !== undefined);
    state.refusals = isRefusal ? state.refusals + 1 : 0;
    if (!isRefusal && response.headers['x-ratelimit-remaining'] !== '0') return undefined;

    const now = Date.now();
    const pauseMs = Math.min(asked ?? FIRST_PAUSE_MS * 2 ** Math.min(state.refusals - 1, 6), LONGEST_PAUSE_MS);
    state.pausedUntil = Math.max(state.pausedUntil, now + pauseMs);
    await this.shared?.set(host, state.pausedUntil);
    if (!isRefusal) return undefined;
    const windowMs = state.pausedUntil - (state.sent[0] ?? now);
    state.limit = { requests: state.sent.length - 1, windowMs, until: now + LIMIT_REMEMBERED_MS };
    return pauseMs;
  }

  private refuseIfResting(host: string, { pausedUntil, sent, limit }: HostState, urgent: boolean): void {
    const now = Date.now();
    let opensAt = pausedUntil && pausedUntil + (urgent ? 0 : HEAD_START_MS);
    if (!urgent && limit && limit.until > now) {
      const allowance = Math.max(SMALLEST_ALLOWANCE, Math.floor(ORDINARY_SHARE * limit.requests));
      opensAt = Math.max(opensAt, (sent.at(-allowance) ?? -Infinity) + limit.windowMs);
    }
    if (opensAt <= now) return;
    const message = `${host} limits its callers, and is left alone until ${new Date(opensAt).toISOString()}.`;
    throw new SourceError('refused', message, { postponed: true, retryAfterMs: opensAt - now });
  }
}
