import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { ApiError, MAX_BODY_BYTES } from '@fairfeed/contracts';

// Only a tool's `body` can be large. It comes back as text, which is all that a route wants and is cheap to hand over.
const READ_LARGE = `
  import('node:worker_threads').then(({ parentPort, workerData }) => {
    const message = JSON.parse(new TextDecoder().decode(workerData));
    const { body, ...rest } = message?.params?.arguments ?? {};
    if (body !== undefined) message.params.arguments = rest;
    const isSmall = JSON.stringify(message).length <= ${MAX_BODY_BYTES};
    if (body != null) rest.body = typeof body === 'string' ? body : JSON.stringify(body);
    parentPort.postMessage(isSmall ? message : undefined);
  });`;

/** Parses a JSON-RPC message; a large one off the event loop. Rejects if it is not JSON. */
export async function readMessage(bytes: Uint8Array | undefined): Promise<unknown> {
  if (!bytes || bytes.length <= MAX_BODY_BYTES) return JSON.parse(new TextDecoder().decode(bytes));
  const worker = new Worker(READ_LARGE, {
    eval: true,
    workerData: bytes,
    resourceLimits: { maxOldGenerationSizeMb: 128 },
  });
  const [message] = (await once(worker, 'message')) as [unknown];
  if (message === undefined) throw new ApiError('body_too_large', "Only a tool's `body` may be over 64 KB.");
  return message;
}
