import { getOrMake, type Answer, type Ask, type Dataset } from '@fairfeed/contracts';
import { LRUCache } from 'lru-cache';
import type { Heads } from '@fairfeed/datastore';

const MAX_CACHED_BYTES = 32 * 1024 * 1024;

interface Cached {
  answer: Answer;
  revisions: [Dataset, string][];
}

const keys = new WeakMap<Ask, string>();
const keyOf = (ask: Ask): string => getOrMake(keys, ask, () => `${ask.endpoint} ${JSON.stringify(ask.query)}`);

/** Sealed answers, kept per input until a dataset that they read is captured again, or their own time is up. */
export class AnswerCache {
  private readonly answers = new LRUCache<string, Cached>({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: ({ answer }, key) => answer.bytes.length + key.length + 1024,
  });
  private readonly running = new Map<string, { heads: Heads; answer: Promise<Answer> }>();

  /** Those who ask the same thing while it is being worked out share that work. */
  share(ask: Ask, heads: Heads, work: () => Promise<Answer>): Promise<Answer> {
    if (ask.bytes) return work();
    const key = keyOf(ask);
    const earlier = this.running.get(key);
    if (earlier?.heads === heads) return earlier.answer;
    const answer = work().finally(() => this.running.get(key)?.answer === answer && this.running.delete(key));
    this.running.set(key, { heads, answer });
    return answer;
  }

  get(ask: Ask, heads: Heads, now: Date): Answer | undefined {
    const cached = ask.bytes ? undefined : this.answers.get(keyOf(ask));
    if (!cached || cached.answer.cacheUntil <= now.getTime()) return undefined;
    return cached.revisions.every(([dataset, revision]) => heads.of(dataset).revision === revision)
      ? cached.answer
      : undefined;
  }

  set(ask: Ask, answer: Answer, heads: Heads, datasets: readonly Dataset[]): void {
    if (ask.bytes || !answer.cacheUntil) return;
    this.answers.set(keyOf(ask), {
      answer,
      revisions: datasets.map((dataset) => [dataset, heads.of(dataset).revision]),
    });
  }
}
