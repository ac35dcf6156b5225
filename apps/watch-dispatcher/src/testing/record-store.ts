import type { Dataset } from '@fairfeed/contracts';
import type { ModelListing } from '@fairfeed/contracts/models';
import type { ProviderState, ProviderStatus } from '@fairfeed/contracts/providers';
import type { Database } from '@fairfeed/database';
import { parseModelName } from '@fairfeed/model-identity';

export function listing(model: string, input: number | null, output: number | null, host = 'openai'): ModelListing {
  const unknown = { context_window: null, name: null, family: null, released: null, open_weights: null };
  return {
    source: 'litellm',
    host,
    model,
    lineage: parseModelName(model).lineage,
    input,
    output,
    features: [],
    ...unknown,
  };
}

export function reading(provider: string, status: ProviderState, name: string = provider): ProviderStatus {
  return {
    provider,
    name,
    aliases: [],
    page_url: 'https://status.invalid',
    status,
    components: [],
    open_incidents: [],
  };
}

/** Commits a snapshot of a dataset as ingestion would, for tests and the benchmark. Needs the superuser. */
export function commitSnapshot<Body>(
  database: Database,
  dataset: Dataset<Body>,
  records: Body[],
  { at, backfill = false }: { at: Date; backfill?: boolean },
): Promise<void> {
  const rows = records.map((body) => ({ key: dataset.key(body), tags: dataset.index?.(body).tags ?? [], body }));
  const source = dataset.name;
  return database.transaction(async (db) => {
    const created = await db.query(
      `INSERT INTO data.source (id, datasets, attribution, schedule, due_at) VALUES ($1, ARRAY[$1], $2, '', now())
       ON CONFLICT DO NOTHING`,
      [source, { source, source_url: 'https://sample.invalid', license: 'Invented', redistribution: 'unknown' }],
    );
    const capture = await db.query<{ id: string }>(
      `WITH next AS (UPDATE data.capture_counter SET last = last + 1 RETURNING last)
       INSERT INTO data.capture (number, source, captured_at, outcome, backfill) SELECT last, $1, $2, 'ok', $3 FROM next
       RETURNING id`,
      [source, at, backfill],
    );
    const id = capture.rows[0]?.id;
    await db.query('CREATE TEMP TABLE seen (key text PRIMARY KEY, tags text[], body jsonb) ON COMMIT DROP');
    await db.query('INSERT INTO seen SELECT * FROM jsonb_populate_recordset(NULL::seen, $1)', [JSON.stringify(rows)]);
    const closed = await db.query(
      `UPDATE data.record r SET valid_to = $2, closed_by = $3 WHERE dataset = $1 AND valid_to IS NULL
       AND NOT EXISTS (SELECT FROM seen WHERE seen.key = r.key AND seen.body = r.body)`,
      [source, at, id],
    );
    const opened = await db.query(
      `INSERT INTO data.record (dataset, source, partition, key, valid_from, opened_by, baseline, hash, body, tags)
       SELECT $1, $1, '', key, $2, $3, $4, '', body, tags FROM seen ON CONFLICT DO NOTHING`,
      [source, at, id, created.rowCount === 1],
    );
    await db.query('UPDATE data.capture SET added = $2, removed = $3 WHERE id = $1', [
      id,
      opened.rowCount,
      closed.rowCount,
    ]);
    if (opened.rowCount || closed.rowCount)
      await db.query('UPDATE data.source SET last_change = (SELECT last FROM data.capture_counter) WHERE id = $1', [
        source,
      ]);
  });
}
