import { dayOf, resolveRange } from '@fairfeed/contracts';
import { benchmarkScores, costProjection, listModels, modelPrices, pricingSeries } from '@fairfeed/contracts/models';
import { ModelIndex, parseModelName } from '@fairfeed/model-identity';
import { billable, billableIf, bodies, defineHandler } from '../../../answering';
import { attributionOf, dayAsked, pricedBy, storeAsOf } from '../../../knowledge/models/grounds';
import { loadTimeline } from '../../../knowledge/models/timeline';
import { catalogView, hostsView, scoresView } from '../../../knowledge/models/views';
import { projectCosts } from './cost-projection';
import { listPricedModels } from './model-list';
import { priceSeries } from './price-series';

export const listModelsHandler = defineHandler(listModels, {
  load: async (_input, store) => ({
    ...(await store.aside.view(scoresView)),
    hosts: await store.aside.view(hostsView),
    about: store.about(modelPrices),
    attribution: attributionOf(store, modelPrices, benchmarkScores),
  }),
  decide: (input, { about, attribution, ...facts }, now) =>
    billable({
      ...listPricedModels(input, facts, dayOf(now)),
      source: about.attribution.source,
      lastUpdated: about.capturedAt,
      attribution,
    }),
});

export const costProjectionHandler = defineHandler(costProjection, {
  load: async ({ as_of }, store) => ({
    catalog: await (await storeAsOf(store, as_of)).view(catalogView),
    attribution: attributionOf(store, modelPrices),
  }),
  decide(input, { catalog, attribution }, now) {
    const day = dayAsked(input, now);
    const costs = projectCosts(input, catalog, day);
    const sources = costs.projections.flatMap((row) => (row.matched ? row.pricing.sources : []));
    const grounds = { ...pricedBy(sources, day, now), whyEmpty: 'The workload has no tokens.' };
    return billableIf(costs.workload.total_tokens_per_day > 0, { ...costs, attribution }, grounds);
  },
});

export const pricingSeriesHandler = defineHandler(pricingSeries, {
  async load(input, store, now) {
    const range = resolveRange(input, now, { maxDays: 90 });
    const catalog = await store.aside.view(catalogView);
    const spelling = catalog.unalias(input.model);
    const timeline = await loadTimeline(store, modelPrices, range, [parseModelName(spelling).lineage]);
    return { range, catalog, spelling, timeline, attribution: attributionOf(store, modelPrices) };
  },
  decide(input, { range, catalog, spelling, timeline, attribution }, now) {
    // A model that has left the lists still has its history.
    const model = catalog.find(spelling) ?? new ModelIndex(bodies(timeline.versions)).resolve(spelling);
    if (!model) throw catalog.notFound(input.model);
    const series = priceSeries({ id: model.id, provider: model.maker?.id ?? null }, range, timeline);
    const grounds = pricedBy(series.points.at(-1)?.sources ?? [], range.to, now);
    return billableIf(
      series.points.length > 0,
      { ...series, attribution },
      { ...grounds, whyEmpty: 'No price of this model was captured in this range.' },
    );
  },
});
