import type { Queryable } from '@fairfeed/database';

/** Attempts at a time. A lane is one account's deliveries to one host. */
const AT_ONCE = { lane: 16, account: 64, receiver: 128 };
const MOST_PER_SWEEP = 2000;

export interface DueDelivery {
  id: string;
  /** Differs for each attempt and for each lapsed lease, so that a job stuck in Redis blocks no later one. */
  jobId: string;
}

interface Row {
  id: string;
  receiver: string;
  lane_account: string;
  attempts: number;
  leased_until: Date | null;
}

/** Each lane's oldest few, every lane's first before any lane's second. It steps from lane to lane without reading a backlog. */
const HEADS_OF_LANES = `
  WITH RECURSIVE lanes AS (
    (SELECT receiver, lane_account FROM watch.delivery WHERE status = 'pending' ORDER BY 1, 2 LIMIT 1)
    UNION ALL
    SELECT next.* FROM lanes, LATERAL (
      SELECT receiver, lane_account FROM watch.delivery
      WHERE status = 'pending' AND (receiver, lane_account) > (lanes.receiver, lanes.lane_account) ORDER BY 1, 2 LIMIT 1
    ) next
  )
  SELECT id, receiver, lane_account, attempts, leased_until FROM lanes, LATERAL (
    SELECT id, attempts, leased_until, next_attempt_at, row_number() OVER (ORDER BY next_attempt_at, id) AS place
    FROM watch.delivery
    WHERE status = 'pending' AND receiver = lanes.receiver AND lane_account = lanes.lane_account AND next_attempt_at <= $1
    ORDER BY next_attempt_at, id LIMIT $2
  ) oldest
  ORDER BY coalesce(leased_until > $1, false) DESC, place, next_attempt_at, id`;

/** The deliveries to queue now. However long its backlog, neither a slow host nor one account holds more than its share of the workers. */
export async function dueDeliveries(db: Queryable, now: Date): Promise<DueDelivery[]> {
  const { rows } = await db.query<Row>(HEADS_OF_LANES, [now, AT_ONCE.lane]);
  const [byAccount, byReceiver] = [new Map<string, number>(), new Map<string, number>()];
  const due: DueDelivery[] = [];
  for (const { id, receiver, lane_account, attempts, leased_until } of rows) {
    const [ofAccount, ofReceiver] = [byAccount.get(lane_account) ?? 0, byReceiver.get(receiver) ?? 0];
    const isInFlight = leased_until !== null && leased_until > now;
    if (!isInFlight && (ofAccount >= AT_ONCE.account || ofReceiver >= AT_ONCE.receiver)) continue;
    byAccount.set(lane_account, ofAccount + 1);
    byReceiver.set(receiver, ofReceiver + 1);
    if (!isInFlight && due.push({ id, jobId: `${id}-${attempts}-${leased_until?.getTime() ?? 0}` }) === MOST_PER_SWEEP)
      break;
  }
  return due;
}
