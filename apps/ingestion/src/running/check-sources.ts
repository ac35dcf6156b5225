import type { Dataset } from '@fairfeed/contracts';
import { MemorySink, type Write } from '@fairfeed/datastore';
import { collect } from '../collecting/collect';
import type { Source } from '../collecting/define-source';
import { SourceError } from '../collecting/source-error';
import { Http } from '../collecting/upstream/http';
import { HostManners } from '../collecting/upstream/politeness';
import type { Transport } from '../collecting/upstream/transport';
import { inWaves } from './source-policy';

/** Keeps only the records that a later source may read, and counts them all. */
class NeededRecords extends MemorySink {
  needed: readonly Dataset[] = [];
  count = 0;

  override async add(write: Write, records: readonly unknown[]): Promise<void> {
    this.count += records.length;
    if (this.needed.includes(write.dataset)) await super.add(write, records);
  }
}

export interface Trial {
  id: string;
  outcome: 'ok' | 'partial' | 'failed';
  parsed: number;
  dropped: number;
  /** What was refused, or could not be read. */
  problems: string[];
  /** It had more to ask than it was allowed. */
  cutShort: boolean;
}

/** Lets a source ask each host, and in all, only so often. */
function limited(transport: Transport, perHost: number): Transport {
  const asked: string[] = [];
  return {
    heldUrls: (prefix) => transport.heldUrls(prefix),
    open(request) {
      const { host } = new URL(request.url);
      if (asked.filter((each) => each === host).length >= perHost || asked.length >= 8 * perHost)
        throw new SourceError('refused', 'Enough has been asked.', { postponed: true });
      asked.push(host);
      return transport.open(request);
    },
  };
}

/** Runs each source once, with no database, and reports on each as it ends. */
export async function* trySources(
  sources: readonly Source[],
  transport: Transport,
  { perHost = Infinity } = {},
): AsyncIterable<Trial> {
  const sink = new NeededRecords();
  const manners = new HostManners();
  for (const source of inWaves(sources).flat()) {
    const { id } = source;
    const isInput = sources.some(({ after, urls }) => urls.length > 0 && after?.includes(id));
    Object.assign(sink, { source: id, count: 0, needed: isInput ? source.datasets : [] });
    const signal = AbortSignal.timeout(Math.max(source.timeoutMs ?? 0, 3_600_000));
    const http = new Http(limited(transport, perHost), { signal, manners, requestGapMs: source.requestGapMs });
    try {
      const context = {
        http,
        sink,
        now: new Date(),
        countsFrom: (time: Date | null) => time,
        cursor: undefined,
        env: process.env,
        signal,
      };
      const { problems, badRows, dropped, resumeAfterMs, postponedBy } = await collect(source, context);
      const faults = [...problems, badRows, resumeAfterMs ? postponedBy : undefined].filter(
        (fault) => fault !== undefined,
      );
      yield {
        id,
        outcome: faults.length ? 'partial' : 'ok',
        parsed: sink.count,
        dropped,
        problems: faults,
        cutShort: resumeAfterMs === 0,
      };
    } catch (error) {
      const { kind, message, details } = SourceError.from(error);
      const cutShort = Boolean(details.postponed && !details.retryAfterMs);
      yield {
        id,
        outcome: cutShort ? 'ok' : 'failed',
        parsed: sink.count,
        dropped: 0,
        problems: cutShort ? [] : [`${kind}, ${message}`],
        cutShort,
      };
    }
  }
}
