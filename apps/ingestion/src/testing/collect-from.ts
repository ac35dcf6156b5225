import type { Dataset } from '@fairfeed/contracts';
import { MemorySink, type Row } from '@fairfeed/datastore';
import { collect, type Collected } from '../collecting/collect';
import type { Source } from '../collecting/define-source';
import { SourceError } from '../collecting/source-error';
import { Http } from '../collecting/upstream/http';
import { Recording } from '../collecting/upstream/recording';
import { plainUrl, type Transport } from '../collecting/upstream/transport';

/** The folder of real recorded answers, when the tests were given one. */
export const REAL_RECORDING = process.env.FAIRFEED_RECORDING;

/** A body by URL: text, bytes, a value to send as JSON, or `answer(status, body)`. */
export type Answers = Record<string, unknown>;

class StatusAnswer {
  constructor(
    readonly status: number,
    readonly body: unknown,
  ) {}
}

export function answer(status: number, body: unknown = ''): unknown {
  return new StatusAnswer(status, body);
}

function transportOf(answers: Answers, live: boolean): Transport {
  const byUrl = new Map(Object.entries(answers).map(([url, body]) => [plainUrl(url), body]));
  return {
    heldUrls: (prefix) => (live ? null : [...byUrl.keys()].filter((url) => url.startsWith(prefix))),
    async open({ url }) {
      const found = byUrl.get(plainUrl(url));
      if (found === undefined)
        throw new SourceError('unreachable', `The test gave no answer for ${url}`, { absent: !live });
      const { status, body } = found instanceof StatusAnswer ? found : { status: 200, body: found };
      const bytes = ArrayBuffer.isView(body)
        ? (body as Uint8Array)
        : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
      return { status, headers: {}, body: [bytes] };
    },
  };
}

export interface CollectOptions {
  now?: Date;
  env?: NodeJS.ProcessEnv;
  cursor?: unknown;
  sandbox?: boolean;
  /** Makes the given answers look like the network, so that the source takes its live path. */
  live?: boolean;
  /** An earlier result's `sink`, for a source that reads stored records. */
  sink?: MemorySink;
}

/** An `Http` over given answers, or over a recording's folder as it stood at `now`. */
export async function httpOver(
  upstream: Answers | string,
  { now = new Date(), live = false }: CollectOptions = {},
): Promise<Http> {
  const transport =
    typeof upstream === 'string' ? (await Recording.load(upstream)).until(now) : transportOf(upstream, live);
  return new Http(transport, { signal: new AbortController().signal, requestGapMs: 0, firstRetryMs: 0 });
}

/** Runs a source once, with no database. Rejects as a failed capture would. */
export async function collectFrom(
  source: Source,
  upstream: Answers | string,
  options: CollectOptions = {},
): Promise<
  Collected & {
    sink: MemorySink;
    rows<Body>(dataset: Dataset<Body>): Row<Body>[];
    records<Body>(dataset: Dataset<Body>): Body[];
  }
> {
  const { now = new Date(), env = {}, cursor, sandbox = true, sink = new MemorySink() } = options;
  sink.source = source.id;
  const http = await httpOver(upstream, options);
  const collected = await collect(source, {
    http,
    sink,
    now,
    countsFrom: (time) => (sandbox && (time || !options.live) ? now : time),
    cursor,
    env,
    signal: new AbortController().signal,
  });
  return {
    ...collected,
    sink,
    rows: (dataset) => sink.rowsOf(dataset),
    records: (dataset) => sink.rowsOf(dataset).map(({ body }) => body),
  };
}
