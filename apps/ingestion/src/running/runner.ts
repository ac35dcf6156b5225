import { BackfillProgress, captureCommitted } from '@fairfeed/contracts/sources';
import { Database, type Queryable } from '@fairfeed/database';
import { analyseRecords, commitCapture, dueTimes, reversalOf, type Capture, type Committed } from '@fairfeed/datastore';
import { Bus, log, traced, traceParents } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Counter } from 'prom-client';
import type { Source } from '../collecting/define-source';
import { Upstreams } from '../collecting/upstream/upstreams';
import { Backfill } from './backfill';
import { runSource, type Run } from './run-source';
import { SOURCES } from './tokens';

/** After this many new rows the planner's statistics are renewed. */
const LARGE_CHANGE = 5000;

const captures = new Counter({
  name: 'fairfeed_captures_total',
  help: 'Runs of each source, by outcome or kind of failure.',
  labelNames: ['source', 'outcome'],
});

async function isPaused(session: Queryable, source: string): Promise<boolean> {
  const { rowCount } = await session.query("SELECT FROM operations.pause WHERE kind = 'source' AND target = $1", [
    source,
  ]);
  return Boolean(rowCount);
}

/** Runs a source under its lock, so that no two replicas ever run it at once. */
@Injectable()
export class Runner implements OnModuleDestroy {
  private readonly shutdown = new AbortController();
  private readonly history = new Backfill();

  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Bus) private readonly bus: Bus,
    @Inject(Upstreams) private readonly upstreams: Upstreams,
    @Inject(SOURCES) private readonly sources: readonly Source[],
  ) {}

  /** With `onlyIfDue`, a slot that another replica has served meanwhile is skipped. A paused source always is. */
  run(
    source: Source,
    { onlyIfDue = false, acceptShrink = false }: { onlyIfDue?: boolean; acceptShrink?: boolean },
  ): Promise<void> {
    return this.underLock(source.id, async (session) => {
      let written = 0;

      const dueAt = (await dueTimes(session)).get(source.id);
      if ((await isPaused(session, source.id)) || (onlyIfDue && !(dueAt && dueAt <= new Date()))) return;
      await runSource({
        ...this.runOf(source, session),
        acceptShrink,
        inFull: !onlyIfDue,
        onCommit: (capture, committed) => {
          written += committed.added + committed.changed;
          this.announce(capture, committed);
        },
      });
      if (written >= LARGE_CHANGE) await analyseRecords(session);
    });
  }

  /** One step into a source's past. The lock is held only for that, so that its polls go on in between. */
  backfill(source: Source, since: string): Promise<BackfillProgress> {
    return this.underLock(source.id, async (session) => {
      const progress = (await isPaused(session, source.id))
        ? { done: 0, total: 0, skipped: 0, waitMs: 0, problem: 'It is paused.' }
        : await this.history.step(this.runOf(source, session), since);
      return { id: source.id, ...progress };
    });
  }

  private runOf(source: Source, session: Queryable): Run {
    return {
      source,
      session,
      acceptShrink: false,
      openTransport: () => this.upstreams.open(),
      countsFrom: (time, now) => this.upstreams.countsFrom(time, now),
      manners: this.upstreams.manners,
      dependents: this.dependentsOf(source.id),
      signal: this.shutdown.signal,
      onCommit: (capture, committed) => this.announce(capture, committed),
    };
  }

  revert(source: string, number: number): Promise<void> {
    return this.underLock(source, async (session) => {
      const reversal = { ...(await reversalOf(session, source, number)), dependents: this.dependentsOf(source) };
      this.announce(reversal, await commitCapture(session, reversal));
    });
  }

  private underLock<Result>(source: string, work: (session: Queryable) => Promise<Result>): Promise<Result> {
    const step = { name: `capture ${source}`, kind: 'CONSUMER', parents: traceParents() } as const;
    return this.database.holdingLock(`source:${source}`, () =>
      this.database.bulk.session((session) => traced(step, () => work(session))),
    );
  }

  onModuleDestroy(): void {
    this.shutdown.abort();
  }

  private dependentsOf(source: string): string[] {
    return this.sources.filter(({ after }) => after?.includes(source)).map(({ id }) => id);
  }

  private announce({ source, outcome, failure, message }: Capture, committed: Committed): void {
    captures.inc({ source, outcome: failure ?? outcome });
    log[failure ? 'warn' : 'info']({ source, outcome, failure, detail: message, ...committed }, 'Captured');
    this.bus.publish(captureCommitted, { number: committed.number, source });
  }
}
