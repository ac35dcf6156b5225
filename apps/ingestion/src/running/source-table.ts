import { CaptureSummary, type SourceStatus } from '@fairfeed/contracts/sources';
import { Database } from '@fairfeed/database';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { sources } from '../sources/registry';
import type { IngestionSettings } from '../settings';
import type { Source } from '../collecting/define-source';
import { offReason } from './source-policy';

/** Keeps the `source` table in step with this release's sources, and reads their state from it. */
@Injectable()
export class SourceTable implements OnModuleInit {
  /** The sources that are on. */
  readonly running: readonly Source[];

  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: IngestionSettings,
  ) {
    this.running = sources.filter((source) => !offReason(source, settings));
  }

  async onModuleInit(): Promise<void> {
    const rows = sources.map((source) => ({
      id: source.id,
      datasets: source.datasets.map(({ name }) => name),
      attribution: source.attribution,
      schedule: source.schedule,
      off_reason: offReason(source, this.settings),
    }));
    await this.database.transaction(async (session) => {
      // A capture holds this lock while it updates sources, so taking it first rules out a deadlock with one.
      await session.query('SELECT FROM data.capture_counter FOR UPDATE');
      await session.query(
        `INSERT INTO data.source (id, datasets, attribution, schedule, off_reason, due_at)
         SELECT *, $2 FROM jsonb_to_recordset($1) AS given (id text, datasets text[], attribution jsonb, schedule text, off_reason text)
         ON CONFLICT (id) DO UPDATE SET datasets = excluded.datasets, attribution = excluded.attribution,
           schedule = excluded.schedule, off_reason = excluded.off_reason`,
        [JSON.stringify(rows), new Date()],
      );
      await session.query(`UPDATE data.source SET off_reason = 'this release has no such source' WHERE id <> ALL($1)`, [
        rows.map(({ id }) => id),
      ]);
    });
  }

  async paused(): Promise<string[]> {
    const pauses = await this.database.prisma.pause.findMany({ where: { kind: 'source' } });
    return pauses.map(({ target }) => target);
  }

  /** The sources whose time has come, with when it came. A paused one waits. */
  async due(): Promise<Map<string, Date>> {
    const where = {
      id: { in: this.running.map(({ id }) => id), notIn: await this.paused() },
      dueAt: { lte: new Date() },
    };
    const rows = await this.database.prisma.source.findMany({ where, select: { id: true, dueAt: true } });
    return new Map(rows.map(({ id, dueAt }) => [id, dueAt]));
  }

  async statuses(ids?: readonly string[]): Promise<SourceStatus[]> {
    const { prisma } = this.database;
    const rows = await prisma.source.findMany({ where: ids && { id: { in: [...ids] } }, orderBy: { id: 'asc' } });
    const numbers = rows.flatMap(({ lastCapture, lastSuccess }) => [lastCapture ?? 0n, lastSuccess ?? 0n]);
    const captures = await prisma.capture.findMany({ where: { number: { in: numbers } } });
    const paused = await this.paused();
    const byNumber = new Map(captures.map((capture) => [capture.number, capture]));

    return rows.flatMap((row) => {
      const source = sources.find(({ id }) => id === row.id);
      if (!source) return [];
      const last = byNumber.get(row.lastCapture);
      return {
        id: row.id,
        datasets: row.datasets,
        attribution: source.attribution,
        schedule: row.schedule,
        offReason: row.offReason,
        paused: paused.includes(row.id),
        due: !row.offReason && !paused.includes(row.id) && row.dueAt <= new Date(),
        asOf: byNumber.get(row.lastSuccess)?.asOf?.toISOString() ?? null,
        lastCapture: last
          ? CaptureSummary.parse({ ...last, number: Number(last.number), capturedAt: last.capturedAt.toISOString() })
          : null,
      };
    });
  }
}
