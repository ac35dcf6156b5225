import type { Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';

export interface Capture {
  id: number;
  number: number;
  capturedAt: Date;
  datasets: string[];
}

/** The first capture in (after, upTo] that can fire a watch on these datasets. Backfill never does. */
export async function nextCapture(
  db: Queryable,
  datasets: string[],
  after: number,
  upTo: number,
): Promise<Capture | undefined> {
  const { rows } = await db.query<Capture>(
    `SELECT c.id::float8, c.number::float8, c.captured_at AS "capturedAt", s.datasets
     FROM data.capture c JOIN data.source s ON s.id = c.source
     WHERE c.number > $2 AND c.number <= $3 AND s.datasets && $1 AND NOT c.backfill AND c.outcome <> 'failed'
     ORDER BY c.number LIMIT 1`,
    [datasets, after, upTo],
  );
  return rows[0];
}

/** The last capture that changed a source of the dataset, up to a number or a time. 0 if there is none. */
export async function lastChange(
  db: Queryable,
  dataset: Dataset,
  upTo: { number?: number; time?: Date },
): Promise<number> {
  const { rows } = await db.query<{ number: string | null }>(
    `SELECT max(latest.number) AS number FROM data.source s, LATERAL (
       SELECT number FROM data.capture
       WHERE source = s.id AND added + changed + removed > 0 AND coalesce(number <= $2, true) AND coalesce(captured_at <= $3, true)
       ORDER BY captured_at DESC, number DESC LIMIT 1
     ) latest WHERE $1 = ANY (s.datasets)`,
    [dataset.name, upTo.number, upTo.time],
  );
  return Number(rows[0]?.number ?? 0);
}
