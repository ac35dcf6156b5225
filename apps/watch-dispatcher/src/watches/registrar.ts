import { hash, randomBytes } from 'node:crypto';
import { ApiError, DAY_MS, type InputOf, type ResponseOf } from '@fairfeed/contracts';
import { WATCH_LIMITS, type registerWatch } from '@fairfeed/contracts/watches';
import type { Database, Queryable } from '@fairfeed/database';
import { LAST_CAPTURE_SQL, lastCaptureNumber } from '@fairfeed/datastore';
import type { CallbackGuard } from '../callbacks/callback-guard';
import type { SecretBox } from '../callbacks/secret-box';
import { newSecret } from '../callbacks/signatures';
import { PERIOD_MS } from '../matching/digests';
import type { StackVerdicts } from '../stacks/stack-verdicts';
import { Targets } from './targets';
import { findWatch } from './watch-store';

export type Registration = InputOf<typeof registerWatch>['body'];

export interface Registrant {
  accountId: string;
  requestId: string;
  idempotencyKey?: string;
}

interface Stored {
  id: string;
  sealed_secret: Buffer;
}

async function earlierTry(db: Queryable, accountId: string, retryKey: string, now: Date): Promise<Stored | undefined> {
  const { rows } = await db.query<Stored>(
    'SELECT id, sealed_secret FROM watch.watch WHERE account_id = $1 AND retry_key = $2 AND created_at > $3',
    [accountId, retryKey, new Date(now.getTime() - DAY_MS)],
  );
  return rows[0];
}

async function requireRoom(db: Queryable, accountId: string, now: Date): Promise<void> {
  const { rowCount } = await db.query(
    `SELECT FROM watch.watch WHERE account_id = $1 AND status = 'active' AND expires_at > $2`,
    [accountId, now],
  );
  if ((rowCount ?? 0) < WATCH_LIMITS.activePerAccount) return;
  const message = `This account has ${WATCH_LIMITS.activePerAccount} active watches. Delete one first.`;
  throw new ApiError('per_token_watch_cap_reached', message);
}

export class Registrar {
  private readonly targets: Targets;

  constructor(
    private readonly database: Database,
    private readonly guard: CallbackGuard,
    private readonly box: SecretBox,
    private readonly stackVerdicts: StackVerdicts,
  ) {
    this.targets = new Targets(database.pool);
  }

  async register(body: Registration, who: Registrant, now: Date): Promise<ResponseOf<typeof registerWatch>> {
    const { spec, callback_url, secret, fire_cap } = body;
    const url = await this.guard.accept(callback_url);
    const { subject, target } = await this.targets.of(spec);
    const stack =
      spec.type === 'stack' ? await this.stackVerdicts(spec, await lastCaptureNumber(this.database.pool)) : null;
    const retryKey =
      who.idempotencyKey && hash('sha256', JSON.stringify([who.idempotencyKey, spec, callback_url, fire_cap]));
    const id = `wat_${randomBytes(12).toString('hex')}`;
    const after = (ms: number): Date => new Date(now.getTime() + ms);
    const row = {
      id,
      account_id: who.accountId,
      request_id: who.requestId,
      retry_key: retryKey,
      spec,
      subject,
      target,
      callback_url,
      receiver: url.host,
      sealed_secret: this.box.seal(secret ?? newSecret(), id),
      created_at: now,
      expires_at: after(WATCH_LIMITS.lifeDays * DAY_MS),
      next_digest_at: spec.type === 'digest' ? after(PERIOD_MS[spec.cadence]) : null,
      // Due at once, in case a capture lands between that verdict and this row.
      ...(stack && { findings: JSON.stringify(stack.findings), checked_at: new Date(0) }),
      fire_cap: fire_cap ?? WATCH_LIMITS.defaultFireCap,
    };

    const stored = await this.database.transaction(async (db): Promise<Stored> => {
      // One registration at a time for each account, on every replica: the count below is then exact.
      await db.query(`SELECT pg_advisory_xact_lock(hashtextextended('watches ' || $1, 0))`, [who.accountId]);
      const earlier = retryKey && (await earlierTry(db, who.accountId, retryKey, now));
      if (earlier && (!secret || secret === this.box.open(earlier.sealed_secret, earlier.id))) return earlier;
      await requireRoom(db, who.accountId, now);
      const columns = Object.keys(row);
      await db.query(
        `INSERT INTO watch.watch (${columns.join()}, after_capture)
         VALUES (${columns.map((_, index) => `$${index + 1}`).join()}, ${LAST_CAPTURE_SQL})`,
        Object.values(row),
      );
      return row;
    });
    const watch = await findWatch(this.database, who.accountId, stored.id, now);
    return secret ? { watch } : { watch, secret: this.box.open(stored.sealed_secret, stored.id) };
  }

  /** Removes the watch that a call made, when the call then failed and was not charged. */
  async undo({ accountId, requestId }: Registrant): Promise<void> {
    await this.database.prisma.watch.deleteMany({ where: { accountId, requestId } });
  }
}
