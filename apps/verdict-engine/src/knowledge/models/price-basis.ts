import { modelPrices, rateCards } from '@fairfeed/contracts/models';
import type { Basis, Store } from '@fairfeed/datastore';

/** Whether a source's prices may stand in a paid list: the bundled table's may not, beside live sources. */
export function listableSources(store: Store): (source: string) => boolean {
  const { sources } = store.aside.about(modelPrices);
  const undated = sources.filter(({ success }) => success.asOf === null).map(({ id }) => id);
  return (source) => undated.length === sources.length || !undated.includes(source);
}

/** For an answer that quotes the prices of these sources. */
export function pricedBy(sources: readonly string[]): Basis {
  return { dataset: modelPrices, sources };
}

/** For an answer that quotes the rate cards of these sources, or their list prices where they have no card. */
export function ratedBy(sources: readonly string[]): Basis[] {
  return [pricedBy(sources), { dataset: rateCards, sources }];
}
