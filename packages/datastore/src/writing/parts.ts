import type { Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import type { Write } from './sink';

/** For each dataset of a capture: how many partitions it read, and when each of the others was last read. */
export type Parts = Record<string, { read: number; missed: Record<string, string> }>;

/**
 * What a capture read and missed. A dataset that it did not write at all had nothing new, unless a part of the run failed;
 * its partitions then stand as they did before.
 */
export async function partsOf(
  session: Queryable,
  source: string,
  run: { datasets: readonly Dataset[]; writes: readonly Write[]; partsFailed: boolean },
): Promise<Parts> {
  const aged = run.datasets.filter(
    (dataset) =>
      dataset.partitions === 'subjects' && (run.partsFailed || run.writes.some((each) => each.dataset === dataset)),
  );
  const { rows } = await session.query<{ dataset: string } & Parts[string]>(
    `SELECT p.dataset, count(written)::int AS read,
       coalesce(jsonb_object_agg(p.name, p.read_at) FILTER (WHERE written IS NULL), '{}') AS missed
     FROM data.partition p
     LEFT JOIN (SELECT DISTINCT * FROM unnest($3::text[], $4::text[])) AS written (dataset, name) USING (dataset, name)
     WHERE p.source = $1 AND p.dataset = ANY($2) GROUP BY p.dataset`,
    [
      source,
      aged.map(({ name }) => name),
      run.writes.map(({ dataset }) => dataset.name),
      run.writes.map(({ partition }) => partition),
    ],
  );
  return Object.fromEntries(rows.map(({ dataset, ...parts }) => [dataset, parts]));
}
