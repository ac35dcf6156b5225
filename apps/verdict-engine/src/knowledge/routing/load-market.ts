import { getOrMake } from '@fairfeed/contracts';
import { modelDeprecations, modelUsage, type Pricing } from '@fairfeed/contracts/models';
import type { Store } from '@fairfeed/datastore';
import { bodies, type Basis, type Grounds } from '../../answering';
import { shelfView } from '../choosing/views';
import { loadDoubts } from '../models/doubts';
import { listableSources, pricedBy } from '../models/price-basis';
import type { Operations } from '../providers/operations';
import { ON_THE_INDEX } from '../scores/capability';
import type { Market } from './candidates';

const markets = new WeakMap<object, WeakMap<Operations, Market>>();

export async function loadMarket(store: Store, operations: Operations): Promise<Market> {
  const market = await store.aside.kept('market', async (own) => ({
    ...(await own.view(shelfView)),
    doubts: await loadDoubts(own),
    isListable: listableSources(own),
    usage: bodies(await own.all(modelUsage)),
  }));
  // The same data gives the same object, so that what is worked out from a market can be kept with it.
  const byOperations = getOrMake(markets, market, () => new WeakMap<Operations, Market>());
  return getOrMake(byOperations, operations, (): Market => ({ ...market, operations }));
}

export const SCORES_AND_RETIREMENTS: readonly Basis[] = [
  ON_THE_INDEX,
  { dataset: modelDeprecations, sources: ['deprecations-info'], othersAside: true },
];

/** A recommendation rests on the scores, the retirements, and the price of the model that it names. */
export function groundsOf(pick: { pricing: Pricing } | undefined): Grounds {
  return { restsOn: [...SCORES_AND_RETIREMENTS, pricedBy(pick?.pricing.sources ?? [])] };
}
