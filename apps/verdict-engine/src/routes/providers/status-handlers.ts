import { dayOf, timeBounds, type DayRange, type Findings } from '@fairfeed/contracts';
import {
  currentStatus,
  incidentTriage,
  latencyProbeDays,
  latencyProbes,
  probeSeries,
  providerIncidents,
  providerPage,
  providerStatus,
  STATUS_POLL_MINUTES,
  uptimeHistory,
  uptimeLeaderboard,
  weekLeaderboard,
} from '@fairfeed/contracts/providers';
import type { Store } from '@fairfeed/datastore';
import { rankUptime, type StatusHistory } from '@fairfeed/provider-status';
import { billable, billableIf, bodies, defineHandler } from '../../answering';
import { listableSources } from '../../knowledge/models/price-basis';
import { hostsView, scoresView } from '../../knowledge/models/views';
import { loadFreshOperations, loadOperations, loadStatusHistory } from '../../knowledge/providers/load-operations';
import { Operations } from '../../knowledge/providers/operations';
import { loadProviderBuzz } from '../../knowledge/stories/provider-buzz';
import { probesByDay } from './probe-series';
import { describeProvider } from './provider-page';
import { longestObserved } from './reliability';
import { loadReports, reportedMinutes } from './reported-uptime';
import { uptimeByDay } from './uptime-history';

/** Listed last, since clients take the first name that matches, and "Azure OpenAI" has "OpenAI" in it. */
const RESELLERS = ['azure', 'bedrock', 'github-copilot', 'google-vertex'];

const loadNow = (_input: unknown, store: Store, now: Date): Promise<Operations> => loadOperations(store, now);
const loadRange = (_input: unknown, store: Store, now: Date, range: DayRange): Promise<StatusHistory> =>
  loadStatusHistory(store, range, now);

function leaderboardOf(
  history: StatusHistory,
  now: Date,
  range: DayRange,
): Omit<Findings<typeof uptimeLeaderboard>, 'provider_reported'> {
  const entries = rankUptime(history);
  const providers = [...new Set(history.spans.map(({ provider }) => provider))];
  return {
    range,
    generated_at: now.toISOString(),
    entry_count: entries.length,
    poll_interval_minutes: STATUS_POLL_MINUTES,
    entries,
    unranked: providers.filter((provider) => !entries.some((entry) => entry.provider === provider)),
  };
}

export const currentStatusHandler = defineHandler(currentStatus, {
  load: loadNow,
  decide(_input, { statuses, checkedAt }) {
    const services = statuses
      .toSorted((a, b) => RESELLERS.indexOf(a.provider) - RESELLERS.indexOf(b.provider))
      .map((each) => ({ ...each, statusPageUrl: each.page_url, lastChecked: checkedAt }));
    return billable({ services });
  },
});

export const uptimeLeaderboardHandler = defineHandler(uptimeLeaderboard, {
  load: async (input, store, now, range) => ({
    history: await loadRange(input, store, now, range),
    reports: await loadReports(store, range),
  }),
  decide(_input, { history, reports }, now, range) {
    const body = { ...leaderboardOf(history, now, range), provider_reported: reports };
    return billable(body, { found: Math.max(longestObserved(body.entries), reportedMinutes(reports)) });
  },
});

export const weekLeaderboardHandler = defineHandler(weekLeaderboard, {
  load: loadRange,
  decide: (_input, history, now, range) =>
    billable({
      ...leaderboardOf(history, now, range),
      tier: 'free',
      premium: { endpoint: uptimeLeaderboard.path, max_days: 90 },
    }),
});

export const uptimeHistoryHandler = defineHandler(uptimeHistory, {
  load: async (input, store, now, range) => ({
    history: await loadRange(input, store, now, range),
    reports: await loadReports(store, range),
    operations: new Operations(bodies(await store.all(providerStatus))),
  }),
  decide(input, { operations, history, reports }, _now, range) {
    const uptime = uptimeByDay(operations.require(input.provider).provider, range, history);
    const own = reports.filter(({ provider }) => provider === uptime.provider);
    return billable(
      { ...uptime, provider_reported: own[0] ?? null },
      { found: Math.max(uptime.observed_minutes, reportedMinutes(own)) },
    );
  },
});

export const incidentTriageHandler = defineHandler(incidentTriage, {
  load: loadNow,
  decide({ impact = null, ongoing_only, limit, ...input }, operations) {
    const provider = input.provider ? operations.require(input.provider).provider : null;
    const matching = operations.incidents.filter(
      (incident) =>
        (!provider || incident.provider === provider) &&
        (!impact || incident.impact_classification === impact) &&
        (!ongoing_only || incident.ongoing),
    );
    const incidents = matching.slice(0, limit);
    return billableIf(
      incidents.length > 0,
      {
        filter: { provider, impact, ongoing_only },
        method: [...new Set(incidents.map(({ method }) => method))].join(', ') || 'rules',
        total: matching.length,
        count: incidents.length,
        incidents,
      },
      {
        restsOn: provider ? [{ dataset: providerIncidents, partitions: [provider] }] : [],
        whyEmpty:
          provider && operations.stateOf(provider) === 'unknown'
            ? 'No incident is known, but the status page of this provider could not be read.'
            : 'No incident passes these filters.',
      },
    );
  },
});

export const providerPageHandler = defineHandler(providerPage, {
  load: async (_input, store, now) => ({
    ...(await store.aside.view(scoresView)),
    hosts: await store.aside.view(hostsView),
    buzzOf: await loadProviderBuzz(store, now),
    isListable: listableSources(store),
    operations: await loadFreshOperations(store, now),
  }),
  decide({ name }, facts, now) {
    const page = describeProvider(name, facts, dayOf(now));
    return billableIf(page.models.length > 0 || page.status.state !== 'unknown', page);
  },
});

export const probeSeriesHandler = defineHandler(probeSeries, {
  async load({ provider }, store, _now, range) {
    const filter = { tags: [provider], sources: [`probe-${provider}`], ...timeBounds(range) };
    // In this order, so that a day that is rolled up meanwhile is read twice rather than missed.
    const single = bodies(await store.find(latencyProbes, filter));
    const rolledUp = bodies(await store.aside.find(latencyProbeDays, filter)).flatMap(({ probes }) => probes);
    return [...new Map([...rolledUp, ...single].map((probe) => [probe.at, probe])).values()];
  },
  decide({ provider }, probes, _now, range) {
    const series = probesByDay(provider, range, probes);
    const restsOn = [{ dataset: latencyProbes, sources: [`probe-${provider}`] }];
    return billable(series, { restsOn, found: series.points.filter(({ uptime_pct }) => uptime_pct !== null).length });
  },
});
