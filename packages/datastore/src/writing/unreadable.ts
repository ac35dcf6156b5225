import { defineDataset, type Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import { z } from 'zod';

/** A row of an upstream that did not parse, but whose key could be read. */
export interface UnreadableRow {
  dataset: Dataset;
  key: string;
  /** What it seems to be about, spelled as the dataset's readers would ask. */
  subjects: readonly string[];
}

/** The unreadable rows of which no good version is held. Each dataset's are a partition. */
export const unknownRows = defineDataset({
  name: 'unreadable-rows',
  summary: 'New rows that could not be read, whose subjects are therefore unknown.',
  record: z.object({ key: z.string(), subjects: z.array(z.string()) }),
  key: ({ key }) => key,
  public: false,
});

export const asJson = (rows: readonly UnreadableRow[]): string =>
  JSON.stringify(rows.map(({ dataset, ...row }) => ({ ...row, dataset: dataset.name })));

/** Records which subjects are unknown, and forgets those that can be read again or have gone. Returns how many rows it wrote. */
export async function applyUnreadable(
  session: Queryable,
  capture: { source: string; captureId: string; capturedAt: Date },
  rows: readonly UnreadableRow[],
  readWhole: readonly Dataset[],
): Promise<number> {
  const values = [capture.source, capture.capturedAt, capture.captureId, unknownRows.name, asJson(rows)];
  const given = 'jsonb_to_recordset($5) AS given (dataset text, key text, subjects jsonb)';
  const closed = await session.query(
    `UPDATE data.record r SET valid_to = greatest(r.valid_from, $2), closed_by = $3
     WHERE r.dataset = $4 AND r.source = $1 AND r.valid_to IS NULL
       AND (EXISTS (SELECT FROM data.record good WHERE (good.dataset, good.key, good.source) = (r.partition, r.key, $1) AND good.valid_to IS NULL)
         OR r.partition = ANY($6) AND (r.partition, r.key) NOT IN (SELECT dataset, key FROM ${given}))`,
    [...values, readWhole.map(({ name }) => name)],
  );
  const opened = await session.query(
    `INSERT INTO data.record (dataset, source, partition, key, valid_from, opened_by, baseline, hash, body)
     SELECT $4, $1, dataset, key, $2, $3, true, '', jsonb_build_object('key', key, 'subjects', subjects) FROM ${given}
     WHERE NOT EXISTS (SELECT FROM data.record r WHERE (r.dataset, r.key, r.source) = (given.dataset, given.key, $1) AND r.valid_to IS NULL)
     ON CONFLICT DO NOTHING`,
    values,
  );
  return (closed.rowCount ?? 0) + (opened.rowCount ?? 0);
}
