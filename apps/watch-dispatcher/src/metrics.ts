import type { Database } from '@fairfeed/database';
import { LAST_CAPTURE_SQL } from '@fairfeed/datastore';
import { Counter, Gauge } from 'prom-client';

export const attemptsTotal = new Counter({
  name: 'fairfeed_webhook_attempts_total',
  help: 'Delivery attempts, by the state in which they left the delivery.',
  labelNames: ['status'],
});

const dueDeliveries = new Gauge({ name: 'fairfeed_webhooks_due', help: 'Deliveries whose next attempt is due.' });
const oldestDueSeconds = new Gauge({
  name: 'fairfeed_webhook_oldest_due_seconds',
  help: 'How long the oldest due delivery has waited.',
});
const unmatchedCaptures = new Gauge({
  name: 'fairfeed_watch_unmatched_captures',
  help: 'Captures that have not been matched against the watches yet.',
});

export async function measureBacklog({ pool }: Database, now: Date): Promise<void> {
  const { rows } = await pool.query<{ due: number; oldest: Date | null; unmatched: number }>(
    `SELECT count(*)::int AS due, min(next_attempt_at) AS oldest,
            (SELECT (${LAST_CAPTURE_SQL} - capture)::int FROM watch.cursor) AS unmatched
     FROM watch.delivery WHERE status = 'pending' AND next_attempt_at <= $1`,
    [now],
  );
  for (const { due, oldest, unmatched } of rows) {
    dueDeliveries.set(due);
    oldestDueSeconds.set(oldest ? (now.getTime() - oldest.getTime()) / 1000 : 0);
    unmatchedCaptures.set(unmatched);
  }
}
