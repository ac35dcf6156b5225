// Short views of the status data.
import { z } from 'zod';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { limit } from '../core/input';
import { filled } from '../core/provenance';
import { lastWeek, weekParameter } from '../core/window';
import { providerIncidents, ProviderState, providerStatus } from './datasets';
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
