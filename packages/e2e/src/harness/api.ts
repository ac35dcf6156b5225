import { urlFor, type Endpoint, type Example } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { z } from 'zod';

export interface ApiResponse {
  status: number;
  headers: Headers;
  /** Parsed, when the answer is JSON. A spec reaches into it freely, and its assertions say what must be there. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  body: any;
  text: string;
}

export interface CallOptions {
  headers?: Record<string, string>;
  /** Sent as JSON, unless it is already text or bytes. */
  body?: unknown;
}

// Fixed paths first, so that `/kev/full` is not taken for `/kev/{id}`.
const routes = endpoints
  .toSorted((a, b) => Number(a.path.includes('{')) - Number(b.path.includes('{')))
  .map((endpoint) => ({ endpoint, pattern: new RegExp(`^${endpoint.path.replace(/\{\w+\}/g, '[^/]+')}$`) }));

function holdToContract(method: string, url: URL, body: unknown): void {
  if (url.searchParams.has('fields')) return;
  const route = routes.find(({ endpoint, pattern }) => endpoint.method === method && pattern.test(url.pathname));
  const result = route?.endpoint.response.safeParse(body);
  if (result?.error) throw new Error(`${method} ${url.pathname} broke its contract:\n${z.prettifyError(result.error)}`);
}

/** One buyer's calls to a fleet. Every JSON answer with status 200 is held to its endpoint's response schema, unless `fields` has cut it. */
export class Api {
  /** A spec that runs an earlier release turns this off, since its answers lack today's fields. */
  static holdsToContracts = true;

  constructor(
    readonly baseUrl: string,
    readonly token: string | null,
  ) {}

  get anonymous(): Api {
    return this.as(null);
  }

  as(token: string | null): Api {
    return new Api(this.baseUrl, token);
  }

  get(path: string, options?: CallOptions): Promise<ApiResponse> {
    return this.send('GET', path, options);
  }

  post(path: string, body: unknown, options?: CallOptions): Promise<ApiResponse> {
    return this.send('POST', path, { ...options, body });
  }

  delete(path: string, options?: CallOptions): Promise<ApiResponse> {
    return this.send('DELETE', path, options);
  }

  /** Calls an endpoint by its contract, with its own example unless given other input. */
  call(endpoint: Endpoint, { query, body }: Example = endpoint.example(new Date())): Promise<ApiResponse> {
    return this.send(endpoint.method, urlFor(endpoint, query), { body });
  }

  async balance(): Promise<number> {
    const { status, body, text } = await this.get('/api/payment/balance');
    if (status !== 200) throw new Error(`The balance could not be read: ${text}`);
    return body.balance;
  }

  async send(method: string, path: string, { headers = {}, body }: CallOptions = {}): Promise<ApiResponse> {
    const url = new URL(this.baseUrl + path);
    const isRaw = body === undefined || typeof body === 'string' || ArrayBuffer.isView(body);
    const sent = new Headers(headers);
    if (this.token && !sent.has('authorization')) sent.set('authorization', `Bearer ${this.token}`);
    if (!isRaw && !sent.has('content-type')) sent.set('content-type', 'application/json');

    const response = await fetch(url, {
      method,
      headers: sent,
      body: isRaw ? (body as BodyInit) : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text !== '' && response.headers.get('content-type')?.includes('json');
    const parsed: unknown = isJson ? JSON.parse(text) : undefined;
    if (isJson && response.status === 200 && Api.holdsToContracts) holdToContract(method, url, parsed);
    return { status: response.status, headers: response.headers, body: parsed, text };
  }
}
