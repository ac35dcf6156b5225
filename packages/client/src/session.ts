import { urlFor, type Endpoint, type Example } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { PRIVATE_PREFIX } from '@fairfeed/contracts/private';
import { PublicKey, Receipt, verifyReceipt } from '@fairfeed/receipts';
import { z } from 'zod';
import { ServiceError, VerificationError } from './errors';
import { sendWithRetries, type Received, type Sent, type TransportOptions } from './transport';

export interface SessionOptions extends TransportOptions {
  baseUrl: string;
  token?: string;
  /** The only keys to trust. By default, those that the service publishes. */
  keys?: readonly PublicKey[];
}

export interface RawRequest {
  method?: string;
  /** With its query string. */
  path: string;
  /** Text is sent as it is, and anything else as JSON. */
  body?: unknown;
  /** Give your own to make a retry safe across restarts too. */
  idempotencyKey?: string;
}

export function requestFor(endpoint: Endpoint, { body, ...query }: Record<string, unknown> = {}): RawRequest {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return { method: endpoint.method, path: urlFor(endpoint, Object.fromEntries(given) as Example['query']), body };
}

const KEYS_KEPT_MS = 5 * 60_000;

const PAID_ROUTES = endpoints
  .filter(({ access }) => access.kind === 'paid')
  .map(({ method, path }) => new RegExp(`^${method} .*${path.replace(/\{\w+\}/g, '[^/]+')}/?$`, 'i'));

/** Known beforehand, so that an answer cannot pass by having its billing and receipt taken off. */
const isPaid = ({ method, url }: Sent): boolean =>
  url.pathname.toLowerCase().includes(PRIVATE_PREFIX) ||
  PAID_ROUTES.some((route) => route.test(`${method} ${url.pathname}`));

/** Requests with one token: retried safely, and with each receipt verified before its answer is returned. */
export class Session {
  token: string | undefined;
  private published: readonly PublicKey[] = [];
  private keysReadAt = 0;

  constructor(private readonly options: SessionOptions) {
    this.token = options.token;
  }

  get baseUrl(): string {
    return this.options.baseUrl;
  }

  async send({
    method = 'GET',
    path,
    body,
    idempotencyKey = crypto.randomUUID(),
  }: RawRequest): Promise<Received['body']> {
    const isText = typeof body === 'string';
    const sent: Sent = {
      method,
      url: new URL(this.options.baseUrl.replace(/\/+$/, '') + path.replace(/^\/*/, '/')),
      body: isText || body === undefined ? body : JSON.stringify(body),
      headers: {
        'idempotency-key': idempotencyKey,
        'x-agent-nonce': crypto.randomUUID(),
        ...(body !== undefined && { 'content-type': isText ? 'text/plain' : 'application/json' }),
        ...(this.token && { authorization: `Bearer ${this.token}` }),
      },
    };
    const received = await sendWithRetries(sent, this.options);
    // `already_charged` carries the receipt of the earlier answer, which is not this one's.
    const isBilled = 'billing' in received.body || (received.status === 200 && isPaid(sent));
    if (isBilled && received.body.error !== 'already_charged') await this.verify(received, sent, path);
    if (received.status >= 400) throw new ServiceError(received.status, received.body as ServiceError['body']);
    return received.body;
  }

  /** The keys to check a signature with. They are fetched again for an id that is new, and now and then for revocations. */
  async keysFor(keyId: unknown): Promise<readonly PublicKey[]> {
    if (this.options.keys) return this.options.keys;
    if (!this.published.some(({ kid }) => kid === keyId) || Date.now() - this.keysReadAt > KEYS_KEPT_MS) {
      this.published = z.array(PublicKey).parse((await this.send({ path: '/.well-known/jwks.json' })).keys);
      this.keysReadAt = Date.now();
    }
    return this.published;
  }

  private async verify(
    { status, body, text }: Received,
    { method, url, headers, body: sentBody }: Sent,
    path: string,
  ): Promise<void> {
    const billing = body.billing as { credits_charged?: unknown; no_charge_reason?: unknown } | null;
    // A free answer goes unsigned when the signer is down. A charged one never does.
    if (body.receipt === undefined && billing?.credits_charged === 0 && (status !== 200 || billing.no_charge_reason))
      return;
    const receipt = Receipt.safeParse(body.receipt).data;
    const request = { method, path: new URL(path, 'http://service').pathname, query: url.searchParams, body: sentBody };
    const verdict = verifyReceipt(text, { keys: receipt ? await this.keysFor(receipt.key_id) : [], request });
    if (!verdict.valid) throw new VerificationError(verdict.error);
    if (receipt?.agent_nonce !== headers['x-agent-nonce'])
      throw new VerificationError('the receipt is of another call');
    if (!billing) throw new VerificationError('billing_mismatch');
  }
}
