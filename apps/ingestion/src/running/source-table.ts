import type { SourceStatus } from '@fairfeed/contracts/sources';
import { Database } from '@fairfeed/database';
import { declareSources, dueTimes, lastCaptures, readSourceHeads } from '@fairfeed/datastore';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { Source } from '../collecting/define-source';
import type { IngestionSettings } from '../settings';
import { leftOutOf } from './left-out';
import { offReasons } from './source-policy';
import { SOURCES } from './tokens';

/** Keeps the `source` table in step with this release's sources, and reads their state from it. */
@Injectable()
export class SourceTable implements OnModuleInit {
  /** The sources that are on. */
  readonly running: readonly Source[];
  private readonly off: ReadonlyMap<string, string | null>;

  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(SETTINGS) settings: IngestionSettings,
    @Inject(SOURCES) readonly sources: readonly Source[],
  ) {
    this.off = offReasons(sources, { ...settings, leftOut: leftOutOf(settings.UPSTREAM_DIR) });
    this.running = sources.filter(({ id }) => !this.off.get(id));
  }

  onModuleInit(): Promise<void> {
    const declared = this.sources.map((source) => ({ ...source, offReason: this.off.get(source.id) ?? null }));
    return declareSources(this.database, declared, new Date());
  }

  async paused(): Promise<string[]> {
    const pauses = await this.database.prisma.pause.findMany({ where: { kind: 'source' } });
    return pauses.map(({ target }) => target);
  }

  /** The sources whose time has come, with when it came. A paused one waits. */
  async due(): Promise<Map<string, Date>> {
    const [times, paused] = await Promise.all([dueTimes(this.database.pool), this.paused()]);
    const runs = (id: string): boolean => this.running.some((source) => source.id === id) && !paused.includes(id);
    return new Map([...times].filter(([id, at]) => runs(id) && at <= new Date()));
  }

  async statuses(ids?: readonly string[]): Promise<SourceStatus[]> {
    const { pool } = this.database;
    // What is due is read first, so that a source that is no longer due shows the capture that ended its run.
    const due = await this.due();
    const [heads, captures, paused] = await Promise.all([readSourceHeads(pool), lastCaptures(pool), this.paused()]);
    return heads.flatMap(({ id, success, ...head }) => {
      const source = this.sources.find((each) => each.id === id);
      if (!source || (ids && !ids.includes(id))) return [];
      return {
        id,
        datasets: head.datasets,
        attribution: source.attribution,
        schedule: source.schedule,
        offReason: head.offReason,
        paused: paused.includes(id),
        due: due.has(id),
        hasHistory: Boolean(source.history),
        asOf: success?.asOf?.toISOString() ?? null,
        lastCapture: captures.get(id) ?? null,
      };
    });
  }
}
