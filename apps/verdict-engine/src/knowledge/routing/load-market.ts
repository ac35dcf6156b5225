import { modelDeprecations, modelUsage, type Pricing } from '@fairfeed/contracts/models';
import type { Store } from '@fairfeed/datastore';
import { bodies, type Grounds } from '../../answering';
import { listableSources, pricedBy } from '../models/price-basis';
import { scoresView } from '../models/views';
import type { Operations } from '../providers/operations';
import { ON_THE_INDEX } from '../scores/capability';
import type { Market } from './candidates';

export async function loadMarket(store: Store, operations: Operations): Promise<Market> {
  return {
    ...(await store.aside.view(scoresView)),
    operations,
    isListable: listableSources(store),
    usage: bodies(await store.aside.all(modelUsage)),
  };
}

/** A recommendation rests on the scores, the retirements, and the price of the model that it names. */
export function groundsOf(pick: { pricing: Pricing } | undefined): Grounds {
  const retirements = { dataset: modelDeprecations, sources: ['deprecations-info'], othersAside: true };
  return { restsOn: [ON_THE_INDEX, retirements, pricedBy(pick?.pricing.sources ?? [])] };
}
