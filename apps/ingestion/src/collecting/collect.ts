import { createHash } from 'node:crypto';
import type { z } from 'zod';
import type { Collecting, Rows, Source } from './define-source';
import { describeZodError, NotModified, SourceError } from './source-error';
import type { Http } from './upstream/http';
import type { Sink, Write } from '@fairfeed/datastore';
import { storable } from '@fairfeed/datastore';

const BATCH_ROWS = 500;
const MAX_DROPPED_PCT = 10;
const MAX_KEY_LENGTH = 600;

export interface RunContext {
  http: Http;
  sink: Sink;
  now: Date;
  sandbox: boolean;
  cursor: unknown;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

export interface Collected {
  writes: Write[];
  dropped: number;
  /** What went wrong in parts that failed alone. */
  problems: string[];
  sha256: string;
  cursor: unknown;
  /** Undefined when the source left it to the runner. */
  asOf: Date | null | undefined;
}

function refuseIfMostlyBad(bad: number, total: number, maxPct: number, firstFault: string | undefined): void {
  // One bad row never fails a run that has good ones, however short the list.
  const tooMany = bad === total ? bad > 0 : bad > Math.max(1, (total * maxPct) / 100);
  if (tooMany) throw new SourceError('malformed', `${bad} of ${total} rows do not fit. The first, at ${firstFault}`);
}

/** Runs a source once into a sink. Throws when the run has nothing that may be stored. */
export async function collect(
  source: Source,
  { http, sink, now, sandbox, env, signal, ...context }: RunContext,
): Promise<Collected> {
  const writes: Write[] = [];
  const failedParts: SourceError[] = [];
  const cursor = { value: context.cursor };
  const recordsDigest = createHash('sha256');
  let dropped = 0;
  let nextWriteId = 0;
  let asOf: Collected['asOf'];

  async function write(target: Omit<Write, 'id'>, records: Rows<unknown>): Promise<void> {
    const { dataset } = target;
    if (!source.datasets.includes(dataset))
      throw new Error(`${source.id} does not declare the dataset ${dataset.name}.`);
    const current = { ...target, id: nextWriteId++ };
    const batch: unknown[] = [];
    const flush = (): Promise<void> => {
      signal.throwIfAborted();
      if (!http.sha256) recordsDigest.update(JSON.stringify(batch));
      return sink.add(current, batch.splice(0));
    };
    let [total, bad] = [0, 0];
    let firstFault: string | undefined;
    try {
      for await (const record of records) {
        total++;
        const result = dataset.record.safeParse(record);
        if (!result.success || dataset.key(result.data).length > MAX_KEY_LENGTH) {
          bad++;
          firstFault ??= result.error ? describeZodError(result.error) : 'its key: too long';
        } else if (batch.push(storable(result.data)) >= BATCH_ROWS) await flush();
      }
      await flush();
      refuseIfMostlyBad(bad, total, MAX_DROPPED_PCT, firstFault);
    } catch (error) {
      await sink.discard(current);
      throw error;
    }
    dropped += bad;
    writes.push(current);
  }

  const run: Collecting = {
    http,
    now,
    sandbox,
    cursor,
    snapshot: (dataset, records, { partition = '', mayShrink = false } = {}) =>
      write({ dataset, partition, closesMissing: true, mayShrink }, records),
    append: (dataset, records, { partition = '' } = {}) =>
      write({ dataset, partition, closesMissing: false, mayShrink: true }, records),
    keepValid<Schema extends z.ZodType>(
      schema: Schema,
      rows: Iterable<unknown>,
      { maxDroppedPct = MAX_DROPPED_PCT } = {},
    ) {
      const results = Array.from(rows, (row) => schema.safeParse(row));
      const faults = results.flatMap(({ error }) => error ?? []);
      if (maxDroppedPct < 100)
        refuseIfMostlyBad(faults.length, results.length, maxDroppedPct, faults[0] && describeZodError(faults[0]));
      dropped += faults.length;
      return results.flatMap((result) => (result.success ? [result.data] : []));
    },
    drop: (count = 1) => void (dropped += count),
    async part(label, work) {
      try {
        return await work();
      } catch (error) {
        if (error instanceof NotModified) throw error;
        signal.throwIfAborted();
        const { kind, message, details } = SourceError.from(error);
        failedParts.push(new SourceError(kind, `${label}: ${message}`, details));
        return undefined;
      }
    },
    stored: (dataset, filter) => sink.stored(dataset, filter),
    query: (statement, values) => sink.query(statement, values),
    setting: (name) => env[name]?.trim() || undefined,
    setAsOf: (time) => void (asOf = time),
  };

  await source.collect(run);
  // With every part failed, nothing was learned, whatever empty lists were written.
  if (failedParts[0] && (!writes.length || (!http.sha256 && source.urls.length))) throw failedParts[0];
  const problems = failedParts.map(({ message }) => message);
  return { writes, dropped, problems, cursor: cursor.value, asOf, sha256: http.sha256 ?? recordsDigest.digest('hex') };
}
