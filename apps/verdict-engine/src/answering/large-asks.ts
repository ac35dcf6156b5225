import {
  ApiError,
  MAX_BODY_BYTES,
  REQUEST_DEADLINE_MS,
  type Answer,
  type Ask,
  type Endpoint,
} from '@fairfeed/contracts';
import pLimit, { type LimitFunction } from 'p-limit';
import { AnsweringThread, type LargeAsk, type ThreadLimits } from './answering-thread';

/** Under the gateway's 64 KB, since that much YAML already takes long enough for other calls to notice. */
const ANSWERED_IN_PLACE = 16 * 1024;
const MODEST_BYTES = 1024 * 1024;

const LIMITS = {
  workMs: 15_000,
  /** A new thread must load the catalog again. */
  idleMs: 300_000,
  waitMs: REQUEST_DEADLINE_MS,
  waitingBytes: 48 * 1024 * 1024,
};

type Limits = typeof LIMITS & ThreadLimits;

interface Lane {
  oneAtATime: LimitFunction;
  waitingBytes: number;
}

const emptyLane = (): Lane => ({ oneAtATime: pLimit(1), waitingBytes: 0 });

export function isLarge({ maxBodyBytes }: Endpoint, { bytes }: Ask): boolean {
  return maxBodyBytes > MAX_BODY_BYTES && (bytes?.length ?? 0) > ANSWERED_IN_PLACE;
}

/**
 * Requests with large bodies are answered on a thread, so that none stalls the engine or exhausts its memory. It takes
 * one at a time from each of two lanes, so an ordinary lockfile does not queue behind the largest files.
 */
export class LargeAsks {
  private readonly limits: Limits;
  private readonly lanes = { modest: emptyLane(), largest: emptyLane() };
  private thread: AnsweringThread | undefined;

  constructor(
    private readonly entry: string,
    private readonly workerData: unknown,
    limits: Partial<Limits> & Pick<Limits, 'heapMb'>,
  ) {
    this.limits = { ...LIMITS, ...limits };
  }

  /** The request's bytes may be gone afterwards. */
  async answer(job: LargeAsk): Promise<Answer> {
    const size = job.ask.bytes?.length ?? 0;
    const lane = size > MODEST_BYTES ? this.lanes.largest : this.lanes.modest;
    if (lane.waitingBytes + size > this.limits.waitingBytes)
      throw new ApiError('service_unavailable', 'Too many large bodies are waiting. Try again shortly.');
    lane.waitingBytes += size;
    const abandonedAt = performance.now() + this.limits.waitMs;
    return lane.oneAtATime(() => this.answerNow(job, abandonedAt)).finally(() => (lane.waitingBytes -= size));
  }

  private answerNow(job: LargeAsk, abandonedAt: number): Promise<Answer> {
    if (performance.now() > abandonedAt)
      throw new ApiError('request_deadline_exceeded', 'This body waited too long behind others. Try again shortly.');
    if (!this.thread || this.thread.hasEnded)
      this.thread = new AnsweringThread(this.entry, this.workerData, this.limits);
    return this.thread.answer(job);
  }
}
