import type { Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import { readBody } from '../keeping/upgrades';
import { filterConditions, Parameters, type RecordFilter } from './filter';

/** A place in the order of commits. Without `row`, the end of that capture. */
export interface ChangePosition {
  capture: number;
  row?: number;
}

export interface Change<Body = unknown> {
  dataset: string;
  source: string;
  partition: string;
  key: string;
  kind: 'added' | 'changed' | 'removed';
  at: Date;
  /** Replayed from a recording. */
  backfill: boolean;
  position: Required<ChangePosition>;
  before: Body | null;
  after: Body | null;
}

export interface ChangeFilter extends RecordFilter {
  after?: ChangePosition;
  upToCapture?: number;
  /** Bounds on when the change was captured, both included. */
  capturedFrom?: Date;
  capturedTo?: Date;
  limit?: number;
  /** Whether what was put into the past counts. Whoever follows a cursor has passed it, so by default it counts only without one. */
  imported?: boolean;
}

type Stored = [version: number, body: unknown] | null;
type ChangeRow = Omit<Change, 'kind' | 'position' | 'before' | 'after'> & {
  capture: string;
  row: string;
  before: Stored;
  after: Stored;
};

const SAME_RECORD = `other.dataset = r.dataset AND other.key = r.key AND other.source = r.source AND other.partition = r.partition`;

/** Changes in the order of their commits. A partition's first capture is a baseline, and gives none. */
export async function findChanges<Body>(
  database: Queryable,
  datasets: readonly Dataset<Body>[],
  filter: ChangeFilter = {},
): Promise<Change<Body>[]> {
  const parameters = new Parameters();
  const { after } = filter;
  const where = [
    `r.dataset = ANY(${parameters.add(datasets.map(({ name }) => name))})`,
    ...filterConditions(filter, parameters),
    after && `c.number >= ${parameters.add(after.capture + (after.row === undefined ? 1 : 0))}`,
    after?.row !== undefined && `(c.number > ${parameters.add(after.capture)} OR r.id > ${parameters.add(after.row)})`,
    filter.upToCapture !== undefined && `c.number <= ${parameters.add(filter.upToCapture)}`,
    !(filter.imported ?? !after) && 'c.imported_until IS NULL',
    filter.capturedFrom && `c.captured_at >= ${parameters.add(filter.capturedFrom)}`,
    filter.capturedTo && `c.captured_at <= ${parameters.add(filter.capturedTo)}`,
  ]
    .filter(Boolean)
    .join(' AND ');
  const columns =
    'r.dataset, r.source, r.partition, r.key, c.captured_at AS at, c.backfill, c.number AS capture, r.id AS row';
  const firstPage = `ORDER BY capture, row LIMIT ${parameters.add(filter.limit ?? null)}`;

  const { rows } = await database.query<ChangeRow>(
    `(SELECT ${columns}, jsonb_build_array(r.version, r.body) AS after,
        (SELECT jsonb_build_array(other.version, other.body) FROM data.record other WHERE ${SAME_RECORD} AND other.closed_by = c.id) AS before
      FROM data.capture c JOIN data.record r ON r.opened_by = c.id
      WHERE ${where} AND c.added + c.changed > 0 AND NOT r.baseline ${firstPage})
     UNION ALL
     (SELECT ${columns}, NULL, jsonb_build_array(r.version, r.body)
      FROM data.capture c JOIN data.record r ON r.closed_by = c.id
      WHERE ${where} AND c.removed > 0
        AND NOT EXISTS (SELECT FROM data.record other WHERE ${SAME_RECORD} AND other.opened_by = c.id) ${firstPage})
     ${firstPage}`,
    parameters.values,
  );

  const named = new Map(datasets.map((dataset) => [dataset.name, dataset]));
  return rows.map(({ capture, row, before, after, ...change }) => {
    const read = (stored: Stored): Body | null =>
      stored && readBody(named.get(change.dataset) as Dataset<Body>, stored[1], stored[0]);
    const kind = before === null ? 'added' : after === null ? 'removed' : 'changed';
    return {
      ...change,
      kind,
      position: { capture: Number(capture), row: Number(row) },
      before: read(before),
      after: read(after),
    };
  });
}

/** The last capture's number, for a statement of another schema that must read it at its own moment. */
export const LAST_CAPTURE_SQL = '(SELECT last FROM data.capture_counter)';

/** Every capture up to this number has committed, and no later one has. */
export async function lastCaptureNumber(database: Queryable): Promise<number> {
  const { rows } = await database.query<{ last: string }>('SELECT last FROM data.capture_counter');
  return Number(rows[0]?.last ?? 0);
}
