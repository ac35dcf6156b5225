import { modelDeprecations } from '@fairfeed/contracts/models';
import type { Store } from '@fairfeed/datastore';
import { parseModelName } from '@fairfeed/model-identity';
import type { ModelFate } from './model-fate';

/** Each host and lineage of which a source has a row that could not be read, and that may be a retirement notice. */
export type Doubts = ReadonlySet<string>;

export async function loadDoubts(store: Store): Promise<Doubts> {
  return new Set((await store.unreadable(modelDeprecations)).flatMap(({ subjects }) => subjects));
}

/** Why a fate is not known after all, or null. One that is shut down already can be no worse. */
export function doubtAbout(fate: ModelFate | null, doubts: Doubts = new Set()): string | null {
  if (!fate || (fate.daysLeft ?? 1) <= 0 || !doubts.has(`${fate.host} ${parseModelName(fate.id).lineage}`)) return null;
  return `A source has a row on ${fate.id} at ${fate.host} that could not be read, and that may retire it.`;
}
