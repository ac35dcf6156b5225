import { hash, randomBytes } from 'node:crypto';
import { ApiError, DAY_MS, invalidRequest, type InputOf, type ResponseOf } from '@fairfeed/contracts';
import { WATCH_LIMITS, type registerWatch, type StackSpec } from '@fairfeed/contracts/watches';
import type { Database, Queryable } from '@fairfeed/database';
import { LAST_CAPTURE_SQL, lastCaptureNumber } from '@fairfeed/datastore';
import type { CallbackGuard } from '../callbacks/callback-guard';
import type { SecretBox } from '../callbacks/secret-box';
import { newSecret } from '../callbacks/signatures';
import { PERIOD_MS } from '../matching/digests';
import { gateOf, isRepository, type StackVerdicts, type Verdict } from '../stacks/stack-verdicts';
import { lockAccount, requireRoom } from './room';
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
    'SELECT id, sealed_secret FROM watch.watch WHERE account_id = $1 AND retry_key = $2 AND created_at > $3 AND replaced_by IS NULL',
    [accountId, retryKey, new Date(now.getTime() - DAY_MS)],
  );
  return rows[0];
}

/** The watch that is replaced is only hidden, so that it can come back if the call is not charged. */
async function replaceLast(
  db: Queryable,
  repository: string,
  { accountId, requestId }: Registrant,
): Promise<(Stored & { callback_url: string }) | undefined> {
  const { rows } = await db.query<Stored & { callback_url: string }>(
    `UPDATE watch.watch SET status = 'replaced', replaced_by = $3
     WHERE account_id = $1 AND status = 'active' AND spec ->> 'repository' = $2 RETURNING id, sealed_secret, callback_url`,
    [accountId, repository, requestId],
  );
  return rows[0];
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
    const { spec, callback_url, secret, fire_cap, format, notify_expiry } = body;
    const url = await this.guard.accept(callback_url);
    const { subject, target } = await this.targets.of(spec);
    const stack = spec.type === 'stack' ? await this.baselineOf(spec) : undefined;
    const options = format === 'slack' || notify_expiry ? [format, notify_expiry] : [];
    const retryKey =
      who.idempotencyKey &&
      hash('sha256', JSON.stringify([who.idempotencyKey, spec, callback_url, fire_cap, ...options]));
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
      format: format ?? 'json',
      notify_expiry: notify_expiry ?? false,
    };
    let keepsSecret = false;

    const stored = await this.database.transaction(async (db): Promise<Stored> => {
      await lockAccount(db, who.accountId);
      const earlier = retryKey && (await earlierTry(db, who.accountId, retryKey, now));
      if (earlier && (!secret || secret === this.box.open(earlier.sealed_secret, earlier.id))) return earlier;
      const last = spec.type === 'stack' && spec.repository ? await replaceLast(db, spec.repository, who) : undefined;
      // The receiver must not need a new secret after each run of CI.
      keepsSecret = !secret && last?.callback_url === callback_url;
      if (last && keepsSecret) row.sealed_secret = this.box.seal(this.box.open(last.sealed_secret, last.id), id);
      await requireRoom(db, who.accountId, id, now);
      const columns = Object.keys(row);
      await db.query(
        `INSERT INTO watch.watch (${columns.join()}, after_capture)
         VALUES (${columns.map((_, index) => `$${index + 1}`).join()}, ${LAST_CAPTURE_SQL})`,
        Object.values(row),
      );
      return row;
    });
    const watch = await findWatch(this.database, who.accountId, stored.id, now);
    return {
      watch,
      ...(!secret && !keepsSecret && { secret: this.box.open(stored.sealed_secret, stored.id) }),
      ...(stack && { baseline: { gate: gateOf(stack), ...stack } }),
    };
  }

  /** Takes back what a call did, when it then failed and was not charged. */
  undo({ accountId, requestId }: Registrant): Promise<void> {
    return this.database.transaction(async (db) => {
      await lockAccount(db, accountId);
      const call = [accountId, requestId];
      // If a later call has replaced this one's watch, the watch before stays replaced.
      const { rows } = await db.query<{ replaced_by: string | null }>(
        'DELETE FROM watch.watch WHERE account_id = $1 AND request_id = $2 RETURNING replaced_by',
        call,
      );
      await db.query(
        `UPDATE watch.watch SET replaced_by = $3, status = CASE WHEN $3::text IS NULL THEN 'active' ELSE status END, checked_at = 'epoch'
         WHERE account_id = $1 AND replaced_by = $2`,
        [...call, rows[0]?.replaced_by],
      );
      await db.query(
        `UPDATE watch.watch SET expires_at = expired_before, renewed_by = NULL,
           next_digest_at = CASE WHEN next_digest_at <= expired_before THEN next_digest_at END
         WHERE account_id = $1 AND renewed_by = $2`,
        call,
      );
    });
  }

  private async baselineOf(spec: StackSpec): Promise<Verdict> {
    const { models, providers, packages, deployments = [] } = spec;
    const items = models.length + providers.length + packages.length + deployments.length;
    if (!items)
      throw invalidRequest({ parameter: 'models', message: 'Give at least one of models, providers and packages.' });
    const verdict = await this.stackVerdicts(
      { ...spec, isRepository: isRepository(spec) },
      await lastCaptureNumber(this.database.pool),
    );
    if (verdict.unknowns.length < items || verdict.findings.length) return verdict;
    throw new ApiError('no_recognized_stack', 'Nothing in this stack could be assessed.', {
      unknowns: verdict.unknowns,
    });
  }
}
