import { ApiError, type Attribution, type Dataset, dayOf } from '@fairfeed/contracts';
import { modelPrices } from '@fairfeed/contracts/models';
import { BUNDLED_SOURCE } from '@fairfeed/model-identity';
import type { Grounds, Store } from '../../answering';
import { mergeAttributions } from '@fairfeed/datastore';

/** The sources of scores and retirements that a verdict needs fresh. The others only add old or duplicate rows. */
export const SCORES_SOURCE = 'epoch-benchmarks';
export const RETIREMENTS_SOURCE = 'deprecations-info';

/** One block for the loaded sources of several datasets. */
export function attributionOf(store: Store, ...datasets: Dataset[]): Attribution {
  const sources = datasets.flatMap((dataset) => store.aside.about(dataset).sources);
  return mergeAttributions(sources.map(({ attribution }) => attribution));
}

/** Whether a source's prices may stand in a paid list: the bundled table's may not, beside live sources. */
export function listableSources(store: Store): (source: string) => boolean {
  const { sources } = store.aside.about(modelPrices);
  const dated = sources.filter(({ success }) => success.asOf !== null).map(({ id }) => id);
  return (source) => dated.length === 0 || dated.includes(source);
}

/** The store as of the day that a request asks about. Refuses, free, a day before the first prices. */
export async function storeAsOf(store: Store, day: string | undefined): Promise<Store> {
  const then = store.aside.at(day);
  if (day && (await then.find(modelPrices, { limit: 1 })).length === 0) {
    throw new ApiError('insufficient_data', `No prices had been captured by ${day}. Give a later as_of.`);
  }
  return then;
}

/** The day that a request asks about. */
export function dayAsked({ as_of }: { as_of?: string }, now: Date): string {
  return as_of && as_of < dayOf(now) ? as_of : dayOf(now);
}

/** For an answer about one day that quotes these price sources. The bundled table's age is unknown on any day. */
export function pricedBy(sources: readonly string[], day: string, now: Date): Grounds {
  return { sources, settled: day < dayOf(now) && !sources.includes(BUNDLED_SOURCE) };
}
