import {
  type Attribution,
  dayOf,
  type DayRange,
  endOfDay,
  resolveRange,
  type ResponseOf,
  startOfDay,
} from '@fairfeed/contracts';
import { benchmarkScores, modelPrices } from '@fairfeed/contracts/models';
import {
  currentStatus,
  incidentTriage,
  latencyProbes,
  probeSeries,
  providerPage,
  providerStatus,
  STATUS_POLL_MINUTES,
  uptimeHistory,
  uptimeLeaderboard,
  weekLeaderboard,
} from '@fairfeed/contracts/providers';
import { rankUptime, type StatusHistory } from '@fairfeed/provider-status';
import { billable, billableIf, bodies, defineHandler, type Store } from '../../answering';
import { attributionOf, listableSources } from '../../knowledge/models/grounds';
import { hostsView, scoresView } from '../../knowledge/models/views';
import { loadProviderBuzz } from '../../knowledge/stories/provider-buzz';
import { loadFreshOperations, loadOperations, loadStatusHistory } from '../../knowledge/providers/load-operations';
import { Operations } from '../../knowledge/providers/operations';
import { probesByDay } from './probe-series';
import { describeProvider } from './provider-page';
import { billableIfObserved } from './thin-history';
import { uptimeByDay } from './uptime-history';

const LONGEST_RANGE = { maxDays: 90 };

async function loadNow(
  _input: unknown,
  store: Store,
  now: Date,
): Promise<{ operations: Operations; attribution: Attribution }> {
  return { operations: await loadOperations(store, now), attribution: attributionOf(store, providerStatus) };
}

interface RangeFacts {
  range: DayRange;
  history: StatusHistory;
  attribution: Attribution;
}

async function loadRange(range: DayRange, store: Store, now: Date): Promise<RangeFacts> {
  return {
    range,
    history: await loadStatusHistory(store, range, now),
    attribution: attributionOf(store, providerStatus),
  };
}

function leaderboardOf({ range, history, attribution }: RangeFacts, now: Date): ResponseOf<typeof uptimeLeaderboard> {
  const entries = rankUptime(history);
  const providers = [...new Set(history.spans.map(({ provider }) => provider))];
  return {
    range,
    generated_at: now.toISOString(),
    entry_count: entries.length,
    poll_interval_minutes: STATUS_POLL_MINUTES,
    entries,
    unranked: providers.filter((provider) => !entries.some((entry) => entry.provider === provider)),
    attribution,
  };
}

export const currentStatusHandler = defineHandler(currentStatus, {
  load: loadNow,
  decide(_input, { operations: { statuses, checkedAt }, attribution }) {
    const services = statuses.map((each) => ({ ...each, statusPageUrl: each.page_url, lastChecked: checkedAt }));
    return billable({ source: attribution.source, checked: checkedAt, services, attribution });
  },
});

export const uptimeLeaderboardHandler = defineHandler(uptimeLeaderboard, {
  load: (input, store, now) => loadRange(resolveRange(input, now, LONGEST_RANGE), store, now),
  decide(_input, facts, now) {
    const body = leaderboardOf(facts, now);
    return billableIfObserved(body.entries, body, { settled: facts.range.to < dayOf(now) });
  },
});

export const weekLeaderboardHandler = defineHandler(weekLeaderboard, {
  load: ({ days }, store, now) => loadRange(resolveRange({}, now, { maxDays: days }), store, now),
  decide: (_input, facts, now) =>
    billable({
      ...leaderboardOf(facts, now),
      tier: 'free',
      premium: { endpoint: uptimeLeaderboard.path, max_days: LONGEST_RANGE.maxDays },
    }),
});

export const uptimeHistoryHandler = defineHandler(uptimeHistory, {
  load: async (input, store, now) => ({
    ...(await loadRange(resolveRange(input, now, LONGEST_RANGE), store, now)),
    operations: new Operations(bodies(await store.all(providerStatus))),
  }),
  decide(input, { operations, range, history, attribution }, now) {
    const uptime = uptimeByDay(operations.require(input.provider).provider, range, history);
    return billableIfObserved([uptime], { ...uptime, attribution }, { settled: range.to < dayOf(now) });
  },
});

export const incidentTriageHandler = defineHandler(incidentTriage, {
  load: loadNow,
  decide({ impact = null, ongoing_only, limit, ...input }, { operations, attribution }) {
    const provider = input.provider ? operations.require(input.provider).provider : null;
    const matching = operations.incidents.filter(
      (incident) =>
        (!provider || incident.provider === provider) &&
        (!impact || incident.impact_classification === impact) &&
        (!ongoing_only || incident.ongoing),
    );
    const incidents = matching.slice(0, limit);
    return billableIf(incidents.length > 0, {
      capturedAt: operations.checkedAt,
      filter: { provider, impact, ongoing_only },
      method: [...new Set(incidents.map(({ method }) => method))].join(', ') || 'rules',
      total: matching.length,
      count: incidents.length,
      incidents,
      attribution,
    });
  },
});

export const providerPageHandler = defineHandler(providerPage, {
  load: async (_input, store, now) => ({
    ...(await store.aside.view(scoresView)),
    hosts: await store.aside.view(hostsView),
    buzzOf: await loadProviderBuzz(store, now),
    isListable: listableSources(store),
    operations: await loadFreshOperations(store, now),
    attribution: attributionOf(store, modelPrices, benchmarkScores, providerStatus),
  }),
  decide({ name }, facts, now) {
    const page = describeProvider(name, facts, dayOf(now));
    return billableIf(page.models.length > 0 || page.status.state !== 'unknown', {
      ...page,
      attribution: facts.attribution,
    });
  },
});

export const probeSeriesHandler = defineHandler(probeSeries, {
  async load(input, store, now) {
    const range = resolveRange(input, now, LONGEST_RANGE);
    const filter = { tags: [input.provider], from: startOfDay(range.from), to: endOfDay(range.to) };
    return { range, probes: bodies(await store.find(latencyProbes, filter)) };
  },
  decide({ provider }, { range, probes }, now) {
    const series = probesByDay(provider, range, probes);
    const grounds = {
      sources: [`probe-${provider}`],
      settled: range.to < dayOf(now),
      whyEmpty: 'No probe measured this provider in this range.',
    };
    return billableIf(series.summary.overall_uptime_pct !== null, series, grounds);
  },
});
