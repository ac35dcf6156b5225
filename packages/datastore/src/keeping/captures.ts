import type { Queryable } from '@fairfeed/database';

const ROWS_PER_RUN = 5000;

/**
 * Deletes some of the captures before a time that the history does not need, and returns whether more may be left.
 * It needs those that changed a record or opened a partition, and each source's last success of each UTC day.
 * That one takes over the times of the others, so an uptime comes out the same.
 */
export async function rollUpCaptures(database: Queryable, before: Date): Promise<boolean> {
  const { rows } = await database.query<{ count: number }>(
    `WITH gone AS (
       DELETE FROM data.capture WHERE id IN (
         SELECT c.id FROM data.source s JOIN data.capture c ON c.source = s.id AND c.captured_at < $1
         WHERE c.added + c.changed + c.removed = 0
           AND c.number IS DISTINCT FROM s.last_capture AND c.number IS DISTINCT FROM s.last_success
           AND NOT EXISTS (SELECT FROM data.partition p WHERE p.first_capture = c.id)
           AND (c.outcome = 'failed' OR EXISTS (
             SELECT FROM data.capture later
             WHERE later.source = c.source AND later.outcome <> 'failed' AND later.captured_at > c.captured_at
               AND later.captured_at < date_trunc('day', c.captured_at, 'UTC') + interval '24 hours'))
         LIMIT $2 FOR UPDATE OF c SKIP LOCKED)
       RETURNING source, outcome, coalesce(earlier_reads, '{}') || captured_at AS times),
     days AS (
       SELECT source, date_trunc('day', at, 'UTC') AS day, array_agg(at) AS times
       FROM gone, unnest(times) AS at WHERE outcome <> 'failed' GROUP BY 1, 2),
     kept AS (
       UPDATE data.capture c SET earlier_reads = c.earlier_reads || days.times FROM days
       WHERE c.id = (SELECT id FROM data.capture WHERE source = days.source AND outcome <> 'failed'
                       AND captured_at < days.day + interval '24 hours' ORDER BY captured_at DESC, id DESC LIMIT 1))
     SELECT count(*)::int AS count FROM gone`,
    [before, ROWS_PER_RUN],
  );
  return rows[0]?.count === ROWS_PER_RUN;
}
