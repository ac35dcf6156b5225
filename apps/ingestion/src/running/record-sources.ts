import { MemorySink, type Write } from '@fairfeed/datastore';
import { collect } from '../collecting/collect';
import type { Source } from '../collecting/define-source';
import { SourceError } from '../collecting/source-error';
import { Http } from '../collecting/upstream/http';
import type { Recorder } from '../collecting/upstream/recorder';
import { inWaves } from './source-policy';

/** Keeps only the records that a later source may read. */
class NeededRecords extends MemorySink {
  needed = true;

  override async add(write: Write, records: readonly unknown[]): Promise<void> {
    if (this.needed) await super.add(write, records);
  }
}

/** Runs each source once through the recorder, with no database. Reports a line for each, and returns how many failed. */
export async function recordSources(
  sources: readonly Source[],
  recorder: Recorder,
  report: (line: string) => void,
): Promise<number> {
  const sink = new NeededRecords();
  let failed = 0;
  for (const source of inWaves(sources).flat()) {
    sink.source = source.id;
    sink.needed = sources.some(({ after, urls }) => urls.length > 0 && after?.includes(source.id));
    const signal = AbortSignal.timeout(source.timeoutMs ?? 300_000);
    const http = new Http(recorder, { signal, requestGapMs: source.requestGapMs });
    try {
      const { problems } = await collect(source, {
        http,
        sink,
        now: new Date(),
        countsFrom: (time) => time,
        cursor: undefined,
        env: process.env,
        signal,
      });
      report(`${source.id}: ${problems.length ? `partial (${problems[0]})` : 'ok'}`);
    } catch (error) {
      failed++;
      report(`${source.id}: failed (${SourceError.from(error).message})`);
    }
  }
  return failed;
}
