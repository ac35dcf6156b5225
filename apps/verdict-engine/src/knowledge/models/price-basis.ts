import { modelPrices } from '@fairfeed/contracts/models';
import type { Basis, Store } from '@fairfeed/datastore';

/** Whether a source's prices may stand in a paid list: the bundled table's may not, beside live sources. */
export function listableSources(store: Store): (source: string) => boolean {
  const { sources } = store.aside.about(modelPrices);
  const dated = sources.filter(({ success }) => success.asOf !== null).map(({ id }) => id);
  return (source) => dated.length === 0 || dated.includes(source);
}

/** For an answer that quotes the prices of these sources. */
export function pricedBy(sources: readonly string[]): Basis {
  return { dataset: modelPrices, sources };
}
