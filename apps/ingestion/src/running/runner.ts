import { captureCommitted } from '@fairfeed/contracts/sources';
import { Database, type Queryable } from '@fairfeed/database';
import { analyseRecords, commitCapture, dueTimes, reversalOf, type Capture, type Committed } from '@fairfeed/datastore';
import { Bus, log, traced, traceParents } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Counter } from 'prom-client';
import type { Source } from '../collecting/define-source';
import { Upstreams } from '../collecting/upstream/upstreams';
import { runSource } from './run-source';
import { SOURCES } from './tokens';

/** After this many new rows the planner's statistics are renewed. */
const LARGE_CHANGE = 5000;

const captures = new Counter({
  name: 'fairfeed_captures_total',
  help: 'Runs of each source, by outcome or kind of failure.',
  labelNames: ['source', 'outcome'],
});

/** Runs a source under its lock, so that no two replicas ever run it at once. */
@Injectable()
export class Runner implements OnModuleDestroy {
  private readonly shutdown = new AbortController();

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
      const paused = await session.query("SELECT FROM operations.pause WHERE kind = 'source' AND target = $1", [
        source.id,
      ]);
      const dueAt = (await dueTimes(session)).get(source.id);
      if (paused.rowCount || (onlyIfDue && !(dueAt && dueAt <= new Date()))) return;
      await runSource({
        source,
        session,
        acceptShrink,
        openTransport: () => this.upstreams.open(),
        countsFrom: (time, now) => this.upstreams.countsFrom(time, now),
        dependents: this.dependentsOf(source.id),
        signal: this.shutdown.signal,
        onCommit: (capture, committed) => {
          written += committed.added + committed.changed;
          this.announce(capture, committed);
        },
      });
      if (written >= LARGE_CHANGE) await analyseRecords(session);
    });
  }

  revert(source: string, number: number): Promise<void> {
    return this.underLock(source, async (session) => {
      const reversal = { ...(await reversalOf(session, source, number)), dependents: this.dependentsOf(source) };
      this.announce(reversal, await commitCapture(session, reversal));
    });
  }

  private async underLock(source: string, work: (session: Queryable) => Promise<void>): Promise<void> {
    const session = await this.database.bulk.pool.connect();
    try {
      await session.query('SELECT pg_advisory_lock(hashtextextended($1, 0))', [`source:${source}`]);
      await traced({ name: `capture ${source}`, kind: 'CONSUMER', parents: traceParents() }, () => work(session));
    } finally {
      // A connection that cannot be cleaned is closed, which frees its lock and its temporary table too.
      await session.query('DISCARD TEMP; SELECT pg_advisory_unlock_all()').then(
        () => session.release(),
        () => session.release(true),
      );
    }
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
