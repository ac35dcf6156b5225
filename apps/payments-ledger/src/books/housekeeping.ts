import { daysAgo } from '@fairfeed/contracts';
import { Database } from '@fairfeed/database';
import { Inject, Injectable } from '@nestjs/common';
import { Books, lockAccount, post } from './books';
import { Clock } from './clock';

const UNUSED_QUOTE_DAYS = 30;
const USAGE_DAYS = 400;
const KEYS_PER_STATEMENT = 5000;

/** Opens the coming months, books trials that have ended, and deletes what the books do not need. Nothing waits on it. */
@Injectable()
export class Housekeeping {
  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Books) private readonly books: Books,
    @Inject(Clock) private readonly clock: Clock,
  ) {}

  async run(): Promise<void> {
    const { prisma } = this.database;
    const now = this.clock.now();
    await prisma.$executeRaw`SELECT ledger.open_months(${now})`;
    const ended = await prisma.account.findMany({
      where: { trialExpiresAt: { lte: now }, trialCredits: { gt: 0 } },
      select: { id: true },
      take: 1000,
    });
    for (const { id } of ended) {
      await this.books.transact(async (booking) => {
        const { trialCredits } = await lockAccount(booking, id);
        await post(booking, { accountId: id, from: 'trial', to: 'trials', credits: trialCredits, causeId: id });
      });
    }

    await prisma.quote.deleteMany({ where: { expiresAt: { lt: daysAgo(now, UNUSED_QUOTE_DAYS) }, payment: null } });
    await prisma.usedNonce.deleteMany({ where: { usedAt: { lt: daysAgo(now, 1) } } });
    await prisma.x402Claim.deleteMany({
      where: { state: { in: ['claimed', 'lapsed'] }, leasedUntil: { lt: daysAgo(now, 1) } },
    });
    await this.foldUsage(daysAgo(now, USAGE_DAYS));
    await prisma.$executeRaw`DELETE FROM ledger.token t USING ledger.account a
      WHERE a.id = t.account_id AND t.key_epoch < a.key_epoch`;
    while ((await this.forgetIdempotencyKeys(daysAgo(now, 1))) === KEYS_PER_STATEMENT);
  }

  /** Old hours become one row for each account and route, dated 1970, so that an account's totals stay whole. */
  private foldUsage(before: Date): Promise<number> {
    return this.database.prisma.$executeRaw`
      WITH old AS (DELETE FROM ledger.usage_hour WHERE hour > 'epoch' AND hour < ${before} RETURNING *)
      INSERT INTO ledger.usage_hour AS u
      SELECT account_id, 'epoch', endpoint, sum(calls), sum(charged_calls), sum(rejected_calls), sum(credits)
      FROM old GROUP BY account_id, endpoint
      ON CONFLICT (account_id, hour, endpoint) DO UPDATE SET calls = u.calls + excluded.calls,
        charged_calls = u.charged_calls + excluded.charged_calls,
        rejected_calls = u.rejected_calls + excluded.rejected_calls, credits = u.credits + excluded.credits`;
  }

  /** A key binds for a day. Forgetting it then keeps the index that every keyed call writes small. */
  private forgetIdempotencyKeys(before: Date): Promise<number> {
    return this.database.prisma.$executeRaw`DELETE FROM ledger.call_key WHERE call_id IN (
      SELECT call_id FROM ledger.call_key WHERE created_at <= ${before} LIMIT ${KEYS_PER_STATEMENT} FOR UPDATE SKIP LOCKED)`;
  }
}
