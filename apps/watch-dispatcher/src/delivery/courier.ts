import type { WatchFire } from '@fairfeed/contracts/watches';
import type { Database } from '@fairfeed/database';
import { traced } from '@fairfeed/service-kit';
import type { CallbackGuard } from '../callbacks/callback-guard';
import { ATTEMPT_TIMEOUT_MS, postWebhook, type Outcome } from '../callbacks/post-webhook';
import type { SecretBox } from '../callbacks/secret-box';
import { signatureHeaders } from '../callbacks/signatures';
import { attemptsTotal } from '../metrics';
import { afterAttempt, GONE } from './retry-schedule';
import { slackBody } from './slack';

const LEASE_MS = 2 * ATTEMPT_TIMEOUT_MS;

interface Leased {
  id: string;
  watch_id: string;
  request_id: string;
  payload: string;
  format: 'json' | 'slack';
  attempts: number;
  leased_until: Date;
  callback_url: string;
  sealed_secret: Buffer;
}

/** Makes delivery attempts. Only an attempt whose outcome was stored counts, so our own crash uses up no retry. */
export class Courier {
  constructor(
    private readonly database: Database,
    private readonly guard: CallbackGuard,
    private readonly box: SecretBox,
    private readonly clock: () => Date = () => new Date(),
    private readonly timeoutMs: number = ATTEMPT_TIMEOUT_MS,
  ) {}

  /** Does nothing unless the delivery is due and no replica has it, so a job may run twice. */
  async attempt(deliveryId: string): Promise<void> {
    const delivery = await this.lease(deliveryId, this.clock());
    if (!delivery) return;
    // It joins the trace of the call that registered the watch.
    const attributes = { 'fairfeed.delivery': delivery.id };
    const step = { name: 'deliver webhook', kind: 'CONSUMER', requestId: delivery.request_id, attributes } as const;
    await traced(step, () => this.send(delivery));
  }

  private async send(delivery: Leased): Promise<void> {
    const body = Buffer.from(
      delivery.format === 'slack' ? slackBody(JSON.parse(delivery.payload) as WatchFire) : delivery.payload,
    );
    const secret = this.box.open(delivery.sealed_secret, delivery.watch_id);
    const headers = signatureHeaders(secret, delivery.id, body, this.clock());
    const outcome = await postWebhook(
      { url: new URL(delivery.callback_url), headers, body },
      this.guard,
      this.timeoutMs,
    );
    if (outcome.httpStatus === GONE) await this.disable(delivery);
    await this.store(delivery, outcome);
  }

  private async lease(id: string, now: Date): Promise<Leased | undefined> {
    const { rows } = await this.database.pool.query<Leased>(
      `UPDATE watch.delivery d SET leased_until = $3 FROM watch.watch w
       WHERE d.id = $1 AND w.id = d.watch_id AND d.next_attempt_at <= $2 AND coalesce(d.leased_until <= $2, true)
       RETURNING d.id, d.watch_id, w.request_id, d.payload, d.attempts, d.leased_until, w.format, w.callback_url, w.sealed_secret`,
      [id, now, new Date(now.getTime() + LEASE_MS)],
    );
    return rows[0];
  }

  private async store({ id, attempts, leased_until }: Leased, { httpStatus, error }: Outcome): Promise<void> {
    const next = afterAttempt(httpStatus, attempts + 1, this.clock());
    attemptsTotal.inc({ status: next.status });
    // A failure must not revive a delivery that was cancelled meanwhile.
    const unlessCancelled = next.status === 'pending' ? { status: 'pending' } : {};
    await this.database.prisma.delivery.updateMany({
      where: { id, leasedUntil: leased_until, ...unlessCancelled },
      data: { ...next, attempts: attempts + 1, leasedUntil: null, lastHttpStatus: httpStatus, lastError: error },
    });
  }

  /** The watch is locked before its deliveries, as firing and deleting do. */
  private disable({ watch_id }: Leased): Promise<void> {
    return this.database.transaction(async (client) => {
      await client.query(`UPDATE watch.watch SET status = 'disabled' WHERE id = $1`, [watch_id]);
      await client.query(
        `UPDATE watch.delivery SET status = 'cancelled', next_attempt_at = NULL WHERE watch_id = $1 AND status = 'pending'`,
        [watch_id],
      );
    });
  }
}
