import {
  dayOf,
  endOfDay,
  runLookup,
  startOfDay,
  type Attribution,
  type Dataset,
  type Lookup,
  type LookupResult,
} from '@fairfeed/contracts';
import {
  countRecords,
  countTags,
  findChanges,
  findRecords,
  lastCaptureNumber,
  type Change,
  type ChangeFilter,
  type Database,
  type Page,
  type RecordFilter,
  type Row,
  type Validity,
} from '@fairfeed/database';
import type { Bus } from '@fairfeed/service-kit';
import { mergeAttributions } from './attribution';
import type { Heads, LoadedHead } from './heads';
import { notReady } from './not-ready';
import type { Snapshots } from './snapshots';
import type { View } from './view';

/** What one answer read. A dataset maps to whether its age counts against the answer. */
export interface Reads {
  datasets: Map<Dataset, boolean>;
  lookups: (LookupResult & { judged: boolean })[];
}

export interface StoreContext {
  database: Database;
  bus: Bus;
  snapshots: Snapshots;
  heads: Heads;
  reads: Reads;
  now: Date;
}

export interface About {
  /** The newest successful capture. Null when the dataset has not loaded. */
  capturedAt: string | null;
  attribution: Attribution;
  sources: readonly LoadedHead[];
}

export interface CaptureFact {
  source: string;
  capturedAt: Date;
  outcome: string;
  message: string | null;
  seen: number;
  added: number;
}

/** One request's way to the datasets. A dataset that has not loaded reads as empty. */
export class Store {
  constructor(
    private readonly context: StoreContext,
    private readonly time: Date | null = null,
    private readonly judged: boolean = true,
  ) {}

  /** Reads through this are evidence, but their age never makes the answer stale. */
  get aside(): Store {
    return new Store(this.context, this.time, false);
  }

  get heads(): Heads {
    return this.context.heads;
  }

  /** The data as it was known at a moment, or at the end of a day. With none, or one not yet past, as it is now. */
  at(when: Date | string | undefined): Store {
    const time = typeof when === 'string' ? endOfDay(when) : when;
    return time && time < this.context.now ? new Store(this.context, time, false) : this;
  }

  /** Makes the answer rest on these datasets, and throws the free 503 if one has not loaded. */
  require(datasets: readonly Dataset[]): void {
    const missing = notReady(datasets, this.heads);
    if (missing) throw missing;
    for (const dataset of datasets) this.note(dataset);
  }

  /** A small dataset whole, from memory. */
  all<Body>(dataset: Dataset<Body>): Promise<readonly Row<Body>[]> {
    this.note(dataset);
    return this.context.snapshots.read(dataset, this.heads, this.time) as Promise<Row<Body>[]>;
  }

  view<Value>(view: View<Value>): Promise<Value> {
    for (const dataset of view.datasets) this.note(dataset);
    return this.context.snapshots.read(view, this.heads, this.time) as Promise<Value>;
  }

  find<Body>(dataset: Dataset<Body>, filter: RecordFilter & Page = {}): Promise<Row<Body>[]> {
    return findRecords(this.context.database.pool, dataset, this.served([dataset], filter), this.validity);
  }

  count(dataset: Dataset, filter: RecordFilter = {}): Promise<number> {
    return countRecords(this.context.database.pool, dataset, this.served([dataset], filter), this.validity);
  }

  /** Records per tag that starts with `prefix`, by the rest of the tag, most first. */
  countTags(dataset: Dataset, prefix: string, filter: RecordFilter = {}): Promise<Map<string, number>> {
    return countTags(this.context.database.pool, dataset, prefix, this.served([dataset], filter), this.validity);
  }

  /** Every version that held at some time in a range of days. `validAt` picks one moment's. */
  versions<Body>(
    dataset: Dataset<Body>,
    days: { from: string; to: string },
    filter: RecordFilter & Page = {},
  ): Promise<Row<Body>[]> {
    const period = { from: startOfDay(days.from), to: endOfDay(days.to) };
    return findRecords(this.context.database.pool, dataset, this.served([dataset], filter), period);
  }

  changes<Body>(datasets: readonly Dataset<Body>[], filter: ChangeFilter = {}): Promise<Change<Body>[]> {
    return findChanges(this.context.database.pool, datasets, this.served(datasets, filter));
  }

  lastCaptureNumber(): Promise<number> {
    return lastCaptureNumber(this.context.database.pool);
  }

