import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';

const nextTurns = new LRUCache<string, number>({ max: 5000 });

/** Waits until a host may be asked again. All of this process's sources share the turns. */
export async function takeTurn(host: string, gapMs: number, signal: AbortSignal): Promise<void> {
  const turn = Math.max(Date.now(), nextTurns.get(host) ?? 0);
  nextTurns.set(host, turn + gapMs);
  if (turn > Date.now()) await sleep(turn - Date.now(), undefined, { signal });
}

/** `Retry-After` is either seconds or an HTTP date. */
export function retryAfterMs(header: string | string[] | undefined): number | undefined {
  if (typeof header !== 'string') return undefined;
  const waitMs = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}
