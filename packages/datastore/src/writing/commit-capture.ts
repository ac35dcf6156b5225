import type { Dataset } from '@fairfeed/contracts';
import type { CaptureOutcome, FailureKind } from '@fairfeed/contracts/sources';
import { inTransaction, type Queryable } from '@fairfeed/database';
import { applyRecords, type Applied, type RecordCounts } from './apply-records';
import { partsOf, type Parts } from './parts';
import type { Write } from './sink';
import type { Staging } from './staging';
import { storableText } from './storable';
import type { UnreadableRow } from './unreadable';

const MAX_MESSAGE_LENGTH = 1000;

export interface Capture {
  source: string;
  capturedAt: Date;
  backfill: boolean;
  outcome: CaptureOutcome;
  /** When the source should next run. Undefined leaves it due. */
  dueAt: Date | undefined;
  /** Sources to make due if this changes a record. */
  dependents: readonly string[];
  asOf?: Date | null;
  failure?: FailureKind;
  message?: string;
  sha256?: string | null;
  dropped?: number;
  staged?: {
    staging: Staging;
    /** All that the source feeds, written this time or not. */
    datasets: readonly Dataset[];
    writes: readonly Write[];
    unreadable: readonly UnreadableRow[];
    partsFailed: boolean;
    acceptShrink: boolean;
    cursor: unknown;
  };
  /** What lets the next poll ask only for what has changed. Undefined leaves it as it is. */
  validators?: unknown;
  /** What it read and missed, in place of `staged`. By default, what the last success did. */
  parts?: Parts | null;
  /** Changes the records itself, in place of `staged`. */
  write?(captureId: string): Promise<Applied>;
}

export type Committed = RecordCounts & { number: number };

const NOTHING: Applied = { seen: 0, added: 0, changed: 0, removed: 0 };

/** Stores a capture, its changed records and the source's new state, in one transaction. */
export function commitCapture(session: Queryable, capture: Capture): Promise<Committed> {
  const { source, capturedAt, outcome, staged } = capture;
  return inTransaction(session, async () => {
    await staged?.staging.handOver();
    const message = capture.message && storableText(capture.message.slice(0, MAX_MESSAGE_LENGTH));
    const inserted = await session.query<{ id: string }>(
      `INSERT INTO data.capture (source, captured_at, as_of, outcome, failure, message, sha256, backfill, dropped)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id`,
      [
        source,
        capturedAt,
        capture.asOf,
        outcome,
        capture.failure,
        message || null,
        capture.sha256,
        capture.backfill,
        capture.dropped ?? 0,
      ],
    );
    const captureId = inserted.rows[0]?.id as string;
    const { rewritten = 0, ...counts } = staged
      ? await applyRecords(session, { source, captureId, capturedAt, ...staged })
      : ((await capture.write?.(captureId)) ?? NOTHING);
    const changedAny = counts.added + counts.changed + counts.removed + rewritten > 0;
    const parts = staged ? await partsOf(session, source, staged) : capture.parts;

    // The counter's row stays locked until the commit, so numbers are in commit order and a cursor skips none.
    const numbered = await session.query<{ number: string }>(
      `WITH counted AS (UPDATE data.capture_counter SET last = last + 1 RETURNING last)
       UPDATE data.capture c SET number = counted.last, seen = $2, added = $3, changed = $4, removed = $5,
         parts = CASE WHEN $6 THEN '{}' ELSE coalesce((
           SELECT good.parts FROM data.source s JOIN data.capture good ON good.number = s.last_success WHERE s.id = c.source), '{}')
         END || $7
       FROM counted WHERE id = $1 RETURNING number`,
      [
        captureId,
        counts.seen,
        counts.added,
        counts.changed,
        counts.removed,
        outcome === 'failed' || capture.parts !== undefined,
        JSON.stringify(parts ?? {}),
      ],
    );
    const number = Number(numbered.rows[0]?.number);
    await session.query(
      `UPDATE data.source SET last_capture = $2, due_at = coalesce($3, due_at),
         last_success = CASE WHEN $4 THEN last_success ELSE $2 END, failures = CASE WHEN $4 THEN failures + 1 ELSE 0 END,
         last_change = CASE WHEN $5 THEN $2 ELSE last_change END,
         cursor = coalesce($6, cursor), validators = coalesce($7, validators)
       WHERE id = $1`,
      [
        source,
        number,
        capture.dueAt,
        outcome === 'failed',
        changedAny,
        staged && JSON.stringify(staged.cursor),
        JSON.stringify(capture.validators),
      ],
    );
    if (changedAny && capture.dependents.length) {
      await session.query('UPDATE data.source SET due_at = least(due_at, $2) WHERE id = ANY($1)', [
        capture.dependents,
        new Date(),
      ]);
    }
    return { ...counts, number };
  });
}
