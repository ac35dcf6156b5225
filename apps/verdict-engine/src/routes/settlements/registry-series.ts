import type { ResponseOf } from '@fairfeed/contracts';
import { publishers, publisherSeries, type Publisher } from '@fairfeed/contracts/settlements';
import { defineHandler, sumOf, unique } from '../../answering';
import {
  keysThatChanged,
  loadDailyStates,
  pointOf,
  sampleOf,
  seriesDecision,
  turnover,
  windowTotals,
  type DayState,
} from '../../knowledge/series/daily-states';

/** A manifest that is read for the first time changes no wallet. */
const changedWallets = (was: Publisher, is: Publisher): boolean =>
  was.paid_endpoints !== null && was.wallets.join() !== is.wallets.join();

function registryPoint(day: DayState<Publisher>): ResponseOf<typeof publisherSeries>['points'][number] {
  const all = [...(day.held?.values() ?? [])];
  const answering = all.filter(({ status }) => status === 'ok');
  const networks = unique(answering.flatMap((publisher) => publisher.networks)).sort();
  const moved = keysThatChanged(day, changedWallets);
  return {
    ...pointOf(day),
    ...turnover(day),
    total: day.held && all.length,
    ok_count: day.held && answering.length,
    error_count: day.held && all.length - answering.length,
    federation_count: null,
    network_count: day.held && networks.length,
    networks,
    paid_endpoints_total: day.held && sumOf(answering, ({ paid_endpoints }) => paid_endpoints ?? 0),
    free_endpoints_total: day.held && sumOf(answering, ({ free_endpoints }) => free_endpoints ?? 0),
    agent_fair_trade_count: day.held && answering.filter(({ agent_fair_trade }) => agent_fair_trade).length,
    status_flips: keysThatChanged(day, (was, is) => was.status !== is.status)?.length ?? null,
    wallet_changes: moved?.length ?? null,
    wallet_change_sample: sampleOf(moved ?? []),
  };
}

export const publisherSeriesHandler = defineHandler(publisherSeries, {
  load: (_input, store, _now, range) => loadDailyStates(store, publishers, range),
  decide(_input, days, _now, range) {
    const points = days.map(registryPoint);
    const [first, last] = [points.find(({ has_data }) => has_data), points.findLast(({ has_data }) => has_data)];
    const delta_in_window = {
      ...windowTotals(first?.total, last?.total),
      start_ok: first?.ok_count ?? null,
      end_ok: last?.ok_count ?? null,
    };
    return seriesDecision(range, { points, delta_in_window });
  },
});
