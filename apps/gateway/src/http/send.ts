import type { FastifyInstance, FastifyReply } from 'fastify';
import { PAYMENT_HEADERS } from '../paid/paid-call';
import type { Reply } from './call';
import { compress, wantsCompression } from './compression';
import { mayBeLarge } from './large-bodies';

declare module 'fastify' {
  interface FastifyInstance {
    /** Names and values in turn, as `writeHead` takes them. */
    commonHeaders: string[];
  }
}

/** Any origin may call. No call uses cookies, so the wildcard exposes every header; some clients look for the payment ones by name. */
export function setUpCommonHeaders(fastify: FastifyInstance, isSandbox: boolean): void {
  const headers = {
    'access-control-allow-origin': '*',
    'access-control-expose-headers': ['*', ...PAYMENT_HEADERS].join(', '),
    'x-content-type-options': 'nosniff',
    ...(isSandbox && { 'x-service-mode': 'sandbox' }),
  };
  fastify.decorate('commonHeaders', Object.entries(headers).flat());
  fastify.options('*', (request, response) => {
    const allowed = {
      'access-control-allow-methods': 'GET, POST, DELETE',
      'access-control-allow-headers': request.headers['access-control-request-headers'] ?? '*',
      'access-control-max-age': '86400',
      vary: 'Access-Control-Request-Headers',
    };
    send(response, { status: 204, headers: allowed, body: new Uint8Array() });
  });
}

/** Writes straight to the socket: a reply is already bytes, and Fastify's own path would cost a third of a cached call. */
export function send(response: FastifyReply, reply: Reply): void {
  void response.hijack();
  if (!wantsCompression(reply, response.request.headers['accept-encoding'])) return write(response, reply);
  void compress(reply)
    .catch(() => reply)
    .then((compressed) => write(response, compressed));
}

function write({ raw, request, server }: FastifyReply, { status, headers, body, ending, onSent }: Reply): void {
  const open = raw.socket?.writable ?? !request.raw.socket.destroyed;
  const head = [...server.commonHeaders, 'x-request-id', request.id];
  for (const name in headers) head.push(name, headers[name] as string);
  if (status !== 204 && status !== 304)
    head.push('content-length', String(ending ? body.length - 1 + ending.length : body.length));
  if (body.length && !headers['content-type']) head.push('content-type', 'application/json; charset=utf-8');
  // A connection that was busy when the drain began would be kept alive, and the drain with it. A refused body is left unread.
  if (!server.server.listening || status === 413 || (!request.raw.complete && mayBeLarge(request.raw)))
    head.push('connection', 'close');
  raw.writeHead(status, head);
  if (ending) raw.write(body.subarray(0, -1));
  raw.end(ending ?? body);
  onSent?.(open);
}
