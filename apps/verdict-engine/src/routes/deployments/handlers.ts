import { dayOf } from '@fairfeed/contracts';
import { costMap, listDeployments, resolveDeployment, usageCost } from '@fairfeed/contracts/deployments';
import { modelPrices, RATE_SOURCES, toolCharges } from '@fairfeed/contracts/models';
import { billable, billableIf, bodies, defineHandler } from '../../answering';
import { listableSources, ratedBy } from '../../knowledge/models/price-basis';
import { catalogView } from '../../knowledge/models/views';
import { buildCostMap } from './cost-map/cost-map';
import { describeDeployments, resolveSpelling } from './details';
import { loadRateVersions } from './usage/load-rates';
import { priceFile, type PricingFacts } from './usage/price-file';

export const resolveDeploymentHandler = defineHandler(resolveDeployment, {
  load: (_input, store) => store.aside.view(catalogView),
  decide: (input, catalog) => billable(resolveSpelling(input, catalog)),
});

export const listDeploymentsHandler = defineHandler(listDeployments, {
  async load(_input, store) {
    store.require([modelPrices]);
    return { catalog: await store.aside.view(catalogView), isListable: listableSources(store) };
  },
  decide(input, { catalog, isListable }, now) {
    const body = describeDeployments(input, catalog, isListable, dayOf(now));
    const restsOn = ratedBy(body.deployments.flatMap(({ sources }) => sources));
    return billableIf(body.count > 0, body, {
      restsOn,
      whyEmpty: 'Only resellers, or a table of unknown age, list this model.',
    });
  },
});

export const costMapHandler = defineHandler(costMap, {
  load: async (_input, store, now) => buildCostMap(await store.aside.view(catalogView), dayOf(now)),
  decide: (_input, map) =>
    billableIf(map.count > 0, map, {
      restsOn: ratedBy(RATE_SOURCES),
      whyEmpty: "LiteLLM's own map has not been read.",
    }),
});

export const usageCostHandler = defineHandler(usageCost, {
  // The pricing is done here, in slices, since a large file would otherwise stall every other call.
  async load(input, store, now) {
    const facts: PricingFacts = {
      catalog: await store.aside.view(catalogView),
      charges: bodies(await store.aside.all(toolCharges)),
      versionsOf: (lineages) => loadRateVersions(store, lineages, now),
    };
    const bill = await priceFile(input, facts, now);
    return { body: await bill.close(facts.catalog, dayOf(now)), sources: [...bill.sources] };
  },
  decide: (_input, { body, sources }) =>
    billableIf(body.counts.priced > 0, body, {
      restsOn: ratedBy(sources),
      whyEmpty: 'No line could be priced. `unpriced` says why.',
    }),
});
