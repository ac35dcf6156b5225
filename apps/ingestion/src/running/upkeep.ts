import { addDays, DAY_MS, dayOf } from '@fairfeed/contracts';
import { Database } from '@fairfeed/database';
import {
  applyRetention,
  failuresInARow,
  readSourceHeads,
  sourceAge,
  UNKNOWN_AGE,
  type LoadedHead,
} from '@fairfeed/datastore';
import { log, repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Gauge } from 'prom-client';
import type { IngestionSettings } from '../settings';
import { Runner } from './runner';
import { SourceTable } from './source-table';

const ageSeconds = new Gauge({
  name: 'fairfeed_source_age_seconds',
  help: 'Age of the data of each source that is on; infinite while it has none, or its age is unknown.',
  labelNames: ['source'],
});
const sourceMaxAge = new Gauge({
  name: 'fairfeed_source_max_age_seconds',
  help: 'The age past which answers that rest on the source are stale, and free.',
  labelNames: ['source'],
});
const failures = new Gauge({
  name: 'fairfeed_source_failures',
  help: "How many of each source's latest runs have failed in a row.",
  labelNames: ['source'],
});

const BACKFILL_LOOK_MS = 30_000;
const BACKFILL_RETRY_MS = 15 * 60_000;

/** Measures the sources, imports their past and rolls up their old data. Every replica does all three. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap, OnApplicationShutdown {
  private loops: Repeating[] = [];
  private readonly restsUntil = new Map<string, number>();

  constructor(
    @Inject(SETTINGS) private readonly settings: IngestionSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(SourceTable) private readonly table: SourceTable,
    @Inject(Runner) private readonly runner: Runner,
  ) {}

  onApplicationBootstrap(): void {
    const forgetting: Repeating = repeat('Rolling up old data', 3_600_000, async () => {
      const kept = { now: new Date(), keptDays: this.settings.CAPTURE_RETENTION_DAYS };
      const datasets = new Set(this.table.sources.flatMap((source) => source.datasets));
      if (await applyRetention(this.database.bulk, [...datasets], kept)) forgetting.nudge();
    });
    const importing: Repeating = repeat('Importing history', BACKFILL_LOOK_MS, async () => {
      if (await this.backfill()) importing.nudge();
    });
    this.loops = [forgetting, importing, repeat('Measuring the sources', 15_000, () => this.measure())];
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }

  /** One step for each source whose own poll is not waiting. Returns whether any has more to do at once. */
  private async backfill(): Promise<boolean> {
    const days = this.settings.BACKFILL_DAYS;
    let more = false;
    for (const source of this.table.running.filter(({ history }) => history && days > 0)) {
      if ((this.restsUntil.get(source.id) ?? 0) > Date.now() || (await this.table.due()).has(source.id)) continue;
      const { done, total, waitMs, problem } = await this.runner.backfill(source, addDays(dayOf(new Date()), -days));
      if (problem) log.warn({ source: source.id, detail: problem }, 'History could not be imported');
      const restMs = waitMs || (problem ? BACKFILL_RETRY_MS : done < total ? 0 : DAY_MS);
      this.restsUntil.set(source.id, Date.now() + restMs);
      more ||= restMs === 0;
    }
    return more;
  }

  private async measure(): Promise<void> {
    const failed = await failuresInARow(this.database.pool);
    const heads = await readSourceHeads(this.database.pool);
    for (const { id: source, datasets } of this.table.running) {
      const head = heads.find((each): each is LoadedHead => each.id === source && each.success !== null);
      const age = head ? Math.min(...datasets.map((dataset) => sourceAge(head, dataset))) : UNKNOWN_AGE;
      failures.set({ source }, failed.get(source) ?? 0);
      ageSeconds.set({ source }, (Date.now() - age) / 1000);
      sourceMaxAge.set({ source }, Math.min(...datasets.map(({ maxAgeSeconds }) => maxAgeSeconds)));
    }
  }
}
