import { daysAgo } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';

const ROWS_PER_RUN = 5000;

/**
 * Deletes some of the old captures that the history does not need, and returns whether more may be left.
 * It needs those that changed a record or opened a partition, and each source's last success of each UTC day.
 */
export async function forgetOldCaptures(database: Queryable, now: Date, keptDays: number): Promise<boolean> {
  const { rowCount } = await database.query(
    `DELETE FROM data.capture WHERE id IN (
       SELECT c.id FROM data.source s JOIN data.capture c ON c.source = s.id AND c.captured_at < $1
       WHERE c.added + c.changed + c.removed = 0
         AND c.number IS DISTINCT FROM s.last_capture AND c.number IS DISTINCT FROM s.last_success
         AND NOT EXISTS (SELECT FROM data.partition p WHERE p.first_capture = c.id)
         AND (c.outcome = 'failed' OR EXISTS (
           SELECT FROM data.capture later
           WHERE later.source = c.source AND later.outcome <> 'failed' AND later.captured_at > c.captured_at
             AND later.captured_at < date_trunc('day', c.captured_at, 'UTC') + interval '24 hours'))
       LIMIT $2 FOR UPDATE OF c SKIP LOCKED)`,
    [daysAgo(now, keptDays), ROWS_PER_RUN],
  );
  return rowCount === ROWS_PER_RUN;
}
