import { z } from 'zod';
import { MAX_AGE } from '../core/dataset';
import { DayRange, rangeParameters } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, flag, limit, text } from '../core/input';
import { filled } from '../core/provenance';
import { boundedWindow, daysBack } from '../core/window';
import { modelPrices } from '../models/datasets';
import { DeprecationFlag, Pricing, Scores, Tier } from '../models/rows';
import {
  ComponentState,
  FEWEST_OBSERVED_MINUTES,
  IMPACTS,
  latencyProbes,
  PROBED_PROVIDERS,
  ProviderIncident,
  providerIncidents,
  ProviderState,
  providerStatus,
  ReportedUptime,
} from './datasets';
import { UptimeEntry } from './uptime-entry';

export const providerParameter = text().describe('A provider, by id, name or alias: `anthropic`, `claude`.');

export const currentStatus = defineEndpoint({
  path: '/api/status',
  summary: "Each provider's state right now.",
  notes: [
    "Every page in the curated file `status-pages.yaml` is read every 2 minutes. A status page is the provider's " +
      'own account, and is often late and kind. A provider that reports more looks worse.',
    "The worst of a provider's configured components decides its state. If the page lists none of them, the state " +
      "is `unknown`, because the page's own indicator also covers the provider's apps. That indicator decides only " +
      'for a provider with no configured components.',
    'Maintenance counts as `operational`. A minor or partial outage is `degraded`, and a major or critical one is ' +
      '`down`. An open critical incident on the API makes a provider at least `degraded`. A page that cannot be ' +
      'read is `unknown`, which is never an outage.',
    'The Gemini API has no documented status feed, so `google` takes its state from the latency probes, and is ' +
      "`unknown` without them. Google Cloud's page speaks for the Gemini API at `google-vertex` alone, where an " +
      'outage in one or two regions is `degraded`.',
    'AWS and Azure are never worse than `degraded`. For AWS, the items on Bedrock or on several services count ' +
      'for a day. For Azure, those that name its AI services count.',
    'On a Better Stack page, downtime counts as `degraded` while most resources are up, because a host lists each ' +
      'model as one. On an incident feed, an unresolved item under 7 days old means `degraded`, and for xAI only ' +
      "the API's items count.",
    "The clouds that resell models are listed last, so that the first name to match is the provider's own. Routes " +
      'that show a state in passing show `unknown` once the last poll is 30 minutes old.',
  ],
  access: free,
  datasets: [providerStatus],
  response: z.object({
    source: filled.source,
    checked: filled.capturedAt,
    services: z.array(
      z.object({
        name: z.string(),
        provider: z.string(),
        status: ProviderState,
        statusPageUrl: z.string(),
        components: z.array(ComponentState),
        lastChecked: z.string().nullable(),
      }),
    ),
    attribution: filled.attribution,
  }),
});

const Leaderboard = z.object({
  range: DayRange,
  generated_at: z.string(),
  entry_count: z.int(),
  poll_interval_minutes: z.int(),
  entries: z.array(UptimeEntry),
  /** Providers whose state was never known in the range. */
  unranked: z.array(z.string()),
  attribution: filled.attribution,
});

export const uptimeLeaderboard = defineEndpoint({
  path: '/api/premium/status/leaderboard',
  summary: 'Rank the providers by uptime over up to 90 days.',
  notes: [
    'Uptime is worked out as for `/api/premium/history/status/uptime`. Ranks go by uptime, and then by fewer ' +
      '`hard_down_minutes`, which count `down` alone. Equals share a rank.',
    'An incident is a run of degraded or down polls that an operational one ends. `mttr_minutes` is the mean ' +
      'length of those that have ended.',
  ],
  access: paid(5, { freeSibling: '/api/status/leaderboard' }),
  datasets: [providerStatus],
  maxAgeSeconds: MAX_AGE.daily,
  query: z.object(rangeParameters),
  window: boundedWindow(providerStatus, 90),
  floor: { kind: 'samples', least: FEWEST_OBSERVED_MINUTES, of: 'minutes of status polls' },
  response: Leaderboard.extend({
    provider_reported: z.array(ReportedUptime).describe('Apart from `entries`, which rest on our own polls alone.'),
  }),
});

export const weekLeaderboard = defineEndpoint({
  path: '/api/status/leaderboard',
  summary: 'Rank the providers by uptime over up to 7 days.',
  access: free,
  datasets: [providerStatus],
  maxAgeSeconds: MAX_AGE.daily,
  query: z.object({ days: limit(7, 7) }),
  window: ({ days }, now) => daysBack(providerStatus, days - 1, now),
  response: Leaderboard.extend({
    tier: z.literal('free'),
    premium: z.object({ endpoint: z.string(), max_days: z.int() }),
  }),
});

export const uptimeHistory = defineEndpoint({
  path: '/api/premium/history/status/uptime',
  summary: "One provider's uptime, day by day, over up to 90 days.",
  notes: [
    'Uptime is (operational polls + degraded polls / 2) / known polls. A poll speaks until the next one, for at ' +
      'most 10 minutes. The rest of a gap is neither up nor down, and lowers `coverage_pct`. Ranges are whole UTC ' +
      'days, and a day is as bad as its worst poll.',
    "For Anthropic, OpenAI and GitHub Copilot, `provider_reported` is the uptime that the provider's own incident " +
      'history implies. It reaches back before our first poll, and is never mixed with the polls. One whole ' +
      'reported day makes the answer billable.',
  ],
  access: paid(1, { freeSibling: '/api/status/leaderboard' }),
  datasets: [providerStatus],
  maxAgeSeconds: MAX_AGE.daily,
  query: z.object({ provider: providerParameter, ...rangeParameters }),
  window: boundedWindow(providerStatus, 90),
  floor: { kind: 'samples', least: FEWEST_OBSERVED_MINUTES, of: 'minutes of status polls' },
  response: z.object({
    provider: z.string(),
    range: DayRange,
    provider_reported: ReportedUptime.nullable().describe(
      'Apart from every other field, which rests on our own polls alone.',
    ),
    days_total: z.int(),
    days_with_data: z.int(),
    days_missing: z.int(),
    days_operational: z.int(),
    days_degraded: z.int(),
    days_down: z.int(),
    days_unknown: z.int(),
    uptime_pct: z.number().nullable(),
    polls: z.int(),
    observed_minutes: z.number(),
    coverage_pct: z.number(),
    incident_days: z.array(z.object({ date: z.string(), status: ProviderState, downtime_minutes: z.number() })),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { provider: 'anthropic' } }),
});

