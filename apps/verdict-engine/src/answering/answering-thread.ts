import { Worker } from 'node:worker_threads';
import { ApiError, invalidRequest, type Answer, type Ask } from '@fairfeed/contracts';
import type { Heads } from '@fairfeed/datastore';
import { log } from '@fairfeed/service-kit';

const IN_PARTS = 'Send it in several parts.';

export interface LargeAsk {
  ask: Ask;
  sources: Heads['sources'];
  now: Date;
}

export interface ThreadLimits {
  heapMb: number;
  workMs: number;
  idleMs: number;
}

interface Running {
  size: number;
  timer: NodeJS.Timeout;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

/** A thread with a heap of its own. It ends when it is idle, or when a request passes a limit. */
export class AnsweringThread {
  hasEnded = false;
  private readonly worker: Worker;
  private readonly running = new Map<number, Running>();
  private sequence = 0;
  private idle: NodeJS.Timeout | undefined;

  constructor(
    entry: string,
    workerData: unknown,
    private readonly limits: ThreadLimits,
  ) {
    this.worker = new Worker(entry, { workerData, resourceLimits: { maxOldGenerationSizeMb: limits.heapMb } })
      .on('message', ([id, answer]: [number, Answer]) => this.finish(id, answer))
      .on('error', (error) => this.fail(error));
    this.worker.unref();
  }

  answer(job: LargeAsk): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const { bytes } = job.ask;
      const size = bytes?.length ?? 0;
      const id = this.sequence++;
      // Bytes too many for Node's shared pool have memory of their own, which is handed over without a copy.
      this.worker.postMessage([id, job], bytes && size > Buffer.poolSize ? [bytes.buffer as ArrayBuffer] : []);
      clearTimeout(this.idle);
      const giveUp = (): void =>
        this.end({ id, error: new ApiError('request_deadline_exceeded', `This body took too long. ${IN_PARTS}`) });
      this.running.set(id, { size, timer: setTimeout(giveUp, this.limits.workMs), resolve, reject });
    });
  }

  private finish(id: number, answer: Answer): void {
    const running = this.running.get(id);
    if (!running) return;
    clearTimeout(running.timer);
    this.running.delete(id);
    if (!this.running.size) this.idle = setTimeout(() => this.end(), this.limits.idleMs).unref();
    running.resolve(answer);
  }

  /** The largest body in hand is taken for the cause. */
  private fail(err: NodeJS.ErrnoException): void {
    log.warn({ err }, 'The thread for large bodies failed');
    const [largest] = [...this.running].sort(([, a], [, b]) => b.size - a.size);
    const message = `This takes over ${this.limits.heapMb} MB of memory. ${IN_PARTS}`;
    const error = err.code === 'ERR_WORKER_OUT_OF_MEMORY' ? invalidRequest({ parameter: 'body', message }) : err;
    this.end(largest && { id: largest[0], error });
  }

  private end(cause?: { id: number; error: unknown }): void {
    this.hasEnded = true;
    void this.worker.terminate();
    const interrupted = new ApiError('service_unavailable', 'This was interrupted. Nothing was charged; try again.');
    for (const [id, running] of this.running) {
      clearTimeout(running.timer);
      running.reject(id === cause?.id ? cause.error : interrupted);
    }
    this.running.clear();
  }
}
