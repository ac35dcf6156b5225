import { providerStatus, uptimeBadge } from '@fairfeed/contracts/providers';
import { makeBadge } from 'badge-maker';
import { billable, bodies, defineHandler } from '../../answering';
import { loadStatusHistory } from '../../knowledge/providers/load-operations';
import { Operations } from '../../knowledge/providers/operations';
import { uptimeByDay } from './uptime-history';

const colourOf = (uptime: number): string =>
  uptime >= 99.9 ? 'brightgreen' : uptime >= 99 ? 'green' : uptime >= 95 ? 'yellow' : 'red';

export const uptimeBadgeHandler = defineHandler(uptimeBadge, {
  load: async (_input, store, now, range) => ({
    history: await loadStatusHistory(store, range, now),
    operations: new Operations(bodies(await store.all(providerStatus))),
  }),
  decide(input, { history, operations }, _now, range) {
    const { provider, name } = operations.require(input.provider.replace(/\.svg$/i, ''));
    const uptime = uptimeByDay(provider, range, history);
    return billable({ ...uptime, name }, { found: uptime.observed_minutes });
  },
  render({ name, uptime_pct, days_with_data }, { stale, empty }) {
    if (stale || empty || uptime_pct === null)
      return makeBadge({ label: `${name} uptime`, message: 'unknown', color: 'grey' });
    return makeBadge({
      label: `${name} uptime, ${days_with_data}d`,
      message: `${uptime_pct}%`,
      color: colourOf(uptime_pct),
    });
  },
});
