import { addDays, DAY_SECONDS, dayOf, eachDay, endOfDay, startOfDay, type Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import { Parameters } from './filter';

export interface Days {
  from: string;
  to: string;
}

/** Which captures of a dataset to look at. */
export interface Watching {
  dataset: Dataset;
  sources: readonly string[];
  upToCapture: number;
  /** Only those that read one of these. */
  partitions?: readonly string[];
}

function successes(
  { dataset, sources, upToCapture, partitions }: Watching,
  days: Days,
  parameters: Parameters,
): string {
  const name = partitions && parameters.add(dataset.name);
  return `FROM data.capture c WHERE ${[
    `c.source = ANY(${parameters.add(sources)}) AND c.number <= ${parameters.add(upToCapture)} AND c.outcome <> 'failed'`,
    `c.captured_at BETWEEN ${parameters.add(startOfDay(days.from))} AND ${parameters.add(endOfDay(days.to))}`,
    partitions &&
      `EXISTS (SELECT FROM data.partition p JOIN data.capture first ON first.id = p.first_capture
         WHERE p.dataset = ${name} AND p.source = c.source AND p.name = ANY(${parameters.add(partitions)})
           AND first.captured_at <= c.captured_at AND c.parts -> p.dataset -> 'missed' -> p.name IS NULL)`,
  ]
    .filter(Boolean)
    .join(' AND ')}`;
}

/** The time of each day's last capture that brought fresh data, oldest first. A day that is not in the map was not watched. */
export async function watchedDays(database: Queryable, watching: Watching, days: Days): Promise<Map<string, Date>> {
  const parameters = new Parameters();
  const { rows } = await database.query<{ last: Date }>(
    `SELECT max(c.captured_at) AS last ${successes(watching, days, parameters)}
       AND c.as_of >= c.captured_at - make_interval(secs => ${parameters.add(watching.dataset.maxAgeSeconds)})
     GROUP BY (c.captured_at AT TIME ZONE 'UTC')::date ORDER BY 1`,
    parameters.values,
  );
  return new Map(rows.map(({ last }) => [dayOf(last), last]));
}

/** The time of every successful capture, in epoch milliseconds, oldest first. Those that were rolled up are among them. */
export async function captureTimes(database: Queryable, watching: Watching, days: Days): Promise<number[]> {
  const parameters = new Parameters();
  const { rows } = await database.query<{ at: number }>(
    `SELECT (extract(epoch FROM unnest(c.earlier_reads || c.captured_at)) * 1000)::float8 AS at
     ${successes(watching, days, parameters)} ORDER BY 1`,
    parameters.values,
  );
  return rows.map(({ at }) => at);
}

/** The days of a window that a polled dataset knows of. A weekly reading speaks for its week. */
export async function polledDays(database: Queryable, watching: Watching, { from, to }: Days): Promise<string[]> {
  const reach = Math.max(1, Math.floor(watching.dataset.maxAgeSeconds / DAY_SECONDS)) - 1;
  const read = await watchedDays(database, watching, { from: addDays(from, -reach), to });
  const spokenFor = [...read.keys()].flatMap((day) => eachDay({ from: day, to: addDays(day, reach) }));
  return [...new Set(spokenFor)].filter((day) => day >= from && day <= to);
}

export interface CaptureFact {
  source: string;
  capturedAt: Date;
  outcome: string;
}

/** Each run in a range of days, failed ones too, oldest first. */
export async function findRuns(
  database: Queryable,
  { sources, upToCapture }: Watching,
  days: Days,
): Promise<CaptureFact[]> {
  const { rows } = await database.query<CaptureFact>(
    `SELECT source, unnest(earlier_reads || captured_at) AS "capturedAt", outcome FROM data.capture
     WHERE source = ANY($1) AND number <= $2 AND captured_at BETWEEN $3 AND $4 ORDER BY 2, id`,
    [sources, upToCapture, startOfDay(days.from), endOfDay(days.to)],
  );
  return rows;
}
