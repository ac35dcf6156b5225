import { Database } from '@fairfeed/database';
import { repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { measureRevenue } from './books/gauges';
import { Housekeeping } from './books/housekeeping';
import { auditOwnBooks } from './books/self-audit';
import { Holds } from './calls/holds';
import { ChainFollower } from './chain/chain-follower';
import { Disk } from './disk';
import { Pauses } from './pauses';
import type { LedgerSettings } from './settings';
import { Screening } from './wallets/screening';

/** Background work. Every replica runs all of it, and no job minds being run twice at once. */
@Injectable()
export class LedgerJobs implements OnApplicationBootstrap, OnApplicationShutdown {
  private running: Repeating[] = [];
  private audit: Repeating | undefined;

  constructor(
    @Inject(Holds) private readonly holds: Holds,
    @Inject(ChainFollower) private readonly chain: ChainFollower,
    @Inject(Screening) private readonly screening: Screening,
    @Inject(Housekeeping) private readonly housekeeping: Housekeeping,
    @Inject(Pauses) private readonly pauses: Pauses,
    @Inject(Database) private readonly database: Database,
    @Inject(Disk) private readonly disk: Disk,
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
  ) {}

  onApplicationBootstrap(): void {
    this.running = [
      repeat('Expiring holds', 500, () => this.holds.expire()),
      repeat('Following the chain', 1000, () => this.chain.pollIfDue()),
      repeat('Reading the age of the sanctions list', 60_000, () => this.screening.state()),
      repeat('Housekeeping', 600_000, () => this.housekeeping.run()),
      repeat('Counting the pauses', 15_000, () => this.pauses.measure()),
      repeat('Measuring the revenue', 300_000, () => measureRevenue(this.database.pool)),
      repeat('Measuring the database', 60_000, () => this.disk.measure()),
    ];
    const { AUDIT_EVERY_MINUTES, DATABASE_URL } = this.settings;
    const everySeconds = AUDIT_EVERY_MINUTES * 60;
    this.audit = repeat('Auditing the books', Math.min(everySeconds, 60) * 1000, () =>
      auditOwnBooks(DATABASE_URL, everySeconds),
    );
  }

  async onApplicationShutdown(): Promise<void> {
    // An audit that is cut short loses nothing, so the drain does not wait for it.
    void this.audit?.stop();
    await Promise.all(this.running.map((job) => job.stop()));
  }
}
