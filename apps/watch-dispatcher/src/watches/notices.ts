import { ApiError, DAY_MS, invalidRequest } from '@fairfeed/contracts';
import { WATCH_LIMITS, type Delivery, type WatchSpec } from '@fairfeed/contracts/watches';
import type { Database, Queryable } from '@fairfeed/database';
import { newDeliveryId, payloadOf, type Fire } from '../matching/fires';
import { findWatch, presentDelivery } from './watch-store';

const HOUR_MS = 3_600_000;

/** A delivery that is no fire: it has no number, and does not count towards the cap. */
async function recordNotice(db: Queryable, id: string, notice: Fire, now: Date): Promise<void> {
  await db.query(
    `INSERT INTO watch.delivery (id, watch_id, cause, payload, receiver, lane_account, fired_at, next_attempt_at)
     SELECT $1, id, $3, $4, receiver, account_id, $5, $5 FROM watch.watch WHERE id = $2 ON CONFLICT DO NOTHING`,
    [id, notice.watchId, notice.cause, payloadOf(notice, now), now],
  );
}

export async function sendTest(database: Database, accountId: string, watchId: string, now: Date): Promise<Delivery> {
  const { spec, status } = await findWatch(database, accountId, watchId, now);
  if (status !== 'active')
    throw invalidRequest({ parameter: 'id', message: `This watch is ${status}, so it sends nothing.` });
  const id = newDeliveryId();
  await database.transaction(async (db) => {
    await db.query('SELECT FROM watch.watch WHERE id = $1 FOR NO KEY UPDATE', [watchId]);
    const { rows } = await db.query<{ fired_at: Date }>(
      `SELECT fired_at FROM watch.delivery WHERE watch_id = $1 AND cause LIKE 'test %' AND fired_at > $2 ORDER BY 1`,
      [watchId, new Date(now.getTime() - HOUR_MS)],
    );
    if (rows[0] && rows.length >= WATCH_LIMITS.testsPerHour) {
      const retryAfterSeconds = Math.ceil((rows[0].fired_at.getTime() + HOUR_MS - now.getTime()) / 1000);
      throw new ApiError(
        'rate_limit_exceeded',
        `A watch may be tested ${WATCH_LIMITS.testsPerHour} times an hour.`,
        {},
        { retryAfterSeconds },
      );
    }
    await recordNotice(db, id, { watchId, spec, cause: `test ${id}`, match: { type: 'test' } }, now);
  });
  return presentDelivery(await database.prisma.delivery.findUniqueOrThrow({ where: { id } }));
}

/** Tells the watches that asked for it, once for each date, that they end within a week. Returns whether any was due. */
export function sendExpiryNotices(database: Database, now: Date): Promise<boolean> {
  return database.transaction(async (db) => {
    const { rows } = await db.query<{ id: string; spec: WatchSpec; expires_at: Date }>(
      `UPDATE watch.watch SET notified_of = expires_at WHERE id IN (
         SELECT id FROM watch.watch
         WHERE expires_at > $1 AND expires_at <= $2 AND status = 'active' AND notify_expiry AND notified_of IS DISTINCT FROM expires_at
         LIMIT 100 FOR NO KEY UPDATE SKIP LOCKED)
       RETURNING id, spec, expires_at`,
      [now, new Date(now.getTime() + WATCH_LIMITS.expiryNoticeDays * DAY_MS)],
    );
    for (const { id, spec, expires_at } of rows) {
      const match = { type: 'expiry', expires_at: expires_at.toISOString() } as const;
      await recordNotice(db, newDeliveryId(), { watchId: id, spec, cause: `expiry ${match.expires_at}`, match }, now);
    }
    return rows.length > 0;
  });
}
