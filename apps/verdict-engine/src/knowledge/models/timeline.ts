import { groupBy, type Dataset } from '@fairfeed/contracts';
import type { Row, Store } from '@fairfeed/datastore';

/** What a series is drawn from. */
export interface Timeline<Body> {
  versions: readonly Row<Body>[];
  /** The days on which anything was read. Any other is missing, not unchanged. */
  days: ReadonlySet<string>;
  /** Whether a version's own partition was read on a day. */
  wasRead(day: string, body: Body): boolean;
}

export async function loadTimeline<Body>(
  store: Store,
  dataset: Dataset<Body>,
  days: { from: string; to: string },
  tags: readonly string[],
): Promise<Timeline<Body>> {
  const versions = await store.versions(dataset, days, { tags });
  const partOf = ({ source, partition }: Row<Body>): string => `${source} ${partition}`;
  const readOn = new Map<Body, ReadonlyMap<string, Date>>();
  for (const rows of groupBy(versions, partOf).values()) {
    const { source, partition } = rows[0] as Row<Body>;
    const read = await store.capturedDays(dataset, days, { sources: [source], partitions: [partition] });
    for (const { body } of rows) readOn.set(body, read);
  }
  return {
    versions,
    days: new Set([...new Set(readOn.values())].flatMap((read) => [...read.keys()])),
    wasRead: (day, body) => readOn.get(body)?.has(day) ?? false,
  };
}
