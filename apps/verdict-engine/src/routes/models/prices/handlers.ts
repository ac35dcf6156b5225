import { dayOf } from '@fairfeed/contracts';
import { costProjection, listModels, modelPrices, pricingSeries, rateCards } from '@fairfeed/contracts/models';
import {
  asRateListing,
  DeploymentBook,
  deploymentNotFound,
  isBareName,
  isEmbedding,
  ModelIndex,
  parseModelName,
  refOf,
  withListPrices,
} from '@fairfeed/model-identity';
import { billable, billableIf, bodies, defineHandler } from '../../../answering';
import { ratedBy } from '../../../knowledge/models/price-basis';
import { loadTimeline } from '../../../knowledge/models/timeline';
import { catalogView, hostsView, scoresView } from '../../../knowledge/models/views';
import { projectCosts } from './cost-projection';
import { listPricedModels } from './model-list';
import { deploymentPriceOn, modelPriceOn, priceSeries } from './price-series';

export const listModelsHandler = defineHandler(listModels, {
  load: async (_input, store) => ({
    ...(await store.aside.view(scoresView)),
    hosts: await store.aside.view(hostsView),
  }),
  decide: (input, facts, now) => billable(listPricedModels(input, facts, dayOf(now))),
});

export const costProjectionHandler = defineHandler(costProjection, {
  load(_input, store) {
    // The age of the rate cards counts, but a database that has none yet still answers from list prices.
    store.about(rateCards);
    return store.aside.view(catalogView);
  },
  decide(input, catalog, now) {
    const costs = projectCosts(input, catalog, dayOf(now));
    const sources = costs.projections.flatMap((row) => (row.matched ? row.rate_sources : []));
    const grounds = { restsOn: ratedBy(sources), whyEmpty: 'The workload has no tokens.' };
    return billableIf(costs.workload.total_tokens_per_day > 0, costs, grounds);
  },
});

export const pricingSeriesHandler = defineHandler(pricingSeries, {
  async load(input, store, _now, range) {
    const catalog = await store.aside.view(catalogView);
    const asked = catalog.read(input.model);
    const tags = [parseModelName(asked.model).lineage];
    const prices = await loadTimeline(store, modelPrices, range, tags);
    // What has left the lists still has its history.
    const own = catalog.deployments.find(asked);
    const model =
      isBareName(asked) && !isEmbedding(own)
        ? (catalog.find(asked.model) ?? new ModelIndex(bodies(prices.versions)).resolve(asked.model))
        : null;
    if (model) {
      const deployment = own && own.host === model.maker?.host ? refOf(own) : null;
      return { model, deployment, priceOn: modelPriceOn(model.id, prices) };
    }
    const cards = await loadTimeline(store, rateCards, range, tags);
    const past = withListPrices(bodies(cards.versions), bodies(prices.versions).map(asRateListing));
    const found = own ?? new DeploymentBook(past).find(asked);
    if (!found) throw deploymentNotFound(asked, catalog.deployments);
    const id = { ...asked, host: found.host, region: found.region };
    return { model: found.model, deployment: refOf(found), priceOn: deploymentPriceOn(id, cards, prices) };
  },
  decide(_input, { model, deployment, priceOn }, _now, range) {
    const series = priceSeries({ id: model.id, provider: model.maker?.id ?? null, deployment }, range, priceOn);
    return billable(series, { restsOn: ratedBy(series.points.at(-1)?.sources ?? []), found: series.points.length });
  },
});
