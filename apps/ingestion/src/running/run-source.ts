import { DAY_MS } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import {
  commitCapture,
  readSourceState,
  Staging,
  type Capture,
  type Committed,
  type SourceState,
} from '@fairfeed/datastore';
import { log } from '@fairfeed/service-kit';
import { collect } from '../collecting/collect';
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
  countsFrom(time: Date | null, now: Date): Date | null;
  acceptShrink: boolean;
  dependents: readonly string[];
  /** Aborted at shutdown. A run ended that way records nothing, and stays due. */
  signal: AbortSignal;
  onCommit(capture: Capture, committed: Committed): void;
}

const readState = ({ session, source }: Run): Promise<SourceState<Validators & { keptAt: number }>> =>
  readSourceState(session, source.id);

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
  const { source, session } = run;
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
    const transport = await openTransport();
    const http = new Http(transport, { signal, validators, requestGapMs: source.requestGapMs });
    isLive = !(transport instanceof Recording);
    const sink = await Staging.open(session);
    const collected = await collect(source, {
      http,
      sink,
      now,
      countsFrom: (time) => run.countsFrom(time, now),
      signal,
      cursor: state.cursor ?? undefined,
      env: process.env,
    });
    const { problems, badRows, writes, unreadable, partsFailed, cursor } = collected;
    const faults = [problems.length > 1 && `${problems.length} parts failed.`, ...problems, badRows].filter(Boolean);
    await commit({
      outcome: faults.length ? 'partial' : 'ok',
      message: faults.join(' '),
      asOf: collected.asOf === undefined ? run.countsFrom(http.recordedAt ?? now, now) : collected.asOf,
      sha256: collected.sha256,
      dropped: collected.dropped,
      staged: {
        datasets: source.datasets,
        writes,
        unreadable,
        partsFailed,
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
