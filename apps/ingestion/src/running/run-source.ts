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
import { HostManners } from '../collecting/upstream/politeness';
import { Recording } from '../collecting/upstream/recording';
import type { Transport } from '../collecting/upstream/transport';
import { nextRetry, nextSlot } from './source-policy';

const DEFAULT_TIMEOUT_MS = 300_000;
/** An unchanged document is still read this often, so that a corrected parser reaches it. */
const VALIDATORS_LAST_MS = 3 * DAY_MS;

/** The share of a run's time in which parts may begin. The rest is for the last of them, and for storing. */
const PARTS_SHARE = 0.6;
/** Between two runs of a long crawl, so that other sources get their turn. */
const BREATHER_MS = 10_000;
const FULL_RETRY_MS = 3_600_000;

/** What is kept of the last full poll. */
type Kept = Validators & { keptAt?: number; fullAt?: number; fullTriedAt?: number };
type State = SourceState<Kept>;

export interface Run {
  source: Source;
  /** A connection of the run's own, which holds the source's lock. */
  session: Queryable;
  openTransport(): Promise<Transport>;
  countsFrom(time: Date | null, now: Date): Date | null;
  manners?: HostManners;
  acceptShrink: boolean;
  /** Asks for the full poll, even where only an incremental one is due. */
  inFull?: boolean;
  dependents: readonly string[];
  /** Aborted at shutdown. A run ended that way records nothing, and stays due. */
  signal: AbortSignal;
  onCommit(capture: Capture, committed: Committed): void;
}

const readState = ({ session, source }: Run): Promise<State> => readSourceState(session, source.id);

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

/** A full poll runs at its own slots, and is tried again hourly while it fails. The incremental one fills the time between. */
function isFullDue(source: Source, { validators, hasPolled }: State, now: Date): boolean {
  const { fullAt = 0, fullTriedAt = 0 } = validators ?? {};
  return !hasPolled || (nextSlot(source, new Date(fullAt)) <= now && now.getTime() - fullTriedAt >= FULL_RETRY_MS);
}

async function capture(run: Run, openTransport: () => Promise<Transport>, replayTime?: Date): Promise<void> {
  const { source, session, manners } = run;
  const state = await readState(run);
  const now = replayTime ?? new Date();

  let polled: Source = source;
  let isLive = false;

  const nextPoll = (): Date => {
    const slots = [source, ...(isLive && source.incremental ? [source.incremental] : [])].map((each) =>
      nextSlot(each, new Date()),
    );
    return new Date(Math.min(...slots.map(Number)));
  };
  const commit = async (
    result: Omit<Capture, 'source' | 'capturedAt' | 'backfill' | 'dependents' | 'dueAt'>,
    retryAt?: Date,
    kept: Kept = state.validators ?? {},
  ): Promise<void> => {
    const whole = {
      ...result,
      source: source.id,
      capturedAt: replayTime ?? new Date(),
      backfill: Boolean(replayTime),
      dependents: run.dependents,
      dueAt: replayTime ? undefined : (retryAt ?? nextPoll()),
      validators:
        polled === source
          ? { ...kept, fullTriedAt: Date.now(), ...(result.outcome !== 'failed' && { fullAt: Date.now() }) }
          : undefined,
    };
    run.onCommit(whole, await commitCapture(session, whole));
  };

  // Held by name to the end, since a timeout that only `any` refers to can be collected before it fires.
  let timeout: AbortSignal | undefined;
  try {
    const transport = await openTransport();
    isLive = !(transport instanceof Recording);
    if (isLive && source.incremental && !run.inFull && !isFullDue(source, state, now))
      polled = { ...source, ...source.incremental, conditional: false, timeoutMs: undefined };
    const { timeoutMs = DEFAULT_TIMEOUT_MS, requestGapMs, urgent } = polled;
    timeout = AbortSignal.timeout(timeoutMs);
    const signal = AbortSignal.any([run.signal, timeout]);
    const kept = state.validators ?? {};
    const validators = polled.conditional && Date.now() - (kept.keptAt ?? 0) < VALIDATORS_LAST_MS ? kept : undefined;
    const http = new Http(transport, { signal, validators, requestGapMs, manners, urgent });
    const staging = await Staging.open(session, source.id);
    const collected = await collect(polled, {
      http,
      sink: staging,
      now,
      countsFrom: (time) => run.countsFrom(time, now),
      signal,
      lastPartAt: isLive ? Date.now() + PARTS_SHARE * timeoutMs : undefined,
      cursor: state.cursor ?? undefined,
      env: process.env,
    });
    const { problems, badRows, postponedBy, resumeAfterMs } = collected;
    const faults = [
      problems.length > 1 && `${problems.length} parts failed.`,
      postponedBy,
      ...problems,
      badRows,
    ].filter(Boolean);
    const resumeAt =
      resumeAfterMs === undefined
        ? undefined
        : new Date(Math.min(Date.now() + Math.max(resumeAfterMs, BREATHER_MS), Number(nextPoll())));
    const staged = { ...collected, staging, datasets: source.datasets, acceptShrink: run.acceptShrink };
    const asOf = collected.asOf === undefined ? run.countsFrom(http.recordedAt ?? now, now) : collected.asOf;

    const result = {
      outcome: faults.length ? 'partial' : 'ok',
      message: faults.join(' '),
      asOf,
      sha256: collected.sha256,
      dropped: collected.dropped,
      staged,
    } as const;
    await commit(result, resumeAt, { ...http.validators, keptAt: Date.now() });
  } catch (error) {
    run.signal.throwIfAborted();
    if (error instanceof NotModified)
      return await commit({ outcome: 'unchanged', asOf: now, sha256: state.lastSha256 });
    const failure = SourceError.from(timeout?.aborted ? timeout.reason : error);
    if (failure.kind === 'internal') log.error({ err: error, source: source.id }, 'A source crashed');
    const { postponed, retryAfterMs } = failure.details;
    const retryAt = nextRetry(source.incremental ?? source, new Date(), postponed ? 0 : state.failures, retryAfterMs);
    await commit({ outcome: 'failed', failure: failure.kind, message: failure.message }, isLive ? retryAt : undefined);
  }
}
