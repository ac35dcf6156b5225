import type { Attribution, Dataset } from '@fairfeed/contracts';
import { bodies, type Store } from '../../answering';

export interface Provenance {
  captured_at: string | null;
  capturedAt: string | null;
  source: string;
  license: string;
  attribution: Attribution;
}

export function provenanceOf(store: Store, dataset: Dataset): Provenance {
  const { capturedAt, attribution } = store.about(dataset);
  return { captured_at: capturedAt, capturedAt, source: attribution.source, license: attribution.license, attribution };
}

/** A handler's `load` for one small dataset, newest first. */
export function loadNewestFirst<Body>(dataset: Dataset<Body>, dateOf: (record: Body) => string) {
  return async (_input: unknown, store: Store): Promise<{ records: Body[]; provenance: Provenance }> => ({
    records: bodies(await store.all(dataset)).sort((a, b) => dateOf(b).localeCompare(dateOf(a))),
    provenance: provenanceOf(store, dataset),
  });
}
