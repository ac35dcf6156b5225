import type { Answer } from '@fairfeed/contracts';
import { captureCommitted } from '@fairfeed/contracts/sources';
import { Bus } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Call } from '../http/call';

const MAX_CACHED_BYTES = 16 * 1024 * 1024;

const keyOf = ({ endpoint, path, search }: Call): string => `${endpoint.method} ${path}?${search}`;

/** Keeps answers for as long as their owner allows, or until the next capture. */
@Injectable()
export class AnswerCache {
  private readonly answers = new LRUCache<string, Answer>({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: (answer, key) => answer.bytes.length + key.length + 1024,
  });
  private generation = 0;

  constructor(@Inject(Bus) bus: Bus) {
    bus.subscribe(captureCommitted, () => {
      this.generation++;
      this.answers.clear();
    });
  }

  get(call: Call): Answer | undefined {
    const cached = this.answers.get(keyOf(call));
    return cached && cached.cacheUntil > Date.now() ? cached : undefined;
  }

  async refresh(call: Call, ask: () => Promise<Answer>): Promise<Answer> {
    const { generation } = this;
    const answer = await ask();
    // The gateway's own documents follow the offer, and are kept where they are written.
    const { method, owner } = call.endpoint;
    const mayKeep =
      method === 'GET' && owner !== 'gateway' && answer.cacheUntil > Date.now() && generation === this.generation;
    if (mayKeep) this.answers.set(keyOf(call), answer);
    return answer;
  }
}
