import { daysAgo } from '@fairfeed/contracts';
import { latencyProbes, latestProbes, OPERATIONAL_MAX_AGE } from '@fairfeed/contracts/providers';
import { billableIf, bodies, defineHandler, groupBy } from '../../answering';
import { percentilesOf } from '../../knowledge/providers/latency';
import { uptimeOf } from './probe-series';

export const latestProbesHandler = defineHandler(latestProbes, {
  load: async (_input, store, now) => bodies(await store.find(latencyProbes, { from: daysAgo(now, 1) })),
  decide(_input, probes, now) {
    const providers = [...groupBy(probes, ({ provider }) => provider)].map(([provider, own]) => {
      const last = own.reduce((a, b) => (b.at > a.at ? b : a));
      return {
        provider,
        last,
        stale: now.getTime() - Date.parse(last.at) > OPERATIONAL_MAX_AGE * 1000 || undefined,
        count: own.length,
        uptime_pct: uptimeOf(own),
        ttfb_ms: percentilesOf(own, 'ttfb_ms'),
        total_ms: percentilesOf(own, 'total_ms'),
      };
    });
    const measured = providers.length > 0;
    return billableIf(measured, { measured, providers }, { whyEmpty: 'No provider was probed in the last 24 hours.' });
  },
});
