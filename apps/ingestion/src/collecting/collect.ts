import { createHash } from 'node:crypto';
import type { Dataset } from '@fairfeed/contracts';
import { storable, type Sink, type UnreadableRow, type Write } from '@fairfeed/datastore';
import { BadRows, MAX_DROPPED_PCT, refuseIfMostlyBad } from './bad-rows';
import type { Collecting, RowNaming, Rows, Source } from './define-source';
import { describeZodError, NotModified, SourceError } from './source-error';
import type { Http } from './upstream/http';

const BATCH_ROWS = 500;
const MAX_KEY_LENGTH = 600;

export interface RunContext extends Pick<Collecting, 'http' | 'now' | 'countsFrom'> {
  http: Http;
  sink: Sink;
  cursor: unknown;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  /** Epoch milliseconds after which no part is begun. */
  lastPartAt?: number;
}

export interface Collected {
  writes: Write[];
  unreadable: UnreadableRow[];
  dropped: number;
  /** What went wrong in parts that failed alone. */
  problems: string[];
  /** What was wrong with the rows that did not parse, if any. */
  badRows: string | undefined;
  /** Whether a part failed, or had no answer to read. */
  partsFailed: boolean;
  /** When parts were put off: how soon they can be tried, and the first one's reason. */
  resumeAfterMs: number | undefined;
  postponedBy: string | undefined;
  sha256: string;
  cursor: unknown;
  /** Undefined when the source left it to the runner. */
  asOf: Date | null | undefined;
}

/** A bad row's key and subjects, where they can be read. They come from damaged input, so reading them may throw. */
function nameRow<Row>(row: Row, { dataset, key, subjects }: Partial<RowNaming<Row>>): UnreadableRow | undefined {
  const attempt = <Value>(read: () => Value): Value | undefined => {
    try {
      return read();
    } catch {
      return undefined;
    }
  };
  const found = attempt(() => key?.(row));
  if (!dataset || typeof found !== 'string' || !found || found.length > MAX_KEY_LENGTH) return undefined;
  return { dataset, ...storable({ key: found, subjects: attempt(() => subjects?.(row)) ?? [] }) };
}

/** Runs a source once into a sink. Throws when the run has nothing that may be stored. */
export async function collect(source: Source, context: RunContext): Promise<Collected> {
  const { http, sink, now, countsFrom, env, signal } = context;
  const bad = new BadRows();
  const failedParts: SourceError[] = [];
  const cursor = { value: context.cursor };
  const recordsDigest = createHash('sha256');
  let skipped = 0;
  let nextWriteId = 0;
  let asOf: Collected['asOf'];

  async function write(target: Omit<Write, 'id'>, records: Rows<unknown>): Promise<void> {
    const dataset: Dataset = target.dataset;
    if (!source.datasets.includes(dataset))
      throw new Error(`${source.id} does not declare the dataset ${dataset.name}.`);
    const current = { ...target, id: nextWriteId++ };
    const batch: unknown[] = [];
    const faults: string[] = [];
    const flush = (): Promise<void> => {
      signal.throwIfAborted();
      if (!http.sha256) recordsDigest.update(JSON.stringify(batch));
      return sink.add(current, batch.splice(0));
    };
    let total = 0;
    try {
      for await (const record of records) {
        total++;
        const result = dataset.record.safeParse(record);
        if (!result.success || dataset.key(result.data).length > MAX_KEY_LENGTH) {
          const fault = result.error ? describeZodError(result.error) : 'its key: too long';
          faults.push(fault);
          // The key of a record that does not fit may be the damaged part, so it names nothing.
          bad.add(fault);
        } else if (batch.push(storable(result.data)) >= BATCH_ROWS) await flush();
      }
      await flush();
      refuseIfMostlyBad(faults.length, total, MAX_DROPPED_PCT, faults[0]);
    } catch (error) {
      await sink.discard(current);
      throw error;
    }
    bad.wrote(current);
  }

  const run: Collecting = {
    http,
    now,
    countsFrom,
    cursor,
    snapshot: (dataset, records, { partition = '', mayShrink = false } = {}) =>
      write({ dataset, partition, closesMissing: true, mayShrink }, records),
    append: (dataset, records, { partition = '' } = {}) =>
      write({ dataset, partition, closesMissing: false, mayShrink: true }, records),
    keepValid(schema, rows, { maxDroppedPct = MAX_DROPPED_PCT, ...naming } = {}) {
      const results = Array.from(rows, (row) => ({ row, result: schema.safeParse(row) }));
      const faults = results.flatMap(({ row, result }) =>
        result.error ? { row, fault: describeZodError(result.error) } : [],
      );
      if (maxDroppedPct < 100) refuseIfMostlyBad(faults.length, results.length, maxDroppedPct, faults[0]?.fault);
      for (const { row, fault } of faults) bad.add(fault, nameRow(row, naming));
      return results.flatMap(({ result }) => (result.success ? [result.data] : []));
    },
    unreadable: (row, fault, naming) => bad.add(fault, nameRow(row, naming)),
    drop: (count = 1) => void (skipped += count),
    async part(label, work) {
      try {
        if (Date.now() > (context.lastPartAt ?? Infinity))
          throw new SourceError('timeout', "This run's time is up.", { postponed: true });
        return await bad.apart(work);
      } catch (error) {
        if (error instanceof NotModified) throw error;
        signal.throwIfAborted();
        const { kind, message, details } = SourceError.from(error);
        failedParts.push(new SourceError(kind, `${label}: ${message}`, details));
        return undefined;
      }
    },
    isCutShort: () => failedParts.some(({ details }) => details.postponed),
    stored: (dataset, filter) => sink.stored(dataset, filter),
    query: (statement, values) => sink.query(statement, values),
    setting: (name) => env[name]?.trim() || undefined,
    setAsOf: (time) => void (asOf = time),
  };

  let writes: Write[];
  try {
    await source.collect(run);
  } finally {
    writes = bad.settle();
  }
  const problems = failedParts.filter(({ details }) => !details.absent && !details.postponed);
  const postponed = failedParts.filter(({ details }) => details.postponed);
  // With every part failed, nothing was learned, whatever empty lists were written.
  if (failedParts[0] && (!writes.length || (!http.sha256 && source.urls.length)))
    throw problems[0] ?? postponed[0] ?? failedParts[0];
  return {
    writes,
    unreadable: bad.named,
    dropped: bad.count + skipped,
    problems: problems.map(({ message }) => message),
    badRows: bad.count ? `Rows that did not parse: ${bad.count}. The first, at ${bad.firstFault}` : undefined,
    partsFailed: failedParts.length > 0,
    resumeAfterMs:
      postponed[0] &&
      postponed.reduce((soonest, { details }) => Math.min(soonest, details.retryAfterMs ?? 0), Infinity),
    postponedBy: postponed[0] && `Parts that wait for a later run: ${postponed.length}. ${postponed[0].message}`,
    cursor: cursor.value,
    asOf,
    sha256: http.sha256 ?? recordsDigest.digest('hex'),
  };
}
