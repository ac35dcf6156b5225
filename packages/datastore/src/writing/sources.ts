import type { Attribution, Dataset } from '@fairfeed/contracts';
import { CaptureSummary } from '@fairfeed/contracts/sources';
import type { Database, Queryable } from '@fairfeed/database';

export interface DeclaredSource {
  id: string;
  datasets: readonly Dataset[];
  attribution: Attribution;
  schedule: string;
  offReason: string | null;
}

/** Makes the stored list of sources this release's. A new one is due at once, and one that has gone is off. */
export function declareSources(database: Database, sources: readonly DeclaredSource[], now: Date): Promise<void> {
  const rows = sources.map((source) => ({ ...source, datasets: source.datasets.map(({ name }) => name) }));
  return database.transaction(async (session) => {
    // A capture holds this lock while it updates sources, so taking it first rules out a deadlock with one.
    await session.query('SELECT FROM data.capture_counter FOR UPDATE');
    await session.query(
      `INSERT INTO data.source (id, datasets, attribution, schedule, off_reason, due_at)
       SELECT *, $2 FROM jsonb_to_recordset($1) AS given (id text, datasets text[], attribution jsonb, schedule text, "offReason" text)
       ON CONFLICT (id) DO UPDATE SET datasets = excluded.datasets, attribution = excluded.attribution,
         schedule = excluded.schedule, off_reason = excluded.off_reason`,
      [JSON.stringify(rows), now],
    );
    await session.query(`UPDATE data.source SET off_reason = 'this release has no such source' WHERE id <> ALL($1)`, [
      rows.map(({ id }) => id),
    ]);
  });
}

/** When each source is next to run. */
export async function dueTimes(database: Queryable): Promise<Map<string, Date>> {
  const { rows } = await database.query<{ id: string; at: Date }>('SELECT id, due_at AS at FROM data.source');
  return new Map(rows.map(({ id, at }) => [id, at]));
}

/** What a source's next run goes on from. */
export interface SourceState<Validators = unknown> {
  cursor: unknown;
  failures: number;
  validators: Validators | null;
  lastSha256: string | null;
  lastAsOf: Date | null;
  /** The time of the last replayed capture; null when there is none. */
  replayedTo: Date | null;
  hasPolled: boolean;
}

export async function readSourceState<Validators>(session: Queryable, id: string): Promise<SourceState<Validators>> {
  const { rows } = await session.query<SourceState<Validators>>(
    `SELECT s.cursor, s.failures, s.validators, good.sha256 AS "lastSha256", good.as_of AS "lastAsOf",
       (SELECT max(captured_at) FROM data.capture WHERE source = s.id AND backfill AND good.backfill IS NOT FALSE) AS "replayedTo",
       good.backfill IS FALSE AS "hasPolled"
     FROM data.source s LEFT JOIN data.capture good ON good.number = s.last_success WHERE s.id = $1`,
    [id],
  );
  return rows[0] as SourceState<Validators>;
}

async function summaries(database: Queryable, from: string, values: unknown[]): Promise<[string, CaptureSummary][]> {
  const { rows } = await database.query<{ source: string; at: Date }>(
    `SELECT source, number::float8, captured_at AS at, outcome, failure, message, added, changed, removed, dropped ${from}`,
    values,
  );
  return rows.map((row) => [row.source, CaptureSummary.parse({ ...row, capturedAt: row.at.toISOString() })]);
}

/** Each source's last capture, failed or not. */
export async function lastCaptures(database: Queryable): Promise<Map<string, CaptureSummary>> {
  return new Map(await summaries(database, 'FROM data.source s JOIN data.capture c ON c.number = s.last_capture', []));
}

/** One source's captures, newest first. */
export async function listCaptures(database: Queryable, source: string, limit: number): Promise<CaptureSummary[]> {
  const from = 'FROM data.capture c WHERE source = $1 ORDER BY c.captured_at DESC, c.number DESC LIMIT $2';
  return (await summaries(database, from, [source, limit])).map(([, capture]) => capture);
}

/** Renews the planner's statistics at once, rather than when autovacuum gets to it. */
export async function analyseRecords(session: Queryable): Promise<void> {
  await session.query('SELECT data.analyze_records()');
}

/** For each source that is on, how many of its latest runs have failed in a row. */
export async function failuresInARow(database: Queryable): Promise<Map<string, number>> {
  const { rows } = await database.query<{ id: string; failures: number }>(
    'SELECT id, failures FROM data.source WHERE off_reason IS NULL ORDER BY id',
  );
  return new Map(rows.map(({ id, failures }) => [id, failures]));
}
