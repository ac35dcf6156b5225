import {
  dayOf,
  eachDay,
  endOfDay,
  startOfDay,
  timeBounds,
  type Dataset,
  type Lookup,
  type LookupResult,
  type RecordOf,
} from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import type { unknownRows } from '../writing/unreadable';
import { datasetAge, partitionAge, timeOfAge } from './ages';
import { findChanges, lastCaptureNumber, type Change, type ChangeFilter } from './changes';
import {
  captureTimes,
  findRuns,
  polledDays,
  watchedDays,
  type CaptureFact,
  type Days,
  type Watching,
} from './coverage';
import type { Page, RecordFilter } from './filter';
import type { Heads, LoadedHead } from './heads';
import { notReady } from './not-ready';
import { Reads, type Basis } from './reads';
import { countRecords, countTags, findRecords, recordDays, type Row, type Validity } from './records';
import type { Snapshots } from './snapshots';
import { readSuccessesAt } from './source-heads';
import type { View } from './view';

export interface StoreContext {
  database: Queryable;
  snapshots: Snapshots;
  heads: Heads;
  reads: Reads;
  now: Date;
  lookUp(id: string, input: unknown): Promise<LookupResult>;
}

export interface About {
  /** The newest successful capture. Null when the dataset has not loaded. */
  capturedAt: string | null;
  /** What its age counts from. Null when that is unknown. */
  asOf: string | null;
  sources: readonly LoadedHead[];
}

/** A row with the age of its own partition. */
export type AgedRow<Body> = Row<Body> & { asOf: string | null; stale: true | undefined };

/** One request's way to the datasets. Every read sees the same captures, and is noted. A dataset that has not loaded reads as empty. */
export class Store {
  constructor(
    private readonly context: StoreContext,
    private readonly time: Date | null = null,
    private readonly judged: boolean = true,
  ) {}

  /** Reads through this are evidence, but their age makes the answer stale only if its contract names the dataset. */
  get aside(): Store {
    return new Store(this.context, this.time, false);
  }

  get heads(): Heads {
    return this.context.heads;
  }

  /** The ids of the sources that the operator has paused. */
  async pausedSources(): Promise<string[]> {
    const sql = "SELECT target FROM operations.pause WHERE kind = 'source'";
    return (await this.context.database.query<{ target: string }>(sql)).rows.map(({ target }) => target);
  }

  /** The records as they were at an earlier moment, or at the end of an earlier day, to compare with. */
  at(when: Date | string): Store {
    const time = typeof when === 'string' ? endOfDay(when) : when;
    return time < this.context.now ? new Store(this.context, time, false) : this;
  }

  /** The whole store as it stood at a past moment: its records, its evidence and its ages. */
  async rewound(time: Date): Promise<Store> {
    const heads = this.heads.earlier(await readSuccessesAt(this.database, time, this.heads.lastCapture));
    return new Store({ ...this.context, heads, now: time }, time);
  }

  /** Makes the answer rest on these datasets, and throws the free 503 if one has never loaded. */
  require(datasets: readonly Dataset[]): void {
    const missing = notReady(datasets, this.heads.present);
    if (missing) throw missing;
    for (const dataset of datasets) this.note(dataset);
  }

  /** A small dataset whole, from memory. */
  all<Body>(dataset: Dataset<Body>): Promise<readonly Row<Body>[]> {
    this.note(dataset);
    return this.context.snapshots.read(dataset, this.heads, this.time) as Promise<Row<Body>[]>;
  }

  /** The same for a list whose partitions are read one by one, and so can each be old. */
  async aged<Body>(dataset: Dataset<Body>): Promise<AgedRow<Body>[]> {
    const { loaded } = this.heads.of(dataset);
    const oldest = this.context.now.getTime() - dataset.maxAgeSeconds * 1000;
    return (await this.all(dataset)).map((row) => {
      const age = partitionAge(loaded.find(({ id }) => id === row.source) as LoadedHead, dataset, row.partition);
      return { ...row, asOf: timeOfAge(age), stale: age < oldest || undefined };
    });
  }

