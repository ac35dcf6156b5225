import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { invalidRequest } from '@fairfeed/contracts';

const GRACE_MS = 5000;
const SLOWEST_BYTES_PER_MS = 200;

/** A request's body, left in the socket until it is asked for, and hashed a piece at a time as it comes. */
export class IncomingBody {
  length = 0;
  private bytes = Buffer.alloc(0);
  private readonly hash = createHash('sha256');

  constructor(private readonly request: IncomingMessage) {}

  /** Resolves to false, with more unread, if the body is longer than this. */
  readUpTo(limit: number): Promise<boolean> {
    return this.consume(limit, (piece) => {
      if (this.length + piece.length > this.bytes.length) this.grow(this.length + piece.length);
      piece.copy(this.bytes, this.length);
      this.hash.update(piece);
    });
  }

  /** Many clients read no reply until they have sent all. */
  async discardUpTo(limit: number): Promise<boolean> {
    return this.consume(limit, () => {}).catch(() => false);
  }

  take(): { bytes: Uint8Array | undefined; bodyDigest: string } {
    return {
      bytes: this.length ? this.bytes.subarray(0, this.length) : undefined,
      bodyDigest: this.hash.digest('hex'),
    };
  }

  /** To the declared length at once, since pieces that are kept until the end cost a long garbage collection. */
  private grow(needed: number): void {
    const larger = Buffer.allocUnsafe(Math.max(needed, Number(this.request.headers['content-length'] ?? 2 * needed)));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }

  private async consume(limit: number, use: (piece: Buffer) => void): Promise<boolean> {
    const startedAt = performance.now();
    // Memory is set aside for this body, so one that trickles would keep others out.
    const timer = setInterval(() => {
      if (performance.now() - startedAt > GRACE_MS + this.length / SLOWEST_BYTES_PER_MS) this.request.destroy();
    }, 1000);
    try {
      for await (const piece of this.request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        use(piece);
        if ((this.length += piece.length) > limit) return false;
        // Otherwise megabytes are read and hashed in one turn, ahead of every other call.
        await setImmediate();
      }
      return true;
    } catch {
      throw invalidRequest({ parameter: 'body', message: 'It was cut short, or came too slowly.' });
    } finally {
      clearInterval(timer);
    }
  }
}
