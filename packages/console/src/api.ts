import type { Billing, Endpoint, ResponseOf } from '@fairfeed/contracts';
import { useEffect, useState } from 'preact/hooks';
import { Kept, useKept } from './kept';

export interface Answered<Body> {
  status: number;
  text: string;
  body: Body;
}

export interface Loading<Value> {
  value?: Value;
  error?: string;
  isBusy?: boolean;
}

export type Paid<E extends Endpoint> = ResponseOf<E> & { billing: Billing; empty_reason?: string; stale?: true };

/** The token and the last signed answer live only as long as the tab. */
export const token = new Kept(sessionStorage.getItem('token') ?? '');
export const lastSigned = new Kept('');

export function rememberToken(typed: string): void {
  token.set(typed.trim().replace(/^bearer\s+/i, ''));
  sessionStorage.setItem('token', token.value);
}

interface Request {
  method?: string;
  body?: string;
  withToken?: boolean;
}

export async function send<Body>(path: string, { withToken, ...init }: Request = {}): Promise<Answered<Body>> {
  // randomUUID is missing on a page that is served without TLS.
  const key = crypto.getRandomValues(new Uint32Array(4)).join('-');
  const headers =
    withToken && token.value ? { authorization: `Bearer ${token.value}`, 'idempotency-key': key } : undefined;
  const response = await fetch(path, { ...init, headers });
  const text = await response.text();
  if (response.headers.has('x-service-receipt-id')) lastSigned.set(text);
  return {
    status: response.status,
    text,
    body: (response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined) as Body,
  };
}

/** The body of a successful answer. A failure rejects with the service's own message. */
export async function ask<Body>(path: string, request?: Request): Promise<Body> {
  const { status, body } = await send<Body & { message?: string }>(path, request);
  if (status !== 200) throw new Error(body?.message ?? `The service answered ${status}.`);
  return body;
}

export function askWithToken<Body>(path: string, request?: Request): Promise<Body> {
  if (!token.value) return Promise.reject(new Error('This needs a token. You can get one under Account.'));
  return ask(path, { ...request, withToken: true });
}

const tasks = new Map<string, Kept<Loading<unknown>>>();

/**
 * Runs work on demand, and keeps its result under a name while other views are shown.
 * Asking again does nothing while it runs, so that it is not paid for twice.
 */
export function useTask<Value>(
  name: string,
): [Loading<Value>, run: (work: () => Promise<Value>) => void, clear: () => void] {
  const task = (tasks.get(name) ?? new Kept({})) as Kept<Loading<Value>>;
  tasks.set(name, task);
  const run = (work: () => Promise<Value>): void => {
    if (task.value.isBusy) return;
    task.set({ isBusy: true });
    work().then(
      (value) => task.set({ value }),
      (error: Error) => task.set({ error: error.message }),
    );
  };
  return [useKept(task), run, () => task.set({})];
}

/** Loads when `deps` change, and again at an interval. What was loaded stays on show meanwhile. */
export function useLoaded<Value>(load: () => Promise<Value>, deps: unknown[], everyMs?: number): Loading<Value> {
  const [state, setState] = useState<Loading<Value>>({ isBusy: true });
  useEffect(() => {
    let isCurrent = true;
    const refresh = (): void =>
      void load().then(
        (value) => isCurrent && setState({ value }),
        (error: Error) =>
          isCurrent && setState(({ value }) => ({ value: everyMs ? value : undefined, error: error.message })),
      );
    refresh();
    const timer = everyMs && setInterval(refresh, everyMs);
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, deps);
  return state;
}

export const useFree = <Body>(path: string, everyMs?: number): Loading<Body> =>
  useLoaded(() => ask<Body>(path), [path], everyMs);

export const useSandbox = (): boolean => useFree<{ mode: string }>('/api/health').value?.mode === 'sandbox';