  view<Value>(view: View<Value>): Promise<Value> {
    for (const dataset of view.datasets) this.note(dataset);
    return this.context.snapshots.read(view, this.heads, this.time) as Promise<Value>;
  }

  /**
   * Gathers facts once for all who ask the same question before the next capture, and notes its reads for each of them.
   * The work must depend on nothing but the question and the datasets, and its value is read-only.
   */
  async kept<Value>(question: string, work: (store: Store) => Promise<Value>): Promise<Value> {
    if (this.time) return work(this);
    const { value, reads } = await this.context.snapshots.whileHeadsStand(
      `${this.judged} ${question}`,
      this.heads,
      async () => {
        const reads = new Reads();
        return { reads, value: await work(new Store({ ...this.context, reads }, null, this.judged)) };
      },
    );
    this.context.reads.include(reads);
    return value;
  }

  /** A view that says which routes there are, and so is no evidence for an answer. */
  unnoted<Value>(view: View<Value>): Promise<Value> {
    return this.context.snapshots.read(view, this.heads, this.time) as Promise<Value>;
  }

  /** The dataset's new rows that could not be read. What they name is unknown. */
  async unreadable(dataset: Dataset): Promise<RecordOf<typeof unknownRows>[]> {
    this.note(dataset);
    const rows = await this.context.snapshots.unreadable(dataset, this.heads, this.time);
    return (rows as Row<RecordOf<typeof unknownRows>>[]).map(({ body }) => body);
  }

  async find<Body>(dataset: Dataset<Body>, filter: RecordFilter & Page = {}): Promise<Row<Body>[]> {
    if (filter.keys?.length === 0 || filter.tags?.length === 0) return [];
    return findRecords(this.database, dataset, this.served([dataset], filter), this.validity);
  }

  count(dataset: Dataset, filter: RecordFilter = {}): Promise<number> {
    return countRecords(this.database, dataset, this.served([dataset], filter), this.validity);
  }

  /** Records per tag that starts with `prefix`, by the rest of the tag, most first. */
  countTags(
    dataset: Dataset,
    prefix: string,
    filter: RecordFilter & Pick<Page, 'limit'> = {},
  ): Promise<Map<string, number>> {
    return countTags(this.database, dataset, prefix, this.served([dataset], filter), this.validity);
  }

  /** Every version that held at some time in a range of days. `validAt` picks one moment's. */
  versions<Body>(dataset: Dataset<Body>, days: Days, filter: RecordFilter & Page = {}): Promise<Row<Body>[]> {
    const period = { afterCapture: this.heads.lastCapture, from: startOfDay(days.from), to: endOfDay(days.to) };
    return findRecords(this.database, dataset, this.served([dataset], filter), period);
  }

  changes<Body>(datasets: readonly Dataset<Body>[], filter: ChangeFilter = {}): Promise<Change<Body>[]> {
    const upToCapture = Math.min(filter.upToCapture ?? Infinity, this.heads.lastCapture);
    return findChanges(this.database, datasets, { ...this.served(datasets, filter), upToCapture });
  }

  /** Whether a capture of this number exists. Another replica may have seen one that this request does not. */
  async hasNumbered(capture: number): Promise<boolean> {
    return capture <= this.heads.lastCapture || capture <= (await lastCaptureNumber(this.database));
  }

  /** Each run of the dataset's sources in a range of days, failed ones too, oldest first. */
  captures(dataset: Dataset, days: Days): Promise<CaptureFact[]> {
    return findRuns(this.database, this.watching({ dataset }), days);
  }

  /** When the dataset was captured with success in a range of days, in epoch milliseconds, oldest first. */
  captureTimes(dataset: Dataset, days: Days): Promise<number[]> {
    return captureTimes(this.database, this.watching({ dataset }), days);
  }

