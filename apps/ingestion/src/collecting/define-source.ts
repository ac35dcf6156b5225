import type { History } from './history';
import type { Attribution, Dataset } from '@fairfeed/contracts';
import type { Page, RecordFilter, Row } from '@fairfeed/datastore';
import type { z } from 'zod';
import type { Http } from './upstream/http';

export type Rows<Body> = Iterable<Body> | AsyncIterable<Body>;

export interface WriteOptions {
  /** The part of the dataset that these records belong to, such as one site. */
  partition?: string;
}

/** How to tell which record a row that did not parse stands for. Without this, the run closes nothing beside it. */
export interface RowNaming<Row> {
  dataset: Dataset;
  /** The record's key, only if the row gives it in a valid form. */
  key(row: Row): string | undefined;
  /** What the row is about. If no good version of it is held, these become unknown. */
  subjects?(row: Row): string[];
}

/** What a source is given for one run. Nothing that it writes is stored unless `collect` returns. */
export interface Collecting {
  http: Http;
  /** The run's clock. While a recording's history is replayed, it is in the past. */
  now: Date;
  /** What the age of data from that time counts from. The sandbox's clock treats its stand-ins as current. */
  countsFrom(time: Date | null): Date | null;
  /** The partition, read whole: keys that have gone are closed. Losing over half of them fails the run, unless `mayShrink`. */
  snapshot<Body>(
    dataset: Dataset<Body>,
    records: Rows<Body>,
    options?: WriteOptions & { mayShrink?: boolean },
  ): Promise<void>;
  /** Adds and updates records, and closes none. */
  append<Body>(dataset: Dataset<Body>, records: Rows<Body>, options?: WriteOptions): Promise<void>;
  /** The rows that fit. One that does not keeps its last good version. Past `maxDroppedPct` (10) the format has changed, and the run fails. */
  keepValid<Schema extends z.ZodType, Row = unknown>(
    schema: Schema,
    rows: Iterable<Row>,
    options?: { maxDroppedPct?: number } & Partial<RowNaming<Row>>,
  ): z.output<Schema>[];
  /** The same for one row of a stream, which the source parses itself. */
  unreadable<Row>(row: Row, fault: string, naming: RowNaming<Row>): void;
  /** Counts rows that parse, but are of no use. */
  drop(count?: number): void;
  /** Runs a part that may fail alone, such as one page or one site. A failure makes the capture partial and gives undefined. Its partitions go on ageing. */
  part<Result>(label: string, work: () => Promise<Result>): Promise<Result | undefined>;
  /** Whether a part has been put off to the next run, because its host must rest or this run's time is up. */
  isCutShort(): boolean;
  /** Current records of any dataset, as of before this run. */
  stored<Body>(dataset: Dataset<Body>, filter?: RecordFilter & Page): Promise<Row<Body>[]>;
  /** Rows of a view that another service grants to ingestion. */
  query(statement: string, values: readonly unknown[]): Promise<unknown[]>;
  /** A variable of the environment, such as an upstream's key. */
  setting(name: string): string | undefined;
  /** JSON kept from the last stored run. Assign to `value` to keep it with this one. */
  cursor: { value: unknown };
  /** Says what the data's age counts from, when that is not the time of reading. Null: unknown, so always stale. */
  setAsOf(time: Date | null): void;
}

export interface Source {
  kind: 'source';
  id: string;
  attribution: Attribution;
  /** A cron pattern, in UTC. */
  schedule: string;
  datasets: readonly Dataset[];
  /** Prefixes of the URLs that it reads. A recording's entries below them are its history. */
  urls: readonly string[];
  /** More of those, named by a curated list, which is not read until they are needed. */
  listedUrls?(): readonly string[];
  /** Settings without which it is off when live. */
  requires?: readonly string[];
  /** Sources whose records it reads. It runs after them, and again whenever they change. */
  after?: readonly string[];
  /** Those of `after` that it can do without. While any other is off, it is off too. */
  optionalInputs?: readonly string[];
  /** Says what is wrong with its settings, as a step that would turn it on. */
  unmet?(setting: Collecting['setting']): string | null;
  /** A cheaper poll of what has changed, which runs between the full ones. */
  incremental?: { schedule: string; collect(run: Collecting): Promise<void> };
  history?: History;
  /** It reads one document, so an ETag or Last-Modified can spare the download. */
  conditional?: boolean;
  /** The least time between two requests to one host. */
  requestGapMs?: number;
  /** For the whole run; 5 minutes by default. Near its end the remaining parts are put off, and what was read is stored. */
  timeoutMs?: number;
  /** It has workers of its own, and goes first at a host that limits its callers. */
  urgent?: boolean;
  /** False until the parser has been run on a real answer of this upstream. */
  provenOnRealAnswer: boolean;
  collect(run: Collecting): Promise<void>;
}

export function defineSource(source: Omit<Source, 'kind'>): Source {
  return { kind: 'source', ...source };
}
