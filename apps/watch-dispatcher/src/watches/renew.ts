import { DAY_MS, invalidRequest } from '@fairfeed/contracts';
import { WATCH_LIMITS, type Watch } from '@fairfeed/contracts/watches';
import type { Database } from '@fairfeed/database';
import { LAST_CAPTURE_SQL } from '@fairfeed/datastore';
import { PERIOD_MS } from '../matching/digests';
import type { Registrant } from './registrar';
import { lockAccount, requireRoom } from './room';
import { findWatch } from './watch-store';

/** An expired watch takes up again from now. The date before is kept, in case the call is then not charged. */
export async function renew(
  database: Database,
  id: string,
  { accountId, requestId }: Registrant,
  now: Date,
): Promise<Watch> {
  const { spec, status } = await findWatch(database, accountId, id, now);
  if (status !== 'active' && status !== 'expired')
    throw invalidRequest({
      parameter: 'id',
      message: `This watch is ${status}, and would not fire again. Register a new one.`,
    });
  const period = spec.type === 'digest' ? `${PERIOD_MS[spec.cadence]} milliseconds` : null;
  await database.transaction(async (db) => {
    await lockAccount(db, accountId);
    await requireRoom(db, accountId, id, now);
    await db.query(
      `UPDATE watch.watch SET renewed_by = $2, expired_before = expires_at, expires_at = greatest(expires_at, $4),
         after_capture = CASE WHEN expires_at <= $3 THEN ${LAST_CAPTURE_SQL} ELSE after_capture END,
         next_digest_at = coalesce(next_digest_at, CASE WHEN expires_at <= $3 THEN $3 ELSE date_bin($5::interval, $3, created_at) END + $5::interval)
       WHERE id = $1`,
      [id, requestId, now, new Date(now.getTime() + WATCH_LIMITS.lifeDays * DAY_MS), period],
    );
  });
  return findWatch(database, accountId, id, now);
}
