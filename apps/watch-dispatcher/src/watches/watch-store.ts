import { ApiError, daysAgo } from '@fairfeed/contracts';
import type { Delivery, DeliveryStatus, Watch, WatchFire, WatchSpec } from '@fairfeed/contracts/watches';
import type { Database } from '@fairfeed/database';

const KEPT_DAYS_AFTER_EXPIRY = 30;

const UNDO_WITHIN_MS = 600_000;

type DeliveryRow = Awaited<ReturnType<Database['prisma']['delivery']['findUniqueOrThrow']>>;

interface WatchRow {
  id: string;
  spec: WatchSpec;
  callback_url: string;
  created_at: Date;
  expires_at: Date;
  fire_count: number;
  fire_cap: number;
  status: Watch['status'];
  format: 'json' | 'slack';
  notify_expiry: boolean;
  last_fired_at: Date | null;
  last_delivery_status: DeliveryStatus | null;
}

/** Takes the account as $1 and the time as $2. */
const WATCHES_OF_ACCOUNT = `
  SELECT w.id, spec, callback_url, created_at, expires_at, fire_count, fire_cap, format, notify_expiry,
         CASE WHEN w.status = 'active' AND expires_at <= $2 THEN 'expired' ELSE w.status END AS status,
         d.fired_at AS last_fired_at, d.status AS last_delivery_status
  FROM watch.watch w LEFT JOIN watch.delivery d ON d.watch_id = w.id AND d.fire_number = w.fire_count
  WHERE w.account_id = $1 AND w.status <> 'replaced'`;

function present({
  created_at,
  expires_at,
  last_fired_at,
  last_delivery_status,
  format,
  notify_expiry,
  ...same
}: WatchRow): Watch {
  return {
    ...same,
    created: created_at.toISOString(),
    expires_at: expires_at.toISOString(),
    format: format === 'slack' ? format : undefined,
    notify_expiry: notify_expiry || undefined,
    last_fired_at: last_fired_at?.toISOString(),
    last_delivery_status: last_delivery_status ?? undefined,
  };
}

/** Another account's watch is as missing as one that never was. */
function notFound(): ApiError {
  return new ApiError('watch_not_found', 'This account has no such watch.', { hint: 'See GET /api/premium/watches.' });
}

export async function findWatch({ pool }: Database, accountId: string, id: string, now: Date): Promise<Watch> {
  const { rows } = await pool.query<WatchRow>(`${WATCHES_OF_ACCOUNT} AND w.id = $3`, [accountId, now, id]);
  if (!rows[0]) throw notFound();
  return present(rows[0]);
}

export async function watchesOf({ pool }: Database, accountId: string, limit: number, now: Date): Promise<Watch[]> {
  const sql = `SELECT * FROM (${WATCHES_OF_ACCOUNT}) own ORDER BY status = 'active' DESC, created_at DESC, id LIMIT $3`;
  return (await pool.query<WatchRow>(sql, [accountId, now, limit])).rows.map(present);
}

export async function removeWatch({ prisma }: Database, accountId: string, id: string): Promise<void> {
  const { count } = await prisma.watch.deleteMany({ where: { id, accountId } });
  if (count === 0) throw notFound();
}

export async function deliveriesOf(
  { prisma }: Database,
  accountId: string,
  id: string,
  limit: number,
): Promise<Delivery[]> {
  const newest = { sort: 'desc', nulls: 'first' } as const;
  const deliveries = { orderBy: [{ firedAt: newest.sort }, { fireNumber: newest }], take: limit };
  const watch = await prisma.watch.findFirst({ where: { id, accountId }, select: { deliveries } });
  if (!watch) throw notFound();
  return watch.deliveries.map(presentDelivery);
}

export function presentDelivery(row: DeliveryRow): Delivery {
  return {
    id: row.id,
    fired_at: row.firedAt.toISOString(),
    status: row.status as DeliveryStatus,
    attempts: row.attempts,
    last_http_status: row.lastHttpStatus ?? undefined,
    last_error: row.lastError ?? undefined,
    next_attempt_at: row.nextAttemptAt?.toISOString(),
    payload: JSON.parse(row.payload) as WatchFire,
  };
}

/** Deletes some of the watches that expired long ago, or were replaced, and owe no delivery. Returns whether it found any. */
export async function forgetOldWatches({ pool }: Database, now: Date): Promise<boolean> {
  const { rowCount } = await pool.query(
    `DELETE FROM watch.watch WHERE id IN (
       SELECT id FROM watch.watch w WHERE (expires_at < $1 OR status = 'replaced' AND NOT EXISTS (
           SELECT FROM watch.watch WHERE account_id = w.account_id AND request_id = w.replaced_by AND created_at > $2))
         AND NOT EXISTS (SELECT FROM watch.delivery WHERE watch_id = w.id AND status = 'pending')
       LIMIT 500 FOR UPDATE SKIP LOCKED)`,
    [daysAgo(now, KEPT_DAYS_AFTER_EXPIRY), new Date(now.getTime() - UNDO_WITHIN_MS)],
  );
  return Boolean(rowCount);
}
