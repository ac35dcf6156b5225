import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { ApiError, invalidRequest } from '@fairfeed/contracts';
import { LOCKFILE_FORMATS } from '@fairfeed/contracts/security';
import { readLockfile, Unreadable, type Lockfile } from '@fairfeed/manifests';
import type { Reading } from './lockfile-worker';

const READ_IN_PLACE = 16 * 1024;
const HEAP_MB = 256;
const LONGEST_READ_MS = 10_000;
const IDLE_MS = 10_000;
const MOST_WAITING_BYTES = 64 * 1024 * 1024;

function refusal(message: string): ApiError {
  return invalidRequest({
    parameter: 'body',
    message: `${message} Send one of these as the body, as it is on disk: ${LOCKFILE_FORMATS.join(', ')}.`,
    allowed: LOCKFILE_FORMATS,
  });
}

/** One thread with a heap of its own reads one file at a time, so no file stalls the engine or exhausts its memory. */
class ReadingThread {
  private worker: Worker | undefined;
  private idle: NodeJS.Timeout | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private waitingBytes = 0;

  read(text: string): Promise<Reading> {
    if (this.waitingBytes + text.length > MOST_WAITING_BYTES)
      throw new ApiError('service_unavailable', 'Too many large lockfiles are waiting. Try again shortly.');
    this.waitingBytes += text.length;
    const reading = this.last.then(() => this.readNow(text)).finally(() => (this.waitingBytes -= text.length));
    this.last = reading.catch(() => {});
    return reading;
  }

  private async readNow(text: string): Promise<Reading> {
    clearTimeout(this.idle);
    const worker = (this.worker ??= this.start());
    try {
      worker.postMessage(text);
      const [reading] = (await once(worker, 'message', { signal: AbortSignal.timeout(LONGEST_READ_MS) })) as [Reading];
      this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
      return reading;
    } catch (error) {
      this.stop();
      const { code } = error as { code?: string };
      if (code === 'ERR_WORKER_OUT_OF_MEMORY') return { refusal: `Reading this takes over ${HEAP_MB} MB.` };
      throw code === 'ABORT_ERR'
        ? new ApiError('request_deadline_exceeded', 'Reading this lockfile took too long.')
        : error;
    }
  }

  private start(): Worker {
    const worker = new Worker(join(__dirname, 'lockfile-worker.js'), {
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    });
    // A read in progress hears of an error itself.
    worker.on('error', () => {}).unref();
    return worker;
  }

  private stop(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }
}

const thread = new ReadingThread();

export async function readBody(text: string): Promise<Lockfile> {
  try {
    const reading = text.length <= READ_IN_PLACE ? { lockfile: readLockfile(text) } : await thread.read(text);
    if ('refusal' in reading) throw new Unreadable(reading.refusal);
    return reading.lockfile;
  } catch (error) {
    throw error instanceof Unreadable ? refusal(error.message) : error;
  }
}
