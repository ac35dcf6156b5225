import { isDeepStrictEqual } from 'node:util';
import type { Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';

const ROWS_AT_ONCE = 2000;

type Stored = Record<string, unknown>;

export const versionOf = ({ upgrades }: Dataset): number => upgrades.length + 1;

/** A stored body of any version, as today's. */
export function readBody<Body>(dataset: Dataset<Body>, stored: unknown, version: number): Body {
  return dataset.record.parse(dataset.upgrades.slice(version - 1).reduce((body, next) => next(body), stored as Stored));
}

function saysTheSame(dataset: Dataset, held: Stored, version: number, staged: Stored): boolean {
  const onlyGrew = Object.entries(held).every(([field, value]) => isDeepStrictEqual(value, staged[field]));
  return onlyGrew || isDeepStrictEqual(readBody(dataset, held, version), dataset.record.parse(staged));
}

/** Marks the staged records that differ from those held only by their version. They replace them, and are no change. */
export async function markUpgrades(session: Queryable, source: string, dataset: Dataset): Promise<void> {
  for (let after = '0'; dataset.upgrades.length > 0;) {
    const { rows } = await session.query<{ id: string; held: Stored; version: number; staged: Stored }>(
      `SELECT r.id, r.body AS held, r.version, s.body AS staged FROM data.record r JOIN staged s USING (dataset, partition, key)
       WHERE r.dataset = $1 AND r.source = $2 AND r.valid_to IS NULL AND r.version < s.version AND r.id > $3
       ORDER BY r.id LIMIT ${ROWS_AT_ONCE}`,
      [dataset.name, source, after],
    );
    const last = rows.at(-1);
    if (!last) return;
    await session.query(
      `UPDATE staged s SET upgrade = true FROM data.record r
       WHERE r.id = ANY($1) AND (s.dataset, s.partition, s.key) = (r.dataset, r.partition, r.key)`,
      [rows.flatMap(({ id, held, version, staged }) => (saysTheSame(dataset, held, version, staged) ? id : []))],
    );
    after = last.id;
  }
}
