import type { Attribution } from '@fairfeed/contracts';
import {
  cheapestHost,
  hostThroughput,
  inferenceArbitrage,
  inferenceCostVerdict,
  type InferenceOffer,
  inferenceProviders,
  modelPrices,
} from '@fairfeed/contracts/models';
import { type About, billable, billableIf, bodies, defineHandler, type Store } from '../../../answering';
import { attributionOf, dayAsked, listableSources, pricedBy, storeAsOf } from '../../../knowledge/models/grounds';
import { catalogView, hostsView } from '../../../knowledge/models/views';
import { findArbitrage } from './arbitrage';
import { decideInferenceCost } from './cost-verdict';
import { hostsIn, Matrix, sortOffers } from './matrix';

interface MatrixFacts {
  matrix: Matrix;
  prices: About;
  isListable(source: string): boolean;
  attribution: Attribution;
}

async function load(input: object & { as_of?: string }, store: Store, now: Date): Promise<MatrixFacts> {
  const then = await storeAsOf(store, input.as_of);
  const [catalog, hosts, speeds] = await Promise.all([
    then.view(catalogView),
    then.view(hostsView),
    then.all(hostThroughput),
  ]);
  return {
    matrix: new Matrix({ catalog, hosts, speeds: bodies(speeds) }, dayAsked(input, now)),
    prices: store.about(modelPrices),
    isListable: listableSources(store),
    attribution: attributionOf(store, modelPrices, hostThroughput),
  };
}

export const inferenceProvidersHandler = defineHandler(inferenceProviders, {
  load,
  decide(input, { matrix, prices, attribution }) {
    const rows = matrix.openRows(input);
    return billableIf(rows.length > 0, {
      source: prices.attribution.source,
      lastUpdated: prices.capturedAt,
      tracked_providers: hostsIn(rows),
      count: rows.length,
      models: rows.map((row) => ({ ...row, license: null, openWeights: true as const })),
      attribution,
    });
  },
});

export const cheapestHostHandler = defineHandler(cheapestHost, {
  load,
  decide(input, { matrix, attribution }) {
    const row = matrix.require(input.model, input, 'model_not_found');
    const top3 = sortOffers(row.offers, input.sort).slice(0, 3);
    const body = { ...row, sortBy: input.sort, cheapest: top3[0] as InferenceOffer, top3, attribution };
    return billable(body, { sources: top3.map(({ source }) => source) });
  },
});

export const inferenceCostHandler = defineHandler(inferenceCostVerdict, {
  load,
  decide(input, { matrix, attribution }, now) {
    const verdict = decideInferenceCost(input, matrix);
    const sources = [verdict.cheapest, verdict.current].flatMap((cost) => cost?.source ?? []);
    return billable({ ...verdict, attribution }, pricedBy(sources, dayAsked(input, now), now));
  },
});

export const arbitrageHandler = defineHandler(inferenceArbitrage, {
  load,
  decide(input, { matrix, prices: { capturedAt }, isListable, attribution }) {
    const rows = matrix.openRows({ all: true, resellers: false, family: input.family });
    const arbitrage = findArbitrage(
      input,
      rows.filter(({ offers }) => offers.every(({ source }) => isListable(source))),
    );
    return billableIf(arbitrage.models.length > 0, {
      ...arbitrage,
      capturedAt,
      matrix_last_updated: capturedAt,
      attribution,
    });
  },
});
