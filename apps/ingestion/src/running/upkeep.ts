import { Database } from '@fairfeed/database';
import { applyRetention, readSourceHeads, sourceAge, UNKNOWN_AGE, type LoadedHead } from '@fairfeed/datastore';
import { repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Gauge } from 'prom-client';
import type { IngestionSettings } from '../settings';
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

/** Measures the sources, and rolls up their old data. Every replica does both. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap, OnApplicationShutdown {
  private loops: Repeating[] = [];

  constructor(
    @Inject(SETTINGS) private readonly settings: IngestionSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(SourceTable) private readonly table: SourceTable,
  ) {}

  onApplicationBootstrap(): void {
    const forgetting: Repeating = repeat('Rolling up old data', 3_600_000, async () => {
      const kept = { now: new Date(), keptDays: this.settings.CAPTURE_RETENTION_DAYS };
      const datasets = new Set(this.table.sources.flatMap((source) => source.datasets));
      if (await applyRetention(this.database.bulk, [...datasets], kept)) forgetting.nudge();
    });
    this.loops = [forgetting, repeat('Measuring the sources', 15_000, () => this.measure())];
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }

  private async measure(): Promise<void> {
    const heads = await readSourceHeads(this.database.pool);
    for (const { id: source, datasets } of this.table.running) {
      const head = heads.find((each): each is LoadedHead => each.id === source && each.success !== null);
      const age = head ? Math.min(...datasets.map((dataset) => sourceAge(head, dataset))) : UNKNOWN_AGE;
      ageSeconds.set({ source }, (Date.now() - age) / 1000);
      sourceMaxAge.set({ source }, Math.min(...datasets.map(({ maxAgeSeconds }) => maxAgeSeconds)));
    }
  }
}
