import type { Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';

import { readBody } from '../keeping/upgrades';
import type { Change } from './changes';

export interface CommittedCapture {
  number: number;
  source: string;
  capturedAt: Date;
  datasets: string[];
}

/** The first capture in (after, upTo] that can fire a watch on these datasets. Backfill never does. */
export async function nextCapture(
  db: Queryable,
  datasets: string[],
  after: number,
  upTo: number,
): Promise<CommittedCapture | undefined> {
  const { rows } = await db.query<CommittedCapture>(
    `SELECT c.number::float8, c.source, c.captured_at AS "capturedAt", s.datasets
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

/** The last capture of these sources that changed a record and was no backfill. 0 if there is none. */
export async function lastLiveChange(db: Queryable, sources: readonly string[]): Promise<number> {
  const { rows } = await db.query<{ number: string | null }>(
    `SELECT max(number) AS number FROM data.capture
     WHERE source = ANY($1) AND added + changed + removed > 0 AND NOT backfill`,
    [sources],
  );
  return Number(rows[0]?.number ?? 0);
}

/** For a record that a capture opened, the last earlier version in which a field had another value than `except`. */
export async function lastVersionWithout<Body>(
  db: Queryable,
  dataset: Dataset<Body>,
  { key, position }: Change<Body>,
  { field, except }: { field: keyof Body & string; except: string },
): Promise<Body | undefined> {
  const { rows } = await db.query<{ body: unknown; version: number }>(
    `SELECT body, version FROM data.record WHERE dataset = $1 AND key = $2 AND id < $3 AND body ->> $4 <> $5
     ORDER BY valid_from DESC, id DESC LIMIT 1`,
    [dataset.name, key, position.row, field, except],
  );
  return rows[0] && readBody(dataset, rows[0].body, rows[0].version);
}
