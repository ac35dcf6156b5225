import { groupBy, type ResponseOf } from '@fairfeed/contracts';
import { routerModels, routerSeries, type RouterModel } from '@fairfeed/contracts/registries';
import { defineHandler, topBy } from '../../answering';
import {
  keysThatChanged,
  loadDailyStates,
  pointOf,
  seriesDecision,
  turnover,
  windowTotals,
  type DayState,
} from '../../knowledge/series/daily-states';

/** Free models are counted apart, or the cheapest price would always be 0. */
function cheapestPaid(models: readonly RouterModel[], rate: 'input' | 'output'): number | null {
  const prices = models.flatMap((model) => model[rate] || []);
  return prices.length ? Math.min(...prices) : null;
}

const isRepriced = (was: RouterModel, is: RouterModel): boolean =>
  (['input', 'output'] as const).some((rate) => was[rate] !== null && is[rate] !== null && was[rate] !== is[rate]);

function routerPoint(day: DayState<RouterModel>): ResponseOf<typeof routerSeries>['points'][number] {
  const models = [...(day.held?.values() ?? [])];
  const namespaces = groupBy(models, ({ id }) => id.replace(/^~|\/.*/g, ''));
  return {
    ...pointOf(day),
    ...turnover(day),
    total_models: day.held && models.length,
    cheapest_input_usd_per_m: cheapestPaid(models, 'input'),
    cheapest_output_usd_per_m: cheapestPaid(models, 'output'),
    free_tier_count: day.held && models.filter(({ input, output }) => input === 0 && output === 0).length,
    namespace_count: day.held && namespaces.size,
    top_namespace: topBy([...namespaces], ([, { length }]) => length)[0]?.[0] ?? null,
    price_changes: keysThatChanged(day, isRepriced)?.length ?? null,
  };
}

export const routerSeriesHandler = defineHandler(routerSeries, {
  load: (_input, store, _now, range) => loadDailyStates(store, routerModels, range),
  decide(_input, days, _now, range) {
    const points = days.map(routerPoint);
    const [first, last] = [points.find(({ has_data }) => has_data), points.findLast(({ has_data }) => has_data)];
    const delta_in_window = {
      ...windowTotals(first?.total_models, last?.total_models),
      cheapest_input_start: first?.cheapest_input_usd_per_m ?? null,
      cheapest_input_end: last?.cheapest_input_usd_per_m ?? null,
      cheapest_output_start: first?.cheapest_output_usd_per_m ?? null,
      cheapest_output_end: last?.cheapest_output_usd_per_m ?? null,
    };
    return seriesDecision(range, { points, delta_in_window });
  },
});
