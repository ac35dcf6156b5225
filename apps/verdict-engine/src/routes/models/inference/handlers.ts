import { dayOf } from '@fairfeed/contracts';
import {
  cheapestHost,
  hostThroughput,
  inferenceArbitrage,
  inferenceCostVerdict,
  inferenceProviders,
  type InferenceOffer,
} from '@fairfeed/contracts/models';
import type { Store } from '@fairfeed/datastore';
import { billable, billableIf, bodies, defineHandler } from '../../../answering';
import { listableSources, pricedBy } from '../../../knowledge/models/price-basis';
import { catalogView, hostsView } from '../../../knowledge/models/views';
import { findArbitrage } from './arbitrage';
import { decideInferenceCost } from './cost-verdict';
import { hostsIn, Matrix, sortOffers } from './matrix';

interface MatrixFacts {
  matrix: Matrix;

  isListable(source: string): boolean;
}

async function load(_input: unknown, store: Store, now: Date): Promise<MatrixFacts> {
  const then = store.aside;
  const [catalog, hosts, speeds] = await Promise.all([
    then.view(catalogView),
    then.view(hostsView),
    then.all(hostThroughput),
  ]);
  return {
    matrix: new Matrix({ catalog, hosts, speeds: bodies(speeds) }, dayOf(now)),

    isListable: listableSources(store),
  };
}

export const inferenceProvidersHandler = defineHandler(inferenceProviders, {
  load,
  decide(input, { matrix }) {
    const rows = matrix.openRows(input);
    return billableIf(rows.length > 0, {
      tracked_providers: hostsIn(rows),
      count: rows.length,
      models: rows.map((row) => ({ ...row, license: null, openWeights: true as const })),
    });
  },
});

export const cheapestHostHandler = defineHandler(cheapestHost, {
  load,
  decide(input, { matrix }) {
    const row = matrix.require(input.model, input, 'model_not_found');
    const top3 = sortOffers(row.offers, input.sort).slice(0, 3);
    const body = { ...row, sortBy: input.sort, cheapest: top3[0] as InferenceOffer, top3 };
    return billable(body, { restsOn: [pricedBy(top3.map(({ source }) => source))] });
  },
});

export const inferenceCostHandler = defineHandler(inferenceCostVerdict, {
  load,
  decide(input, { matrix }) {
    const verdict = decideInferenceCost(input, matrix);
    const sources = [verdict.cheapest, verdict.current].flatMap((cost) => cost?.source ?? []);
    return billable(verdict, { restsOn: [pricedBy(sources)] });
  },
});

export const arbitrageHandler = defineHandler(inferenceArbitrage, {
  load,
  decide(input, { matrix, isListable }) {
    const rows = matrix.openRows({ all: true, resellers: false, family: input.family });
    const arbitrage = findArbitrage(
      input,
      rows.filter(({ offers }) => offers.every(({ source }) => isListable(source))),
    );
    return billableIf(arbitrage.models.length > 0, arbitrage);
  },
});