export const TriagedIncident = ProviderIncident.extend({ ongoing: z.boolean() });
export type TriagedIncident = z.infer<typeof TriagedIncident>;

export const incidentTriage = defineEndpoint({
  path: '/api/premium/status/incidents/triage',
  summary: 'Recent incidents, each with its impact and what to do about it.',
  notes: [
    "The impact is the page's own rating. It is `informational` where the incident touches no API component or, " +
      'on a page that names none, where its title names only another product. `method` says whether rules or a ' +
      'language model read the title.',
    'The action is the first of these that fits. It is `escalate` if the incident is open and its title speaks of ' +
      'a breach, leak or data loss. It is `no_action` if the incident is resolved, no longer listed or ' +
      'informational. It is `monitor` if a fix is being watched, or the provider is still operational. It is ' +
      '`retry_later` if the incident is minor and the provider is not down. Otherwise it is `failover_now`.',
    'Pages on Instatus and Rootly list only their open incidents.',
  ],
  access: paid(1, { freeSibling: '/api/status' }),
  datasets: [providerStatus, providerIncidents],
  query: z.object({
    provider: providerParameter.optional(),
    impact: choice(IMPACTS).optional(),
    ongoing_only: flag().default(false),
    limit: limit(100, 500),
  }),
  response: z.object({
    capturedAt: filled.capturedAt,
    filter: z.object({ provider: z.string().nullable(), impact: z.string().nullable(), ongoing_only: z.boolean() }),
    method: z.string(),
    total: z.int(),
    count: z.int(),
    incidents: z.array(TriagedIncident),
    attribution: filled.attribution,
  }),
});

export const providerPage = defineEndpoint({
  path: '/api/premium/providers/{name}',
  summary: "One provider's status, models, prices, scores and news.",
  notes: [
    '`recent_news` and `recent_news_count` cover the last 7 days, and are null for a provider that ' +
      "`/api/attention` does not track. `agent_traffic_24h` counts the calls to this service by the provider's user " +
      'agents.',
  ],
  access: paid(5, { freeSibling: '/api/status' }),
  datasets: [modelPrices],
  query: z.object({ name: providerParameter }),
  response: z.object({
    provider: z.object({ id: z.string(), name: z.string(), url: z.string().nullable() }),
    status: z.object({
      state: ProviderState,
      status_page_url: z.string().nullable(),
      last_checked: z.string().nullable(),
      components: z.array(ComponentState),
    }),
    models: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        tier: Tier,
        pricing: Pricing,
        context_window: z.int().nullable(),
        released: z.string().nullable(),
        capabilities: z.array(z.string()),
        benchmark_scores: Scores,
        deprecation: DeprecationFlag,
      }),
    ),
    recent_news: z.array(z.object({ title: z.string(), url: z.string(), published_at: z.string() })).nullable(),
    recent_news_count: z.int().nullable(),
    agent_traffic_24h: z.int().nullable(),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { name: 'anthropic' } }),
});

const Measure = z.number().nullable();

export const probeSeries = defineEndpoint({
  path: '/api/premium/probe/series',
  summary: "One provider's measured success and latency, day by day, over up to 90 days.",
  notes: [
    'Every 15 minutes, each provider for which the operator has a key is asked once for at most 16 tokens, and ' +
      'has 30 seconds to answer. Percentiles are by nearest rank, over the probes that succeeded.',
    "A 4xx answer is about the operator's key, model or quota, and does not count against the provider. An outage " +
      "of the operator's own network does count. One small model, timed from one place, stands for all of a " +
      "provider's models.",
  ],
  access: paid(5, { freeSibling: '/api/preview/provider-reliability-verdict' }),
  datasets: [latencyProbes],
  maxAgeSeconds: MAX_AGE.daily,
  query: z.object({
    provider: choice(PROBED_PROVIDERS, { claude: 'anthropic', gpt: 'openai', chatgpt: 'openai', gemini: 'google' }),
    ...rangeParameters,
  }),
  window: boundedWindow(latencyProbes, 90),
  floor: { kind: 'series' },
  response: z.object({
    provider: z.string(),
    ...DayRange.shape,
    points: z.array(
      z.object({
        date: z.string(),
        count: z.int(),
        ok_pct: Measure,
        uptime_pct: Measure,
        ttfb_p50: Measure,
        ttfb_p95: Measure,
        ttfb_p99: Measure,
        total_p50: Measure,
        total_p95: Measure,
        total_p99: Measure,
        incident_hours: z.int().nullable(),
        has_data: z.boolean(),
      }),
    ),
    summary: z.object({ overall_uptime_pct: Measure, days_with_data: z.int(), days_with_incidents: z.int() }),
    notes: z.array(z.string()),
  }),
  example: () => ({ query: { provider: 'anthropic' } }),
});
