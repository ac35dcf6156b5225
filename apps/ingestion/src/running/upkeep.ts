import { Database, readSourceHeads } from '@fairfeed/database';
import { repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { forgetOldCaptures } from '@fairfeed/datastore';
import type { IngestionSettings } from '../settings';
import { SourceTable } from './source-table';

const sourceAge = new Gauge({
  name: 'fairfeed_source_age_seconds',
  help: 'Age of the data of each source that is on; infinite while it has none, or its age is unknown.',
  labelNames: ['source'],
});
const sourceMaxAge = new Gauge({
  name: 'fairfeed_source_max_age_seconds',
  help: 'The age past which answers that rest on the source are stale, and free.',
  labelNames: ['source'],
});

/** Measures the sources, and thins out their old captures. Every replica does both. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap, OnApplicationShutdown {
  private loops: Repeating[] = [];

  constructor(
    @Inject(SETTINGS) private readonly settings: IngestionSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(SourceTable) private readonly table: SourceTable,
  ) {}

  onApplicationBootstrap(): void {
    const forgetting: Repeating = repeat('Forgetting old captures', 3_600_000, async () => {
      if (await forgetOldCaptures(this.database.pool, new Date(), this.settings.CAPTURE_RETENTION_DAYS))
        forgetting.nudge();
    });
    this.loops = [forgetting, repeat('Measuring the sources', 15_000, () => this.measure())];
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }

  private async measure(): Promise<void> {
    const heads = await readSourceHeads(this.database.pool);
    for (const { id: source, datasets } of this.table.running) {
      const asOf = heads.find(({ id }) => id === source)?.success?.asOf;
      sourceAge.set({ source }, asOf ? (Date.now() - asOf.getTime()) / 1000 : Infinity);
      sourceMaxAge.set({ source }, Math.min(...datasets.map(({ maxAgeSeconds }) => maxAgeSeconds)));
    }
  }
}
