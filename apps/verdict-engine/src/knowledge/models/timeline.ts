import type { Dataset } from '@fairfeed/contracts';
import type { Row, Store } from '../../answering';

/** What a series is drawn from. */
export interface Timeline<Body> {
  versions: readonly Row<Body>[];
  /** The sources that were captured on each day. A day without one is missing, not unchanged. */
  sourcesByDay: ReadonlyMap<string, ReadonlySet<string>>;
}

export async function loadTimeline<Body>(
  store: Store,
  dataset: Dataset<Body>,
  days: { from: string; to: string },
  tags: readonly string[],
): Promise<Timeline<Body>> {
  const sourcesByDay = new Map<string, Set<string>>();
  for (const { id } of store.about(dataset).sources) {
    for (const day of (await store.capturedDays(dataset, days, [id])).keys()) {
      sourcesByDay.set(day, (sourcesByDay.get(day) ?? new Set<string>()).add(id));
    }
  }
  return { versions: await store.versions(dataset, days, { tags }), sourcesByDay };
}
