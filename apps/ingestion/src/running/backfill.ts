import { addDays, dayOf, eachDay, endOfDay, startOfDay } from '@fairfeed/contracts';
import type { BackfillProgress } from '@fairfeed/contracts/sources';
import { commitCapture, importCapture, pastOf, readSourceState, Staging } from '@fairfeed/datastore';
import { LRUCache } from 'lru-cache';
import { collect, type Collected } from '../collecting/collect';
import type { Source } from '../collecting/define-source';
import type { History, PastVersion } from '../collecting/history';
import { SourceError } from '../collecting/source-error';
import { Http } from '../collecting/upstream/http';
import type { Transport } from '../collecting/upstream/transport';
import type { Run } from './run-source';

const STEP_TIMEOUT_MS = 300_000;
/** Without a token GitHub answers few calls, so a listing serves every step for a while. */
const LISTING_KEPT_MS = 6 * 3_600_000;

type Progress = Omit<BackfillProgress, 'id'>;

interface Listing {
  versions: PastVersion[];
  /** The versions that did not parse, as the earliest often do not. */
  unreadable: Set<string>;
}

/** Imports a source's past a step at a time. The database says what is done, so it can stop anywhere and go on. */
export class Backfill {
  private readonly listings = new LRUCache<string, Listing>({ max: 50, ttl: LISTING_KEPT_MS });

  async step(run: Run, sinceDay: string): Promise<Progress> {
    const { history } = run.source;
    const progress: Progress = { done: 0, total: 0, skipped: 0, waitMs: 0, problem: null };
    try {
      if (history?.kind === 'versions') await this.importNextDay(run, history, sinceDay, progress);
      if (history?.kind === 'steps') await this.extend(run, history, sinceDay, progress);
      return progress;
    } catch (error) {
      run.signal.throwIfAborted();
      const { message, details } = SourceError.from(error);
      return details.postponed
        ? { ...progress, waitMs: Math.max(1, details.retryAfterMs ?? 0) }
        : { ...progress, problem: message };
    }
  }

  private async importNextDay(
    run: Run,
    history: Extract<History, { kind: 'versions' }>,
    since: string,
    progress: Progress,
  ): Promise<void> {
    const { source, session } = run;
    const { firstPolledAt, importedDays } = await pastOf(session, source.id);
    if (!firstPolledAt) throw new SourceError('refused', 'It has not been polled with success yet.');
    const days = eachDay({ from: since, to: addDays(dayOf(firstPolledAt), -1) });
    Object.assign(progress, { total: days.length, done: days.filter((day) => importedDays.has(day)).length });
    if (progress.done === progress.total) return;

    const transport = await run.openTransport();
    const key = `${source.id} ${since}`;
    const window = { since: startOfDay(since), until: firstPolledAt };
    const listing = this.listings.get(key) ?? {
      versions: await history.list(httpFor(run, transport), window, (name) => process.env[name]?.trim() || undefined),
      unreadable: new Set<string>(),
    };
    if (!this.listings.has(key)) this.listings.set(key, listing);

    const versionOn = (day: string): PastVersion | undefined =>
      listing.versions.findLast(({ at }) => at <= endOfDay(day));
    const isToBeHad = (day: string): boolean => ![undefined, ...listing.unreadable].includes(versionOn(day)?.url);
    const [day, ...later] = days.filter((each) => !importedDays.has(each) && isToBeHad(each));
    progress.skipped = progress.total - progress.done - later.length - Number(Boolean(day));
    progress.done += progress.skipped;
    if (!day) return;

    const version = versionOn(day) as PastVersion;
    const isNew = dayOf(version.at) === day;
    const capturedAt = isNew ? version.at : endOfDay(day);
    const dayBefore = importedDays.get(addDays(day, -1));
    try {
      const read =
        isNew || !dayBefore
          ? await collectWith(run, source, httpFor(run, transport, version.url), capturedAt)
          : undefined;
      const capture = {
        source: source.id,
        capturedAt,
        sha256: read?.sha256 ?? dayBefore,
        dropped: read?.dropped,
        writes: read?.writes,
        staging: read?.staging,
      };
      const committed = await importCapture(session, capture);
      run.onCommit({ ...capture, outcome: 'ok', backfill: true, dueAt: undefined, dependents: [] }, committed);
    } catch (error) {
      const { kind, details } = SourceError.from(error);
      if (kind !== 'malformed' && kind !== 'shrunken' && details.status !== 404) throw error;
      listing.unreadable.add(version.url);
      progress.skipped++;
    }
    progress.done++;
  }

  private async extend(
    run: Run,
    { step }: Extract<History, { kind: 'steps' }>,
    since: string,
    progress: Progress,
  ): Promise<void> {
    const { source, session } = run;
    const state = await readSourceState(session, source.id);
    if (!state.lastSha256) throw new SourceError('refused', 'It has not been polled with success yet.');
    const stepping: Source = {
      ...source,
      collect: async (collecting) => void Object.assign(progress, await step(collecting, startOfDay(since))),
    };
    const read = await collectWith(run, stepping, httpFor(run, await run.openTransport()), new Date());
    // The past makes the present no fresher, and moves no cursor.
    const capture = {
      source: source.id,
      capturedAt: new Date(),
      asOf: state.lastAsOf,
      sha256: read.sha256,
      outcome: 'ok' as const,
      backfill: true,
      dueAt: undefined,
      dependents: [],
      staged: { ...read, datasets: [], acceptShrink: false, cursor: undefined },
    };
    if (read.writes.length) run.onCommit(capture, await commitCapture(session, capture));
    if (read.resumeAfterMs !== undefined) progress.waitMs = read.resumeAfterMs;
    else if (read.problems[0]) progress.problem = read.problems[0];
  }
}

function httpFor({ source, signal, manners }: Run, transport: Transport, only?: string): Http {
  const timeout = AbortSignal.timeout(STEP_TIMEOUT_MS);
  return new Http(transport, {
    signal: AbortSignal.any([signal, timeout]),
    manners,
    requestGapMs: source.requestGapMs,
    instead: only,
  });
}

async function collectWith(run: Run, source: Source, http: Http, now: Date): Promise<Collected & { staging: Staging }> {
  const sink = await Staging.open(run.session, source.id);
  const collected = await collect(source, {
    http,
    sink,
    now,
    countsFrom: (time) => time,
    cursor: undefined,
    env: process.env,
    signal: run.signal,
  });
  return { ...collected, staging: sink };
}
