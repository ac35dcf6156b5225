import type { ErrorCode } from '@fairfeed/contracts';
import { NetworkError } from './errors';

const LONGEST_WAIT_MS = 10_000;
const TIMEOUT_MS = 60_000;
const PASSING: readonly ErrorCode[] = [
  'service_unavailable',
  'request_deadline_exceeded',
  'request_in_flight',
  'chain_unavailable',
  'screening_unavailable',
  'rate_limit_exceeded',
];

export interface Sent {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: string;
}

export interface Received {
  status: number;
  /** A document that is not JSON comes as `{ text }`. */
  body: Record<string, unknown>;
  text: string;
}

export interface TransportOptions {
  fetch?: typeof fetch;
  /** Tries of one request. 5 by default. */
  attempts?: number;
  /** The first wait between tries, which then doubles. 250 ms by default. */
  retryMs?: number;
}

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Sends the same request, idempotency key included, until it gets an answer that waiting will not change. */
export async function sendWithRetries(
  { url, ...request }: Sent,
  { fetch: send = fetch, attempts = 5, retryMs = 250 }: TransportOptions,
): Promise<Received> {
  for (let attempt = 1; ; attempt++) {
    let waitMs = retryMs * 2 ** (attempt - 1) * (1 + Math.random() / 2);
    try {
      const response = await send(url, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) });
      const isJson = response.headers.get('content-type')?.includes('json');
      if (!isJson && !response.ok) throw new Error(`Something before the service answered ${response.status}.`);
      const text = await response.text();
      const body = (isJson ? JSON.parse(text) : { text }) as Received['body'];
      waitMs = Math.max(waitMs, 1000 * Number(response.headers.get('retry-after')) || 0);
      if (!PASSING.includes(body.error as ErrorCode) || attempt >= attempts || waitMs > LONGEST_WAIT_MS)
        return { status: response.status, body, text };
    } catch (cause) {
      if (attempt >= attempts)
        throw new NetworkError(`${url.origin} gave no answer in ${attempts} tries: ${(cause as Error).message}`, {
          cause,
        });
    }
    await sleep(Math.min(waitMs, LONGEST_WAIT_MS));
  }
}
