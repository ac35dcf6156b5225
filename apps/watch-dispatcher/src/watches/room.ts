import { ApiError } from '@fairfeed/contracts';
import { WATCH_LIMITS } from '@fairfeed/contracts/watches';
import type { Queryable } from '@fairfeed/database';

/** One change at a time to an account's watches, on every replica, so that their count is exact. */
export async function lockAccount(db: Queryable, accountId: string): Promise<void> {
  await db.query(`SELECT pg_advisory_xact_lock(hashtextextended('watches ' || $1, 0))`, [accountId]);
}

export async function requireRoom(db: Queryable, accountId: string, forWatch: string, now: Date): Promise<void> {
  const { rowCount } = await db.query(
    `SELECT FROM watch.watch WHERE account_id = $1 AND status = 'active' AND expires_at > $2 AND id <> $3`,
    [accountId, now, forWatch],
  );
  if ((rowCount ?? 0) < WATCH_LIMITS.activePerAccount) return;
  const message = `This account has ${WATCH_LIMITS.activePerAccount} active watches. Delete one first.`;
  throw new ApiError('per_token_watch_cap_reached', message);
}
