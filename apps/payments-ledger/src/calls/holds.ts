import { ApiError } from '@fairfeed/contracts';
import { MAX_BATCH, type CallStep, type HoldStep, type StepResult } from '@fairfeed/contracts/payments';
import { Database } from '@fairfeed/database';
import { createBatcher, log, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Counter, Histogram } from 'prom-client';
import type { Booking } from '../books/books';
import { Clock, secondsAfter } from '../books/clock';
import type { LedgerSettings } from '../settings';

type Step = CallStep | { kind: 'expire'; id: string; accountId: string };
type Row = StepResult & { id: string };

const COMMIT_CALLS = `SELECT id, outcome, balance::float8, receipt, child_limit AS "childLimit"
  FROM ledger.commit_calls($1, $2, $3, $4)`;
const FULL_SWEEP_SECONDS = 60;

const groupSteps = new Histogram({
  name: 'fairfeed_ledger_group_steps',
  help: 'Holds, captures and releases in one commit.',
  buckets: [1, 4, 16, 64, 256, 1024],
});
const expiredHolds = new Counter({ name: 'fairfeed_holds_expired_total', help: 'Holds that nobody resolved in time.' });
const refusedCaptures = new Counter({
  name: 'fairfeed_captures_refused_total',
  help: 'Answers that went out free, because their capture came after the hold had expired.',
});

/** Postgres refused the data itself (classes 22 and 23), so nothing of the statement was committed. */
function isBadData(error: unknown): boolean {
  return /^2[23]/.test(String((error as { code?: string }).code));
}

/** The hot path. All that arrives during one commit goes in the next statement. */
@Injectable()
export class Holds {
  private readonly enqueue = createBatcher((messages: Step[][]) => this.commitGroup(messages), {
    maxBatch: 8,
    maxWaiting: 256,
  });
  private sweptAt = new Date(0);
  private sweptFullyAt = new Date(0);

  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(Clock) private readonly clock: Clock,
  ) {}

  /** Resolves once the steps are durable, with a result for each. */
  async commit(steps: Step[]): Promise<StepResult[]> {
    const results = await this.enqueue(steps);
    if (results instanceof Error) throw results;
    return results;
  }

  /** Holds credits that the same transaction has just bought, with no token. */
  async placeWithin({ db, now }: Booking, hold: Omit<HoldStep, 'kind' | 'tokenHash'>): Promise<StepResult> {
    const [row] = await db.$queryRawUnsafe<Row[]>(COMMIT_CALLS, '[]', JSON.stringify([hold]), now, this.expiryOf(now));
    return row as Row;
  }

  async expire(): Promise<void> {
    const now = this.clock.now();
    // Until a vacuum, the index also lists every hold since resolved, so most sweeps read only its newest part.
    const isFull = now >= secondsAfter(this.sweptFullyAt, FULL_SWEEP_SECONDS);
    const since = isFull ? new Date(0) : this.sweptAt;
    for (let more = true; more;) {
      const { rows } = await this.database.pool.query<{ id: string; accountId: string }>(
        `SELECT id, account_id AS "accountId" FROM ledger.open_hold
         WHERE expires_at BETWEEN $1 AND $2 ORDER BY expires_at LIMIT $3`,
        [since, now, MAX_BATCH],
      );
      if (!rows.length) break;
      const results = await this.commit(rows.map((hold) => ({ kind: 'expire', ...hold })));
      expiredHolds.inc(results.filter(({ outcome }) => outcome === 'expired').length);
      more = rows.length === MAX_BATCH;
    }
    this.sweptAt = now;
    if (isFull) this.sweptFullyAt = now;
  }

  private async commitGroup(messages: Step[][]): Promise<(StepResult[] | Error)[]> {
    try {
      const results = await this.write(messages.flat());
      return messages.map((steps) => results.splice(0, steps.length));
    } catch (err) {
      log.error({ err }, 'A commit failed');
      const failure = new ApiError('service_unavailable', 'The ledger cannot write. Nothing was charged; try again.');
      if (!isBadData(err)) throw failure;
      // One bad step must not fail its neighbours, so each goes alone and only the bad one is refused.
      return Promise.all(messages.map((steps) => this.writeEachAlone(steps).catch(() => failure)));
    }
  }

  private async writeEachAlone(steps: Step[]): Promise<StepResult[]> {
    const results: StepResult[] = [];
    for (const step of steps) {
      try {
        results.push(...(await this.write([step])));
      } catch (error) {
        if (!isBadData(error)) throw error;
        results.push({ outcome: 'unheld', balance: 0 });
      }
    }
    return results;
  }

  private async write(steps: Step[]): Promise<StepResult[]> {
    const holds = steps.filter(({ kind }) => kind === 'hold');
    // A retry can share a group with its first attempt.
    const endings = new Map(steps.filter(({ kind }) => kind !== 'hold').map((step) => [step.id, step]));
    const now = this.clock.now();
    const values = [JSON.stringify([...endings.values()]), JSON.stringify(holds), now, this.expiryOf(now)];
    const { rows } = await this.database.prepared<Row>('commit_calls', COMMIT_CALLS, values);
    groupSteps.observe(steps.length);

    const ended = new Map(rows.splice(0, endings.size).map((row) => [row.id, row]));
    const held = new Map(rows.map((row) => [row.id, row]));
    return steps.map(({ kind, id }) => {
      const { outcome, balance, receipt, childLimit } = (kind === 'hold' ? held : ended).get(id) as Row;
      if (kind === 'capture' && outcome !== 'captured') refusedCaptures.inc();
      return { outcome, balance, receipt: receipt ?? undefined, childLimit: childLimit ?? undefined };
    });
  }

  private expiryOf(now: Date): Date {
    return secondsAfter(now, this.settings.HOLD_SECONDS);
  }
}
