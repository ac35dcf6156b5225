import type { Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import { LRUCache } from 'lru-cache';
import { unknownRows } from '../writing/unreadable';
import type { DatasetHead, Heads } from './heads';
import { findRecords } from './records';
import type { ViewInput } from './view';

const PAST_VALUES_KEPT = 24;
const COVERAGES_KEPT = 500;
const FINDINGS_KEPT = 500;

interface Held {
  version: string;
  capture: number;
  value: Promise<unknown>;
}

type Shelf = {
  get(key: string): Held | undefined;
  set(key: string, held: Held): unknown;
  delete(key: string): unknown;
};

/** Whole datasets and views in memory. Each is loaded when first read after a change, and only its readers wait. */
export class Snapshots {
  private readonly current = new Map<string, Held>();
  private readonly past = new LRUCache<string, Held>({ max: PAST_VALUES_KEPT, ttl: 300_000, ttlAutopurge: true });
  private readonly coverages = new LRUCache<string, Held>({ max: COVERAGES_KEPT });
  private readonly findings = new LRUCache<string, Held>({ max: FINDINGS_KEPT });

  constructor(private readonly database: Queryable) {}

  read(input: ViewInput, heads: Heads, time: Date | null): Promise<unknown> {
    const datasets = input.kind === 'view' ? input.datasets : [input];
    const at = datasets.every(({ timeless }) => timeless) ? null : time;
    const key = `${input.kind === 'view' ? input.id : input.name}@${at?.getTime()}`;
    const versionOf = ({ version, loaded }: DatasetHead): string =>
      at ? version + loaded.map(({ lastImport }) => lastImport).join() : version;
    const version = datasets.map((dataset) => versionOf(heads.of(dataset))).join(';');
    return this.hold(at ? this.past : this.current, key, version, heads, async () => {
      if (input.kind === 'view')
        return input.build(...((await Promise.all(input.inputs.map((each) => this.read(each, heads, at)))) as never[]));
      if (input.large) throw new Error(`${input.name} is too large to hold in memory. Read it through its index.`);
      return this.load(input, input, heads, at);
    });
  }

  /** A dataset's new rows that could not be read. */
  unreadable(dataset: Dataset, heads: Heads, at: Date | null): Promise<unknown> {
    const key = `unreadable ${dataset.name}@${at?.getTime()}`;
    const load = (): Promise<unknown> => this.load(unknownRows, dataset, heads, at);
    return this.hold(at ? this.past : this.current, key, heads.of(dataset).version, heads, load);
  }

  /** What is known of a dataset's captures, which holds until its next. */
  untilNextCapture<Value>(
    dataset: Dataset,
    question: string,
    heads: Heads,
    work: () => Promise<Value>,
  ): Promise<Value> {
    const key = `${dataset.name} ${question}`;
    return this.hold(this.coverages, key, heads.of(dataset).revision, heads, work) as Promise<Value>;
  }

  /** What holds for as long as no source moves. */
  whileHeadsStand<Value>(question: string, heads: Heads, work: () => Promise<Value>): Promise<Value> {
    return this.hold(this.findings, question, heads.standing, heads, work) as Promise<Value>;
  }

  private hold(
    shelf: Shelf,
    key: string,
    version: string,
    heads: Heads,
    work: () => Promise<unknown>,
  ): Promise<unknown> {
    const found = shelf.get(key);
    if (found?.version === version) return found.value;
    const value = work();
    // A slow request must not put back what a later capture has replaced.
    if (heads.lastCapture >= (found?.capture ?? 0)) shelf.set(key, { version, capture: heads.lastCapture, value });
    value.catch(() => shelf.get(key)?.value === value && shelf.delete(key));
    return value;
  }

  private load(dataset: Dataset, of: Dataset, heads: Heads, at: Date | null): Promise<unknown> {
    const sources = heads.of(of).loaded.map(({ id }) => id);
    const partitions = dataset === of ? undefined : [of.name];
    return findRecords(this.database, dataset, { sources, partitions }, { afterCapture: heads.lastCapture, at });
  }
}