  /** Each run of the dataset's sources in a range of days, failed ones too, oldest first. */
  async captures(
    dataset: Dataset,
    days: { from: string; to: string },
    sources?: readonly string[],
  ): Promise<CaptureFact[]> {
    this.note(dataset);
    const ids = this.heads
      .of(dataset)
      .sources.filter(({ id, offReason }) => !offReason && (sources?.includes(id) ?? true));
    const rows = await this.context.database.prisma.capture.findMany({
      where: {
        sourceId: { in: ids.map(({ id }) => id) },
        capturedAt: { gte: startOfDay(days.from), lte: endOfDay(days.to) },
      },
      select: { sourceId: true, capturedAt: true, outcome: true, message: true, seen: true, added: true },
      orderBy: [{ capturedAt: 'asc' }, { id: 'asc' }],
    });
    return rows.map(({ sourceId, ...capture }) => ({ ...capture, source: sourceId }));
  }

  /** When the dataset was captured with success in a range of days, in epoch milliseconds, oldest first. */
  async captureTimes(dataset: Dataset, days: { from: string; to: string }): Promise<number[]> {
    const { rows } = await this.context.database.pool.query<{ at: number }>(
      `SELECT (extract(epoch FROM captured_at) * 1000)::float8 AS at FROM data.capture
       WHERE source = ANY($1) AND captured_at BETWEEN $2 AND $3 AND outcome <> 'failed' ORDER BY captured_at`,
      [this.served([dataset], {}).sources, startOfDay(days.from), endOfDay(days.to)],
    );
    return rows.map(({ at }) => at);
  }

  /** The time of each day's last successful capture. A day that is not in the map is missing, not zero. */
  async capturedDays(
    dataset: Dataset,
    days: { from: string; to: string },
    sources?: readonly string[],
  ): Promise<Map<string, Date>> {
    const { rows } = await this.context.database.pool.query<{ last: Date }>(
      `SELECT max(captured_at) AS last FROM data.capture
       WHERE source = ANY($1) AND captured_at BETWEEN $2 AND $3 AND outcome <> 'failed'
       GROUP BY (captured_at AT TIME ZONE 'UTC')::date ORDER BY 1`,
      [this.served([dataset], { sources }).sources, startOfDay(days.from), endOfDay(days.to)],
    );
    return new Map(rows.map(({ last }) => [dayOf(last), last]));
  }

  /** The last successful capture up to this store's moment. */
  async lastCapturedAt(dataset: Dataset): Promise<Date | null> {
    const where = {
      sourceId: { in: [...this.served([dataset], {}).sources] },
      outcome: { not: 'failed' },
      capturedAt: { lte: this.time ?? undefined },
    };
    return (await this.context.database.prisma.capture.aggregate({ where, _max: { capturedAt: true } }))._max
      .capturedAt;
  }

  /** When each partition of a dataset was last read. */
  async partitionsReadAt(dataset: Dataset): Promise<Map<string, Date>> {
    const where = { dataset: dataset.name, source: { in: [...this.served([dataset], {}).sources] } };
    const rows = await this.context.database.prisma.partition.findMany({ where, orderBy: { readAt: 'asc' } });
    return new Map(rows.map(({ name, readAt }) => [name, readAt]));
  }

  about(dataset: Dataset, sourceIds?: readonly string[]): About {
    this.note(dataset);
    const { loaded, sources: every } = this.heads.of(dataset);
    const sources = loaded.filter(({ id }) => sourceIds?.includes(id) ?? true);
    const times = sources.map(({ success }) => success.capturedAt.toISOString());
    const attribution = mergeAttributions((sources.length ? sources : every).map((source) => source.attribution));
    return { capturedAt: times.sort().at(-1) ?? null, attribution, sources };
  }

  /** Asks an upstream now, through ingestion's cache. Rejects with `upstream_unavailable`. */
  async lookUp<Input, Output>(lookup: Lookup<Input, Output>, input: Input): Promise<LookupResult<Output>> {
    const reply = await this.context.bus.request(runLookup, { id: lookup.id, input });
    const result = { ...reply, value: lookup.output.parse(reply.value) };
    this.context.reads.lookups.push({ ...result, judged: this.judged });
    return result;
  }

  private get validity(): Validity {
    return this.time ? { at: this.time } : 'current';
  }

  private note(dataset: Dataset): void {
    const { datasets } = this.context.reads;
    datasets.set(dataset, this.judged || (datasets.get(dataset) ?? false));
  }

  /** Notes the read, and keeps it to the sources that are on. */
  private served<Filter extends RecordFilter>(
    datasets: readonly Dataset[],
    filter: Filter,
  ): Filter & { sources: readonly string[] } {
    for (const dataset of datasets) this.note(dataset);
    const loaded = datasets.flatMap((dataset) => this.heads.of(dataset).loaded.map(({ id }) => id));
    return { ...filter, sources: loaded.filter((id) => filter.sources?.includes(id) ?? true) };
  }
}
