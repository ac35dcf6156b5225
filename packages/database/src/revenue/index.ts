import { groupBy } from '@fairfeed/contracts';
import { inSnapshot, type Queryable } from '../client';
import { GROUPINGS, movementsBy, STANDING, type Grouping } from './statements';

export { GROUPINGS, type Grouping };

/** Every amount here is in micro-USDC. */
export interface Standing {
  received: number;
  earned: number;
  /** Bought or given, and not a trial's. */
  unspentCredits: number;
}

interface Movement {
  key: string | null;
  reason: string | null;
  period: 'before' | 'within' | 'after';
  received: number;
  earned: number;
  charged: number;
  credits: number;
  free: number;
}

export interface Takings {
  received: number;
  earned: number;
  chargedCalls: number;
  creditsSpent: number;
  freeAnswers: Record<string, number>;
}

export interface Revenue {
  /** A payment has no route, and a free answer no account. Those are in the total alone. */
  rows: (Takings & { key: string })[];
  total: Takings;
  /** What had been received and not yet earned, before the first day and after the last. */
  liability: { opening: number; closing: number };
  now: Standing;
  /** Whether all the charges ever made come to what the balances say has been spent. */
  reconciles: boolean;
}

const sumOf = (movements: Movement[], amount: (movement: Movement) => number): number =>
  movements.reduce((sum, movement) => sum + amount(movement), 0);

function takingsOf(movements: Movement[]): Takings {
  const freeAnswers: Record<string, number> = {};
  for (const { reason, free } of movements) if (reason) freeAnswers[reason] = (freeAnswers[reason] ?? 0) + free;
  return {
    received: sumOf(movements, ({ received }) => received),
    earned: sumOf(movements, ({ earned }) => earned),
    chargedCalls: sumOf(movements, ({ charged }) => charged),
    creditsSpent: sumOf(movements, ({ credits }) => credits),
    freeAnswers,
  };
}

/** Reads the payments and the accounts, and no charge. */
export async function readStanding(database: Queryable): Promise<Standing> {
  return (await database.query<Standing>(STANDING)).rows[0] as Standing;
}

/** Reads every charge, in one snapshot. Needs one connection, not a pool. Days are UTC, and both ends count. */
export function readRevenue(client: Queryable, asked: { by: Grouping; from?: string; to?: string }): Promise<Revenue> {
  return inSnapshot(client, async () => {
    const { rows } = await client.query<Movement>(movementsBy(asked.by), [asked.from, asked.to]);
    const now = await readStanding(client);
    const within = rows.filter(({ period }) => period === 'within');
    const total = takingsOf(within);
    const opening = sumOf(rows, ({ period, received, earned }) => (period === 'before' ? received - earned : 0));
    return {
      rows: [...groupBy(within, ({ key }) => key)].flatMap(([key, own]) => (key ? { key, ...takingsOf(own) } : [])),
      total,
      liability: { opening, closing: opening + total.received - total.earned },
      now,
      reconciles: sumOf(rows, ({ earned }) => earned) === now.earned,
    };
  });
}
