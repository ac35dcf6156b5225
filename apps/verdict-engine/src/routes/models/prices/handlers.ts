import { dayOf } from '@fairfeed/contracts';
import { costProjection, listModels, modelPrices, pricingSeries } from '@fairfeed/contracts/models';
import { ModelIndex, parseModelName } from '@fairfeed/model-identity';
import { billable, billableIf, bodies, defineHandler } from '../../../answering';
import { pricedBy } from '../../../knowledge/models/price-basis';
import { loadTimeline } from '../../../knowledge/models/timeline';
import { catalogView, hostsView, scoresView } from '../../../knowledge/models/views';
import { projectCosts } from './cost-projection';
import { listPricedModels } from './model-list';
import { priceSeries } from './price-series';

export const listModelsHandler = defineHandler(listModels, {
  load: async (_input, store) => ({
    ...(await store.aside.view(scoresView)),
    hosts: await store.aside.view(hostsView),
  }),
  decide: (input, facts, now) => billable(listPricedModels(input, facts, dayOf(now))),
});

export const costProjectionHandler = defineHandler(costProjection, {
  load: (_input, store) => store.aside.view(catalogView),
  decide(input, catalog, now) {
    const costs = projectCosts(input, catalog, dayOf(now));
    const sources = costs.projections.flatMap((row) => (row.matched ? row.pricing.sources : []));
    const grounds = { restsOn: [pricedBy(sources)], whyEmpty: 'The workload has no tokens.' };
    return billableIf(costs.workload.total_tokens_per_day > 0, costs, grounds);
  },
});

export const pricingSeriesHandler = defineHandler(pricingSeries, {
  async load(input, store, _now, range) {
    const catalog = await store.aside.view(catalogView);
    const spelling = catalog.unalias(input.model);
    const timeline = await loadTimeline(store, modelPrices, range, [parseModelName(spelling).lineage]);
    return { catalog, spelling, timeline };
  },
  decide(input, { catalog, spelling, timeline }, _now, range) {
    // A model that has left the lists still has its history.
    const model = catalog.find(spelling) ?? new ModelIndex(bodies(timeline.versions)).resolve(spelling);
    if (!model) throw catalog.notFound(input.model);
    const series = priceSeries({ id: model.id, provider: model.maker?.id ?? null }, range, timeline);
    return billable(series, { restsOn: [pricedBy(series.points.at(-1)?.sources ?? [])], found: series.points.length });
  },
});
