import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import type { Reply } from './call';
import { wholeBody } from './reply';

const SMALLEST_WORTHWHILE = 8 * 1024;

// Keyed by the bytes themselves, so a compressed copy lives exactly as long as their cache keeps them.
const copies = new WeakMap<Uint8Array, Promise<Buffer>>();

export function wantsCompression({ body }: Reply, acceptEncoding: string = ''): boolean {
  return body.length >= SMALLEST_WORTHWHILE && negotiate(acceptEncoding, ['gzip']) === 'gzip';
}

/** Compresses off the event loop: well for a body that is served many times, quickly for one that is served once. */
export async function compress(reply: Reply): Promise<Reply> {
  const body = wholeBody(reply);
  if (reply.isReused && !reply.ending && !copies.has(body)) copies.set(body, promisify(gzip)(body));
  return {
    ...reply,
    body: await (copies.get(body) ?? promisify(gzip)(body, { level: 1 })),
    ending: undefined,
    headers: { ...reply.headers, 'content-encoding': 'gzip', vary: 'Accept-Encoding' },
  };
}
