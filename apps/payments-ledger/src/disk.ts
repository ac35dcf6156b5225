import { Database } from '@fairfeed/database';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import type { LedgerSettings } from './settings';

const GB = 1e9;
/** The rest is for the write-ahead log, and for sorting. The alert has the same figure. */
const FULL_SHARE = 0.8;

const usedBytes = new Gauge({ name: 'fairfeed_database_bytes', help: 'The size of the database on its disk.' });
const diskBytes = new Gauge({
  name: 'fairfeed_database_disk_bytes',
  help: 'DATABASE_DISK_GB in bytes, or 0 if unset.',
});

/** How much of Postgres's disk the database takes. Postgres cannot see the disk's size, so the operator states it. */
@Injectable()
export class Disk {
  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
  ) {}

  async measure(): Promise<number> {
    const { rows } = await this.database.pool.query<{ bytes: string }>(
      'SELECT pg_database_size(current_database()) AS bytes',
    );
    const bytes = Number(rows[0]?.bytes);
    usedBytes.set(bytes);
    diskBytes.set((this.settings.DATABASE_DISK_GB ?? 0) * GB);
    return bytes;
  }

  async check(): Promise<string> {
    const [used, size] = [(await this.measure()) / GB, this.settings.DATABASE_DISK_GB];
    if (!size) return `the database takes ${used.toFixed(2)} GB; set DATABASE_DISK_GB to be warned`;
    if (used > FULL_SHARE * size) throw new Error(`The database takes ${used.toFixed(2)} of ${size} GB.`);
    return `the database takes ${used.toFixed(2)} of ${size} GB`;
  }
}
