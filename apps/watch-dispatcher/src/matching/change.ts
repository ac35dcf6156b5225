import type { Dataset } from '@fairfeed/contracts';
import type { WatchMatch, WatchSpec } from '@fairfeed/contracts/watches';
import type { Queryable } from '@fairfeed/database';
import type { CommittedCapture } from '@fairfeed/datastore';

/** What watches are indexed by: their type, and a model's lineage or a provider. */
export function subjectOf(type: WatchSpec['type'], key: string): string {
  return `${type} ${key}`;
}

/** Something that a capture did to one subject. `match` is put to each active watch on that subject. */
export interface Change {
  subject: string;
  match(spec: WatchSpec, target: string): WatchMatch | null;
}

/** Finds the changes that matter to one type of watch in a capture of one dataset. */
export interface Detector {
  dataset: Dataset;
  detect(db: Queryable, capture: CommittedCapture): Promise<Change[]>;
}
