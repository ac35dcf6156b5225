import { setTimeout as sleep } from 'node:timers/promises';
import { dayOf, startOfDay, type ResponseOf } from '@fairfeed/contracts';
import {
  receiptIdOf,
  toUsd,
  type accountBalance,
  type accountUsage,
  type Identity,
  type noChargeStats,
  type purchaseHistory,
} from '@fairfeed/contracts/payments';
import { Database } from '@fairfeed/database';
import { Inject, Injectable } from '@nestjs/common';
import { balanceOf, liveTrialCredits } from '../books/balances';
import type { Account } from '../books/books';
import { Clock, secondsAfter } from '../books/clock';

const CAPTURE_GRACE_MS = 100;

type RouteTotal = { endpoint: string; calls: number; credits: number; freeCalls: number };

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** What the books tell a buyer, and the public. */
@Injectable()
export class Statements {
  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Clock) private readonly clock: Clock,
  ) {}

  async balance({ accountId, balance, child }: Identity): Promise<ResponseOf<typeof accountBalance>> {
    const [account, purchased] = await Promise.all([this.account(accountId), this.purchased(accountId)]);
    const now = this.clock.now();
    return {
      balance,
      credits_remaining: balance,
      created: account.createdAt.toISOString(),
      last_used: account.lastUsedAt?.toISOString() ?? null,
      total_purchased: child ? 0 : purchased.credits,
      trial_credits: Math.min(liveTrialCredits(account, now), balance),
      trial_expires_at: account.trialExpiresAt?.toISOString() ?? null,
    };
  }

  async usage({ accountId, balance, child }: Identity, limit: number): Promise<ResponseOf<typeof accountUsage>> {
    const { prisma } = this.database;
    // A capture follows its reply by a moment, and a buyer expects to see the call that it has just made.
    const { lastUsedAt } = await this.account(accountId);
    if (lastUsedAt && secondsAfter(lastUsedAt, 2) > this.clock.now()) await sleep(CAPTURE_GRACE_MS);

    const charges = { accountId, state: 'captured', childId: child?.id };
    const [totals, recent] = await Promise.all([
      child ? this.totalsOfChild(child.id) : this.totalsOfAccount(accountId),
      prisma.hold.findMany({
        where: charges,
        select: { id: true, endpoint: true, credits: true, createdAt: true, childId: true },
        orderBy: { createdAt: 'desc' },
        take: limit,
      }),
    ]);
    const children = await prisma.childToken.findMany({
      where: { id: { in: [...new Set(recent.flatMap(({ childId }) => childId ?? []))] } },
    });
    const labels = new Map(children.map(({ id, label }) => [id, label]));
    const charged = totals.filter(({ calls }) => calls > 0);
    return {
      token_balance: balance,
      total_calls: sum(charged.map(({ calls }) => calls)),
      total_credits_spent: sum(charged.map(({ credits }) => credits)),
      no_charge_calls: sum(totals.map(({ freeCalls }) => freeCalls)),
      by_endpoint: Object.fromEntries(charged.map(({ endpoint, calls, credits }) => [endpoint, { calls, credits }])),
      recent: recent.map(({ id, endpoint, credits, createdAt, childId }) => ({
        endpoint,
        credits,
        at: createdAt.toISOString(),
        receipt_id: receiptIdOf(id),
        token_id: childId,
        token_label: labels.get(childId ?? '') ?? null,
      })),
    };
  }

  async history(accountId: string, limit: number): Promise<ResponseOf<typeof purchaseHistory>> {
    const [account, purchased, payments] = await Promise.all([
      this.account(accountId),
      this.purchased(accountId),
      this.database.prisma.payment.findMany({ where: { accountId }, orderBy: { confirmedAt: 'desc' }, take: limit }),
    ]);
    return {
      current_balance: balanceOf(account, this.clock.now()),
      total_purchased_usd: purchased.usd,
      purchases: payments.map((payment) => ({
        tx_hash: payment.txHash,
        amount_usd: toUsd(payment.amountMicroUsdc),
        credits_added: Number(payment.credits) + payment.bonusCredits,
        block_number: Number(payment.blockNumber),
        confirmed_at: payment.confirmedAt.toISOString(),
        status: payment.state,
      })),
    };
  }

  async noCharges(date: string = dayOf(this.clock.now())): Promise<ResponseOf<typeof noChargeStats>> {
    const rows = await this.database.prisma.noChargeDay.findMany({ where: { day: startOfDay(date) } });
    const totalsBy = (field: 'reason' | 'endpoint'): Record<string, number> => {
      const totals: Record<string, number> = {};
      for (const row of rows) totals[row[field]] = (totals[row[field]] ?? 0) + Number(row.calls);
      return totals;
    };
    const count = sum(rows.map(({ calls }) => Number(calls)));
    return { date, count, by_reason: totalsBy('reason'), by_endpoint: totalsBy('endpoint') };
  }

  private async totalsOfAccount(accountId: string): Promise<RouteTotal[]> {
    const rows = await this.database.prisma.usageHour.groupBy({
      by: 'endpoint',
      where: { accountId },
      _sum: { calls: true, chargedCalls: true, credits: true },
    });
    return rows.map(({ endpoint, _sum }) => ({
      endpoint,
      calls: _sum.chargedCalls ?? 0,
      credits: _sum.credits ?? 0,
      freeCalls: (_sum.calls ?? 0) - (_sum.chargedCalls ?? 0),
    }));
  }

  private async totalsOfChild(childId: string): Promise<RouteTotal[]> {
    const { rows } = await this.database.pool.query<RouteTotal>(
      `SELECT endpoint, count(*) FILTER (WHERE state = 'captured')::float8 AS calls,
         coalesce(sum(credits) FILTER (WHERE state = 'captured'), 0)::float8 AS credits,
         count(*) FILTER (WHERE state IN ('released', 'expired'))::float8 AS "freeCalls"
       FROM ledger.hold WHERE child_id = $1 GROUP BY 1`,
      [childId],
    );
    return rows;
  }

  private account(id: string): Promise<Account> {
    return this.database.prisma.account.findUniqueOrThrow({ where: { id } });
  }

  private async purchased(accountId: string): Promise<{ credits: number; usd: number }> {
    const { _sum } = await this.database.prisma.payment.aggregate({
      where: { accountId, state: { not: 'reversed' } },
      _sum: { credits: true, amountMicroUsdc: true },
    });
    return { credits: Number(_sum.credits ?? 0), usd: toUsd(_sum.amountMicroUsdc ?? 0n) };
  }
}
