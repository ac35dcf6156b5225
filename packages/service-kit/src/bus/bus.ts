import { ApiError, type BusEvent, type BusUser, type Message, type ReplyOf, type RequestOf } from '@fairfeed/contracts';
import { connect, Events, type Msg, type NatsConnection } from 'nats';
import { Histogram } from 'prom-client';
import type { z } from 'zod';
import { toFailure } from '../answers/failure';
import { log, requestContext } from '../process/logger';
import { traced, traceParents } from '../process/tracing';
import { decodeFrames, encodeError, encodeFrames, MARKER, type Frames } from './frames';
import { Requester, unavailable } from './requester';
import { inboxPrefix } from './subjects';

const UPLOAD_TIMEOUT_MS = 10_000;
const FLUSH_TIMEOUT_MS = 2000;

const handledSeconds = new Histogram({
  name: 'fairfeed_bus_handled_seconds',
  help: 'Time to answer a NATS request, by subject and by whether it failed on our side.',
  labelNames: ['subject', 'outcome'],
  buckets: [0.005, 0.025, 0.1, 0.25, 1, 5, 20],
});

export interface Serving {
  /** Takes no more requests, and resolves once those in progress are answered. */
  drain(): Promise<void>;
}

/** Typed requests and events over one NATS connection, which reconnects by itself. */
export class Bus {
  private readonly requester: Requester;
  private connected = true;

  private constructor(
    private readonly connection: NatsConnection,
    private readonly user: BusUser,
  ) {
    this.requester = new Requester(connection, user);
    void this.followStatus();
  }

  static async connect({ url, user }: { url: string; user: BusUser }): Promise<Bus> {
    const { host, protocol, username, password } = new URL(url);
    const connection = await connect({
      servers: host,
      name: user,
      ...(username && { user: decodeURIComponent(username), pass: decodeURIComponent(password) }),
      ...(protocol === 'tls:' && { tls: {} }),
      inboxPrefix: inboxPrefix(user),
      maxReconnectAttempts: -1,
      reconnectTimeWait: 250,
      ignoreAuthErrorAbort: true,
      pingInterval: 10_000,
      noAsyncTraces: true,
    });
    return new Bus(connection, user);
  }

  get isConnected(): boolean {
    return this.connected && !this.connection.isClosed();
  }

  /** Rejects with an `ApiError`: the handler's own, a quick 503 when nobody can answer, or a 504 at the deadline. */
  async request<M extends Message>(
    message: M,
    request: RequestOf<M>,
    timeoutMs: number = message.timeoutMs,
  ): Promise<ReplyOf<M>> {
    if (!this.isConnected) throw unavailable(message.subject);
    const meta = {
      requestId: requestContext.getStore()?.requestId,
      deadline: Date.now() + timeoutMs,
      traces: traceParents(),
    };
    const reply = await this.requester.send(message.subject, encodeFrames(meta, request), timeoutMs);
    return message.reply.parse(decodeFrames(reply).value) as ReplyOf<M>;
  }

  /** Answers a message, sharing the work with this service's other replicas. */
  serve<M extends Message>(message: M, handler: (request: RequestOf<M>) => Promise<ReplyOf<M>> | ReplyOf<M>): Serving {
    const running = new Set<Promise<void>>();
    const subscription = this.connection.subscribe(message.subject, {
      queue: this.user,
      callback: (err, received) => {
        if (err) return log.error({ err }, `The subscription to ${message.subject} failed`);
        const answering = this.answer(message, received, handler).finally(() => running.delete(answering));
        running.add(answering);
      },
    });
    return {
      drain: async () => {
        if (this.isConnected) await subscription.drain();
        await Promise.all(running);
      },
    };
  }

  publish<Payload extends z.ZodType>(event: BusEvent<Payload>, payload: z.output<Payload>): void {
    if (!this.isConnected) return;
    const [frame, ...rest] = encodeFrames({}, payload);
    if (rest.length) throw new Error(`${event.subject} must fit one message.`);
    this.connection.publish(event.subject, frame);
  }

  /** Every replica hears each event, unless `shared` makes them take turns. */
  subscribe<Payload extends z.ZodType>(
    event: BusEvent<Payload>,
    listener: (payload: z.output<Payload>) => void,
    { shared = false }: { shared?: boolean } = {},
  ): void {
    this.connection.subscribe(event.subject, {
      queue: shared ? this.user : undefined,
      callback: (failure, received) => {
        try {
          if (failure) throw failure;
          listener(event.payload.parse(decodeFrames([received.data]).value));
        } catch (err) {
          log.error({ err }, `An event on ${event.subject} was lost`);
        }
      },
    });
  }

  /** Resolves once the server has all that was sent, or has stayed silent for two seconds. */
  async flush(): Promise<void> {
    if (!this.isConnected) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, FLUSH_TIMEOUT_MS);
      const done = (): void => resolve(clearTimeout(timer));
      this.connection.flush().then(done, done);
    });
  }

  async close(): Promise<void> {
    await this.flush();
    await this.connection.close();
  }

  private async answer<M extends Message>(
    message: M,
    received: Msg,
    handler: (request: RequestOf<M>) => unknown,
  ): Promise<void> {
    const stopTimer = handledSeconds.startTimer({ subject: message.subject });
    let requestId: string | undefined;
    let reply: Frames;
    try {
      const { meta, value } = decodeFrames(
        received.data[0] === MARKER.fetch ? await this.fetchUpload(received) : [received.data],
      );
      if (meta.deadline && meta.deadline < Date.now()) return;
      requestId = meta.requestId;
      const request = message.request.parse(value) as RequestOf<M>;
      const step = { name: message.subject, kind: 'SERVER', requestId, parents: meta.traces ?? [] } as const;
      reply = encodeFrames(
        {},
        await (requestId || meta.traces ? traced(step, async () => handler(request)) : handler(request)),
      );
      stopTimer({ outcome: 'ok' });
    } catch (err) {
      if (!(err instanceof ApiError)) log.error({ err, request_id: requestId }, `${message.subject} failed`);
      const failure = toFailure(err);
      reply = encodeError(failure);
      stopTimer({ outcome: failure.status >= 500 ? 'error' : 'ok' });
    }
    if (this.isConnected) for (const frame of reply) received.respond(frame);
  }

  private fetchUpload({ data }: Msg): Promise<Uint8Array[]> {
    return this.requester.send(Buffer.from(data.subarray(1)).toString(), [Buffer.of(MARKER.last)], UPLOAD_TIMEOUT_MS);
  }

  private async followStatus(): Promise<void> {
    for await (const { type, data } of this.connection.status()) {
      if (type === Events.Disconnect) {
        this.connected = false;
        this.requester.failAll();
        log.warn('NATS is unreachable');
      } else if (type === Events.Reconnect) {
        this.connected = true;
        log.info('NATS is back');
      } else if (type === Events.Error) log.error({ reason: data }, 'NATS refused an operation');
    }
  }
}
