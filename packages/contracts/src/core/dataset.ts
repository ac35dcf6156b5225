import type { z } from 'zod';
import { DAY_SECONDS, HOUR_SECONDS } from './time';

/** Freshness limits in seconds, by how often the data is fetched. One late run must not make every answer free. */
export const MAX_AGE = { daily: 36 * HOUR_SECONDS, weekly: 8 * DAY_SECONDS, curated: 180 * DAY_SECONDS } as const;

/** What a record can be found by without loading its dataset into memory. */
export interface RecordIndex {
  tags?: readonly string[];
  /** The record's own time, such as when it was published. */
  at?: string | null;
  /** Words for full-text search. */
  text?: string;
}

/** What becomes of a dataset's records once they are older than the operator's retention. */
export type Retention<Body = unknown> =
  | { kind: 'whole' }
  /** Of a record that changes many times a day, the version that held at the end of each day stays. */
  | { kind: 'daily-versions' }
  /** The records go. Another dataset already holds their totals. */
  | { kind: 'totalled' }
  /** Each day's records, by their own time, give way to these. */
  | { kind: 'rolled-up'; into: Dataset; rollUp(day: string, records: readonly Body[]): unknown[] };

/** A time-versioned set of records. */
export interface Dataset<Body = unknown> {
  kind: 'dataset';
  name: string;
  summary: string;
  record: z.ZodType<Body>;
  /** Each turns a body of one version into the next. The first takes version 1, and the last gives what `record` reads. */
  upgrades: readonly ((older: Record<string, unknown>) => Record<string, unknown>)[];
  /** Unique within one source and partition, and stable over time. */
  key(record: Body): string;
  index?(record: Body): RecordIndex;
  /** A large dataset is never held in memory whole; it is read through its index. */
  large: boolean;
  maxAgeSeconds: number;
  /** With several sources: whether each must be fresh, or one is enough (one dead feed among thirty). */
  freshWhen: 'every-source' | 'any-source';
  /** `subjects` are each read again and again, and so each has its own age. `periods` are written once. */
  partitions: 'subjects' | 'periods';
  /** The days that it knows of: those on which it was `polled`, those that its `records` are dated, or `all` up to its last reading. */
  covers: 'polled' | 'records' | 'all';
  /** It is worked out from these, and so is no fresher than they are. */
  derivedFrom: readonly Dataset[];
  /** It is the operator's choice rather than a fact of its day, so a question about the past uses today's. */
  timeless: boolean;
  retention: Retention<Body>;
  /** False keeps the dataset out of the change feed and the time machine. */
  public: boolean;
}

type Stated = 'name' | 'summary' | 'record' | 'key';

export function defineDataset<Body>(
  dataset: Pick<Dataset<Body>, Stated> & Partial<Omit<Dataset<Body>, Stated | 'kind'>>,
): Dataset<Body> {
  return {
    kind: 'dataset',
    upgrades: [],
    large: false,
    maxAgeSeconds: MAX_AGE.daily,
    freshWhen: 'every-source',
    partitions: 'subjects',
    covers: 'polled',
    derivedFrom: [],
    timeless: false,
    retention: { kind: 'whole' },
    public: true,
    ...dataset,
  };
}

export type RecordOf<D> = D extends Dataset<infer Body> ? Body : never;