  /** The time of each day's last reading, of the dataset or a part of it. A day that is not in the map is missing, not zero. */
  capturedDays(dataset: Dataset, days: Days, part: Omit<Basis, 'dataset'> = {}): Promise<Map<string, Date>> {
    return watchedDays(this.database, this.watching({ ...part, dataset }), days);
  }

  /** The days of a window that the store knows of, oldest first. */
  async coveredDays(basis: Basis, { from, to }: Days): Promise<readonly string[]> {
    const { dataset, partitions, since = '' } = basis;
    if (since === null) return [];
    const { sources } = this.watching(basis);
    const through = dataset.covers === 'all' ? this.about(dataset).asOf : this.context.now;
    const days = {
      from: since && dayOf(since) > from ? dayOf(since) : from,
      to: [to, dayOf(through ?? 0)].sort()[0] as string,
    };
    if (days.from > days.to) return [];
    if (dataset.covers === 'all') return eachDay(days);
    return this.context.snapshots.untilNextCapture(
      dataset,
      JSON.stringify([days, sources, partitions]),
      this.heads,
      () =>
        dataset.covers === 'polled'
          ? polledDays(this.database, this.watching(basis), days)
          : recordDays(this.database, dataset, { sources, ...timeBounds(days) }, this.validity),
    );
  }

  /** The last successful capture up to this store's moment. */
  async lastCapturedAt(dataset: Dataset): Promise<Date | null> {
    const successes = await readSuccessesAt(this.database, this.time ?? this.context.now, this.heads.lastCapture);
    const times = this.served([dataset], {}).sources.flatMap((id) => successes.get(id)?.capturedAt.getTime() ?? []);
    return times.length ? new Date(Math.max(...times)) : null;
  }

  about(dataset: Dataset): About {
    this.note(dataset);
    const { loaded } = this.heads.of(dataset);
    const times = loaded.map(({ success }) => success.capturedAt.toISOString());
    return { capturedAt: times.sort().at(-1) ?? null, asOf: timeOfAge(datasetAge(loaded, dataset)), sources: loaded };
  }

  /** Whether a dataset is within a limit, by default its own. */
  isFresh(dataset: Dataset, maxAgeSeconds: number = dataset.maxAgeSeconds): boolean {
    return this.context.now.getTime() - Date.parse(this.about(dataset).asOf ?? '') <= maxAgeSeconds * 1000;
  }

  /** Asks an upstream now, through ingestion's cache. Rejects with `upstream_unavailable`. */
  async lookUp<Input, Output>(lookup: Lookup<Input, Output>, input: Input): Promise<Output> {
    const reply = await this.context.lookUp(lookup.id, input);
    const value = lookup.output.parse(reply.value);
    this.context.reads.lookups.push({ ...reply, judged: this.judged });
    return value;
  }

  private get database(): Queryable {
    return this.context.database;
  }

  private get validity(): Validity {
    return { afterCapture: this.heads.lastCapture, at: this.time };
  }

  private note(dataset: Dataset, sources?: readonly string[]): void {
    this.context.reads.note(dataset, this.judged, sources);
  }

  private watching({ dataset, sources, partitions }: Basis): Watching {
    const named = sources?.length ? sources : undefined;
    return { ...this.served([dataset], { sources: named }), dataset, partitions, upToCapture: this.heads.lastCapture };
  }

  /** Notes the read, and keeps it to the sources that are on. */
  private served<Filter extends RecordFilter>(
    datasets: readonly Dataset[],
    filter: Filter,
  ): Filter & { sources: readonly string[] } {
    for (const dataset of datasets) this.note(dataset, filter.sources);
    const loaded = datasets.flatMap((dataset) => this.heads.of(dataset).loaded.map(({ id }) => id));
    return { ...filter, sources: loaded.filter((id) => filter.sources?.includes(id) ?? true) };
  }
}
