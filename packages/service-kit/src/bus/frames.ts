// The wire format. A NATS message is one marker byte and a piece of a payload.
// A payload is a line of JSON, [meta, value], followed by the value's `bytes` field, raw.
import { ApiError, ErrorCode } from '@fairfeed/contracts';
import { z } from 'zod';
import { CHUNK_BYTES, MAX_PAYLOAD_BYTES } from './subjects';

export const MARKER = { last: 0x2e, more: 0x2b, fetch: 0x3e } as const;
const NEWLINE = 0x0a;

const Meta = z.object({
  requestId: z.string().optional(),
  /** Epoch milliseconds after which nobody waits for the reply. */
  deadline: z.number().optional(),
  /** A W3C `traceparent` for each sampled call that the request serves. */
  traces: z.array(z.string()).optional(),
  hasBytes: z.boolean().optional(),
  error: z
    .object({
      code: ErrorCode,
      message: z.string(),
      fields: z.record(z.string(), z.unknown()),
      status: z.number(),
      retryAfterSeconds: z.number().optional(),
    })
    .optional(),
});
export type Meta = z.infer<typeof Meta>;

/** One NATS message, or several that are each made when they are sent, so that no second copy of a large value is held. */
export type Frames = [Buffer] | Generator<Buffer>;

function* marked(pieces: readonly Uint8Array[]): Generator<Buffer> {
  for (const [index, piece] of pieces.entries())
    yield Buffer.concat([Buffer.of(index + 1 < pieces.length ? MARKER.more : MARKER.last), piece]);
}

export function encodeFrames(meta: Meta, value: unknown): Frames {
  const bytes = (value as { bytes?: Uint8Array } | null | undefined)?.bytes;
  const line = JSON.stringify(
    bytes
      ? [
          { hasBytes: true, ...meta },
          { ...(value as object), bytes: undefined },
        ]
      : [meta, value],
  );
  const head = Buffer.from(`${String.fromCharCode(MARKER.last)}${line}\n`);
  const length = head.length + (bytes?.length ?? 0);
  if (length <= CHUNK_BYTES) return [bytes ? Buffer.concat([head, bytes]) : head];
  if (length > MAX_PAYLOAD_BYTES) throw new Error(`A payload of ${length} bytes is too large to send.`);

  const pieces = [head.subarray(1), bytes ?? Buffer.of()].flatMap((part) =>
    Array.from({ length: Math.ceil(part.length / CHUNK_BYTES) }, (_, index) =>
      part.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
    ),
  );
  return marked(pieces);
}

export function encodeError({ code, message, fields, status, retryAfterSeconds }: ApiError): Frames {
  return encodeFrames({ error: { code, message, fields, status, retryAfterSeconds } }, null);
}

/** Throws the `ApiError` that the frames carry, if they carry one. */
export function decodeFrames(frames: readonly Uint8Array[]): { meta: Meta; value: unknown } {
  // Copying also keeps a small value from holding the connection's whole read buffer alive.
  const payload = Buffer.concat(frames.map((frame) => frame.subarray(1)));
  const lineEnd = payload.indexOf(NEWLINE);
  const [rawMeta, value] = JSON.parse(payload.toString('utf8', 0, lineEnd)) as [unknown, object];
  const meta = Meta.parse(rawMeta);
  if (meta.error) throw new ApiError(meta.error.code, meta.error.message, meta.error.fields, meta.error);
  return { meta, value: meta.hasBytes ? Object.assign(value, { bytes: payload.subarray(lineEnd + 1) }) : value };
}
