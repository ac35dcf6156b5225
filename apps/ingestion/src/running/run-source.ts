import { DAY_MS } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import { log } from '@fairfeed/service-kit';
import { collect } from '../collecting/collect';
import { commitCapture, type Capture, type Committed } from '@fairfeed/datastore';
import { Staging } from '@fairfeed/datastore';
import type { Source } from '../collecting/define-source';
import { NotModified, SourceError } from '../collecting/source-error';
import { Http, type Validators } from '../collecting/upstream/http';
import { Recording } from '../collecting/upstream/recording';
import type { Transport } from '../collecting/upstream/transport';
import { nextRetry, nextSlot } from './source-policy';

const DEFAULT_TIMEOUT_MS = 300_000;
/** An unchanged document is still read this often, so that a corrected parser reaches it. */
const VALIDATORS_LAST_MS = 3 * DAY_MS;

export interface Run {
  source: Source;
  /** A connection of the run's own, which holds the source's lock. */
  session: Queryable;
  openTransport(): Promise<Transport>;
  sandbox: boolean;
  acceptShrink: boolean;
  dependents: readonly string[];
  /** Aborted at shutdown. A run ended that way records nothing, and stays due. */
  signal: AbortSignal;
  onCommit(capture: Capture, committed: Committed): void;
}

interface SourceState {
  cursor: unknown;
  failures: number;
  validators: (Validators & { keptAt: number }) | null;
  lastSha256: string | null;
  /** The time of the last replayed capture; null when there is none. */
  replayedTo: Date | null;
  hasPolled: boolean;
}

async function readState({ session, source }: Run): Promise<SourceState> {
  const { rows } = await session.query<SourceState>(
    `SELECT s.cursor, s.failures, s.validators, good.sha256 AS "lastSha256",
       (SELECT max(captured_at) FROM data.capture WHERE source = s.id AND backfill AND good.backfill IS NOT FALSE) AS "replayedTo",
       good.backfill IS FALSE AS "hasPolled"
     FROM data.source s LEFT JOIN data.capture good ON good.number = s.last_success WHERE s.id = $1`,
    [source.id],
  );
  return rows[0] as SourceState;
}

function historyUrls(source: Source): string[] {
  try {
    return [...source.urls, ...(source.listedUrls?.() ?? [])];
  } catch {
    // The poll reports what is wrong with the list.
    return [];
  }
}

/** Polls a source. The first time on a recording, its history is replayed before that, oldest first. */
export async function runSource(run: Run): Promise<void> {
  const { hasPolled, replayedTo } = await readState(run);
  // A recording that cannot be opened is reported by the poll below.
  const transport = hasPolled ? null : await run.openTransport().catch(() => null);
  if (transport instanceof Recording) {
    for (const time of transport.timesOf(historyUrls(run.source))) {
      if (time < new Date() && !(replayedTo && time <= replayedTo))
        await capture(run, async () => transport.until(time), time);
    }
  }
  await capture(run, run.openTransport);
}

async function capture(run: Run, openTransport: () => Promise<Transport>, replayTime?: Date): Promise<void> {
  const { source, session, sandbox } = run;
  const state = await readState(run);
  // Held by name to the end, since a timeout that only `any` refers to can be collected before it fires.
  const timeout = AbortSignal.timeout(source.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  const signal = AbortSignal.any([run.signal, timeout]);
  const now = replayTime ?? new Date();
  const commit = async (
    result: Omit<Capture, 'source' | 'capturedAt' | 'backfill' | 'dependents' | 'dueAt'>,
    retryAt?: Date,
  ): Promise<void> => {
    const dueAt = replayTime ? undefined : (retryAt ?? nextSlot(source, new Date()));
    const whole = {
      ...result,
      source: source.id,
      capturedAt: replayTime ?? new Date(),
      backfill: Boolean(replayTime),
      dependents: run.dependents,
      dueAt,
    };
    run.onCommit(whole, await commitCapture(session, whole));
  };

  let isLive = false;
  try {
    const validators =
      source.conditional && state.validators && Date.now() - state.validators.keptAt < VALIDATORS_LAST_MS
        ? state.validators
        : undefined;
    const http = new Http(await openTransport(), { signal, validators, requestGapMs: source.requestGapMs });
    isLive = http.isLive;
    const sink = await Staging.open(session);
    const collected = await collect(source, {
      http,
      sink,
      now,
      sandbox,
      signal,
      cursor: state.cursor ?? undefined,
      env: process.env,
    });
    const { problems, writes, cursor } = collected;
    await commit({
      outcome: problems.length ? 'partial' : 'ok',
      message: problems.length > 1 ? `${problems.length} parts failed. ${problems.join(' ')}` : problems[0],
      // The sandbox treats a recording as current, so that paid calls can be tried.
      asOf: collected.asOf === undefined ? (!sandbox && http.recordedAt) || now : collected.asOf,
      sha256: collected.sha256,
      dropped: collected.dropped,
      staged: {
        writes,
        cursor,
        acceptShrink: run.acceptShrink,
        validators: { ...http.validators, keptAt: Date.now() },
      },
    });
  } catch (error) {
    run.signal.throwIfAborted();
    if (error instanceof NotModified)
      return await commit({ outcome: 'unchanged', asOf: now, sha256: state.lastSha256 });
    const failure = SourceError.from(timeout.aborted ? timeout.reason : error);
    if (failure.kind === 'internal') log.error({ err: error, source: source.id }, 'A source crashed');
    const retryAt = isLive ? nextRetry(source, new Date(), state.failures, failure.details.retryAfterMs) : undefined;
    await commit({ outcome: 'failed', failure: failure.kind, message: failure.message }, retryAt);
  }
}
