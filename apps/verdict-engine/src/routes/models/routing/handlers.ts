import { dayOf } from '@fairfeed/contracts';
import { priceFrontier, routeVerdict, routeVerdictPreview, routing, routingPreview } from '@fairfeed/contracts/models';
import { billable, billableIf, defineHandler } from '../../../answering';
import { loadFreshOperations, loadOperations } from '../../../knowledge/providers/load-operations';
import { Operations } from '../../../knowledge/providers/operations';
import { decideFrontier } from './frontier';
import { groundsOf, loadMarket } from '../../../knowledge/routing/load-market';
import { decideRoute } from './route-verdict';
import { rankByWeights } from './weighted-routing';

const TOP_MODEL = { top_n: 1, allow_preview: false };

export const routingHandler = defineHandler(routing, {
  load: async (_input, store, now) => loadMarket(store, await loadFreshOperations(store, now)),
  decide(input, market, now) {
    const ranking = rankByWeights(input, market, dayOf(now));
    const [best] = ranking.recommendations;
    return billableIf(!!best, ranking, groundsOf(best));
  },
});

export const routingPreviewHandler = defineHandler(routingPreview, {
  load: ({ task }, ...rest) => routingHandler.load({ task, ...TOP_MODEL }, ...rest),
  decide({ task }, market, now, range) {
    const { body, ...decision } = routingHandler.decide({ task, ...TOP_MODEL }, market, now, range);
    const model = body.recommendations[0]?.model;
    const recommendation = model ? { model: model.name, provider: model.provider } : null;
    return { ...decision, body: { task, computed_at: now.toISOString(), recommendation } };
  },
});

export const routeVerdictHandler = defineHandler(routeVerdict, {
  load: async (_input, store, now) => loadMarket(store, await loadOperations(store, now)),
  decide(input, market, now) {
    const route = decideRoute(input, market, dayOf(now));
    return billable(route, { ...groundsOf(route.verdict), ...market.operations.grounds });
  },
});

// The preview's contract drops the fields that are sold.
export const routeVerdictPreviewHandler = defineHandler(routeVerdictPreview, {
  load: routeVerdictHandler.load,
  decide: routeVerdictHandler.decide,
});

export const frontierHandler = defineHandler(priceFrontier, {
  load: (_input, store) => loadMarket(store, new Operations([])),
  decide: ({ task }, market, now) => billable(decideFrontier(task, market, dayOf(now)), groundsOf(undefined)),
});
