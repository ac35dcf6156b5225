import type { Dataset } from '@fairfeed/contracts';
import { Store, type Row } from '@fairfeed/datastore';

export function bodies<Body>(rows: readonly Row<Body>[]): Body[] {
  return rows.map(({ body }) => body);
}

/** Of a record's versions, those that held at a moment. */
export function validAt<Body>(versions: readonly Row<Body>[], time: Date): Row<Body>[] {
  return versions.filter(({ validFrom, validTo }) => validFrom <= time && (validTo === null || validTo > time));
}

/** A handler's `load` for one small dataset, newest first. */
export function loadNewestFirst<Body>(dataset: Dataset<Body>, dateOf: (record: Body) => string) {
  return async (_input: unknown, store: Store): Promise<Body[]> =>
    bodies(await store.all(dataset)).sort((a, b) => dateOf(b).localeCompare(dateOf(a)));
}
