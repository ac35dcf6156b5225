import { randomUUID } from 'node:crypto';
import { ApiError, type BusUser } from '@fairfeed/contracts';
import type { Msg, NatsConnection } from 'nats';
import { MARKER, type Frames } from './frames';
import { inboxPrefix, responderOf, uploadPrefix } from './subjects';

interface Pending {
  subject: string;
  frames: Uint8Array[];
  timer: NodeJS.Timeout;
  resolve(frames: Uint8Array[]): void;
  reject(error: ApiError): void;
}

export function unavailable(subject: string): ApiError {
  const service = subject.split('.')[0];
  return new ApiError(
    'service_unavailable',
    `The ${service} service cannot be reached. Nothing was charged; try again shortly.`,
  );
}

/** Sends frames and gathers the frames of each reply. The client library's own request takes only one of each. */
export class Requester {
  private readonly inboxes = new Map<BusUser, string>();
  private readonly pending = new Map<string, Pending>();
  private sequence = 0;

  constructor(
    private readonly connection: NatsConnection,
    private readonly user: BusUser,
  ) {}

  async send(subject: string, frames: Frames, timeoutMs: number): Promise<Uint8Array[]> {
    if (Array.isArray(frames)) return this.exchange(subject, frames[0], timeoutMs);

    // A queue group would scatter the pieces among replicas, so the one that takes the request fetches them.
    const uploadSubject = `${uploadPrefix(this.user)}.${responderOf(subject)}.${randomUUID()}`;
    const upload = this.connection.subscribe(uploadSubject, {
      callback: (error, message) => !error && void this.upload(message, frames),
    });
    try {
      return await this.exchange(
        subject,
        Buffer.concat([Buffer.of(MARKER.fetch), Buffer.from(uploadSubject)]),
        timeoutMs,
      );
    } finally {
      upload.unsubscribe();
    }
  }

  /** Replies sent while the connection was down are gone, so their callers need not wait for the deadline. */
  failAll(): void {
    for (const [replyTo, { subject }] of this.pending) this.settle(replyTo)?.reject(unavailable(subject));
  }

  /** Each piece waits until the server has the last, so that other calls on this connection pass between them. */
  private async upload(fetch: Msg, frames: Frames): Promise<void> {
    try {
      for (const frame of frames) {
        fetch.respond(frame);
        await this.connection.flush();
      }
    } catch {
      // The connection is lost, which fails the request itself.
    }
  }

  private exchange(subject: string, frame: Uint8Array, timeoutMs: number): Promise<Uint8Array[]> {
    return new Promise((resolve, reject) => {
      const replyTo = `${this.inboxFor(responderOf(subject))}.${(this.sequence++).toString(36)}`;
      this.connection.publish(subject, frame, { reply: replyTo });
      const timer = setTimeout(() => {
        const message = `No answer came within ${timeoutMs / 1000} s. Nothing was charged; try again.`;
        this.settle(replyTo)?.reject(new ApiError('request_deadline_exceeded', message));
      }, timeoutMs);
      this.pending.set(replyTo, { subject, frames: [], timer, resolve, reject });
    });
  }

  /** Each has its own random part, so that one responder cannot work out where another's replies go. */
  private inboxFor(responder: BusUser): string {
    let inbox = this.inboxes.get(responder);
    if (!inbox) {
      this.inboxes.set(responder, (inbox = `${inboxPrefix(this.user)}.${responder}.${randomUUID()}`));
      this.connection.subscribe(`${inbox}.*`, { callback: (error, message) => !error && this.receive(message) });
    }
    return inbox;
  }

  private receive({ subject: replyTo, data }: Msg): void {
    const pending = this.pending.get(replyTo);
    if (!pending) return;
    // The server itself answers with an empty message when nobody listens on the subject.
    if (data.length === 0) return this.settle(replyTo)?.reject(unavailable(pending.subject));
    pending.frames.push(data);
    if (data[0] === MARKER.last) this.settle(replyTo)?.resolve(pending.frames);
  }

  private settle(replyTo: string): Pending | undefined {
    const pending = this.pending.get(replyTo);
    clearTimeout(pending?.timer);
    this.pending.delete(replyTo);
    return pending;
  }
}
