import type { Attribution } from '@fairfeed/contracts';
import { benchmarkScores, modelDeprecations, modelPrices, modelUsage, type Pricing } from '@fairfeed/contracts/models';
import { providerStatus } from '@fairfeed/contracts/providers';
import { bodies, type Grounds, type Store } from '../../answering';
import type { Operations } from '../providers/operations';
import { attributionOf, listableSources, RETIREMENTS_SOURCE, SCORES_SOURCE } from '../models/grounds';
import { scoresView } from '../models/views';
import type { Market } from './candidates';

export interface MarketFacts extends Market {
  attribution: Attribution;
}

export async function loadMarket(store: Store, operations: Operations): Promise<MarketFacts> {
  const operational = operations.statuses.length > 0 ? [providerStatus] : [];
  return {
    ...(await store.aside.view(scoresView)),
    operations,
    isListable: listableSources(store),
    usage: bodies(await store.aside.all(modelUsage)),
    attribution: attributionOf(store, modelPrices, benchmarkScores, modelDeprecations, ...operational),
  };
}

/** A recommendation rests on the scores, the retirements, and the price of the model that it names. */
export function groundsOf(pick: { pricing: Pricing } | undefined): Grounds {
  return { sources: [SCORES_SOURCE, RETIREMENTS_SOURCE, ...(pick?.pricing.sources ?? [])] };
}
