// Short views of the status data.
import { z } from 'zod';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { limit } from '../core/input';
import { filled, staleMark } from '../core/provenance';
import { daysBack, lastWeek, weekParameter } from '../core/window';
import { LatencyProbe, latencyProbes, providerIncidents, ProviderState, providerStatus } from './datasets';
import { incidentTriage, providerParameter, TriagedIncident, uptimeHistory } from './status-routes';

export const statusSummary = defineEndpoint({
  path: '/api/status/summary',
  summary: "Each provider's state in one word.",
  access: free,
  datasets: [providerStatus],
  response: z.object({
    checked: filled.capturedAt,
    services: z.array(z.object({ name: z.string(), provider: z.string(), status: ProviderState })),
  }),
});

export const recentIncidents = defineEndpoint({
  path: '/api/incidents',
  summary: "List the latest incidents on the providers' status pages, open ones first.",
  access: free,
  datasets: [providerStatus, providerIncidents],
  query: z.object({ provider: providerParameter.optional(), limit: limit(25, 25) }),
  response: z.object({
    total: z.int(),
    incidents: z.array(
      TriagedIncident.pick({
        provider: true,
        id: true,
        title: true,
        severity: true,
        started_at: true,
        resolved_at: true,
        ongoing: true,
      }),
    ),
  }),
});

export const providerTriage = defineEndpoint({
  path: '/api/premium/status/{provider}/incidents/triage',
  summary: "One provider's recent incidents, each with its impact and what to do about it.",
  access: paid(1, { freeSibling: recentIncidents.path }),
  datasets: incidentTriage.datasets,
  query: incidentTriage.query.extend({ provider: providerParameter }),
  response: incidentTriage.response,
  example: () => ({ query: { provider: 'openai' } }),
});

export const weekUptime = defineEndpoint({
  path: '/api/history/status/uptime',
  summary: "One provider's uptime over up to 7 days.",
  access: free,
  datasets: uptimeHistory.datasets,
  maxAgeSeconds: uptimeHistory.maxAgeSeconds,
  query: z.object({ provider: providerParameter, days: weekParameter }),
  window: lastWeek(providerStatus),
  floor: uptimeHistory.floor,
  response: uptimeHistory.response,
  example: uptimeHistory.example,
});

export const uptimeBadge = defineEndpoint({
  path: '/api/badge/uptime/{provider}',
  summary: "An SVG badge of one provider's uptime over 7 days. It is grey where that is not known.",
  access: free,
  contentType: 'image/svg+xml',
  datasets: [providerStatus],
  query: z.object({ provider: providerParameter }),
  window: (_input, now) => daysBack(providerStatus, 6, now),
  floor: uptimeHistory.floor,
  response: z.object({ name: z.string(), uptime_pct: z.number().nullable(), days_with_data: z.int() }),
  example: () => ({ query: { provider: 'anthropic' } }),
});

const Timings = z.object({ p50: z.number(), p95: z.number(), p99: z.number() }).nullable();

export const latestProbes = defineEndpoint({
  path: '/api/probe/latest',
  summary: "Each provider's last probe, and its measured success and latency over 24 hours.",
  access: free,
  datasets: [latencyProbes],
  optional: [latencyProbes],
  response: z.object({
    measured: z
      .boolean()
      .describe('False when there is no probe of the last 24 hours. Probes need a key of each provider.'),
    providers: z.array(
      z.object({
        provider: z.string(),
        last: LatencyProbe.omit({ provider: true }),
        stale: staleMark,
        count: z.int(),
        uptime_pct: z
          .number()
          .nullable()
          .describe("Leaves out 4xx answers, which are about the operator's key or quota."),
        ttfb_ms: Timings,
        total_ms: Timings,
      }),
    ),
  }),
});
