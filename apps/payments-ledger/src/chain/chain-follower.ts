import { Database } from '@fairfeed/database';
import { SETTINGS, SettingsError } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock, secondsAfter } from '../books/clock';
import type { LedgerSettings } from '../settings';
import { Settlements } from '../x402/settlements';
import { Arrivals } from './arrivals';
import { Chain } from './chain';
import { SafeHeadCheck } from './safe-head-check';

/** Keeps the books with one chain. RPC providers count requests, so each poll falls to one replica. */
@Injectable()
export class ChainFollower implements OnModuleInit {
  private polledAt = new Date(0);

  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(Chain) private readonly chain: Chain,
    @Inject(Clock) private readonly clock: Clock,
    @Inject(Arrivals) private readonly arrivals: Arrivals,
    @Inject(SafeHeadCheck) private readonly safeHeadCheck: SafeHeadCheck,
    @Inject(Settlements) private readonly settlements: Settlements,
  ) {}

  /** Test USDC is free, so credits bought with it must never be spent beside real ones. */
  async onModuleInit(): Promise<void> {
    const { prisma } = this.database;
    const { id } = this.chain;
    // Books that do not yet name their chain are of the one that they have been reading.
    await prisma.$executeRaw`INSERT INTO ledger.chain (chain_id, poll_due_at)
      VALUES (coalesce((SELECT chain_id FROM ledger.arrival_cursor ORDER BY chain_id = ${id} DESC LIMIT 1), ${id}), 'epoch')
      ON CONFLICT DO NOTHING`;
    const { chainId } = await prisma.ledgerChain.findFirstOrThrow();
    if (chainId !== id)
      throw new SettingsError(
        `These books are of chain ${chainId}, but CHAIN_NETWORK is chain ${id}. Give each chain its own database.`,
      );
  }

  async pollIfDue(): Promise<void> {
    const now = this.clock.now();
    const { CHAIN_POLL_SECONDS } = this.settings;
    const { count } = await this.database.prisma.ledgerChain.updateMany({
      where: { pollDueAt: { lte: now } },
      data: { pollDueAt: secondsAfter(now, CHAIN_POLL_SECONDS) },
    });
    if (!count) {
      if (now < secondsAfter(this.polledAt, 2 * CHAIN_POLL_SECONDS)) return;
      this.arrivals.forgetMeasure();
      return this.settlements.measure();
    }

    this.polledAt = now;
    const safe = await this.chain.block('safe');
    const results = await Promise.allSettled([
      this.settlements.resolveUnknown(safe),
      this.arrivals.scan(safe).finally(() => this.safeHeadCheck.run(safe)),
    ]);
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }
}
