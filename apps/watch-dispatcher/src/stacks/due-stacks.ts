import type { StackFinding, StackUnknown } from '@fairfeed/contracts/history';
import type { StackSpec } from '@fairfeed/contracts/watches';
import type { Queryable } from '@fairfeed/database';

/** A retirement draws near with no capture at all, so each stack is also checked whole this often. */
export const CHECK_EVERY_MS = 3_600_000;
const TOUCHED_PER_ROUND = 1000;
const WHOLE_PER_ROUND = 50;
/** Of stored, and so compressed, lists and findings. */
const BYTES_PER_ROUND = 2_000_000;

export interface DueStack {
  id: string;
  spec: StackSpec;
  findings: StackFinding[];
  /** Null until its first whole check. */
  unknowns: StackUnknown[] | null;
  check_count: number;
  is_whole: boolean;
  is_active: boolean;
  /** The names touched since the last check, and the last capture that did so. */
  touched: string[] | null;
  touched_by: string | null;
  /** False if only replayed history has touched it. */
  is_live: boolean | null;
}

/** The stacks that a change has touched, and then those whose hour is up. */
export async function dueStacks(db: Queryable, now: Date): Promise<DueStack[]> {
  const { rows } = await db.query<DueStack>(
    `WITH due AS (
       SELECT id, min(turn) AS turn FROM (
         (SELECT watch_id AS id, capture AS turn FROM watch.stack_touch ORDER BY capture, watch_id LIMIT $3)
         UNION ALL
         (SELECT id, NULL FROM watch.watch WHERE status = 'active' AND checked_at < $2 AND expires_at > $1 ORDER BY checked_at LIMIT $4)
       ) either GROUP BY id
     ), sized AS (
       SELECT w.*, sum(pg_column_size(spec) + pg_column_size(findings)) OVER earlier AS bytes_before
       FROM due JOIN watch.watch w USING (id)
       WINDOW earlier AS (ORDER BY turn, id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
     )
     SELECT id, spec, findings, unknowns, check_count, checked_at < $2 OR unknowns IS NULL AS is_whole,
            status = 'active' AND expires_at > $1 AS is_active, touch.*
     FROM sized, LATERAL (
       SELECT array_agg(name) AS touched, max(capture) AS touched_by, bool_or(is_live) AS is_live
       FROM watch.stack_touch, unnest(names) name WHERE watch_id = sized.id
     ) touch
     WHERE coalesce(bytes_before, 0) < $5`,
    [now, new Date(now.getTime() - CHECK_EVERY_MS), TOUCHED_PER_ROUND, WHOLE_PER_ROUND, BYTES_PER_ROUND],
  );
  return rows;
}
