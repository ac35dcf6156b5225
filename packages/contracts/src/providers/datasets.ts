import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { groupBy } from '../core/group-by';
import { MINUTE_SECONDS } from '../core/time';

/** The freshness limit of whatever says how a provider is doing right now. */
export const OPERATIONAL_MAX_AGE = 30 * MINUTE_SECONDS;
export const STATUS_POLL_MINUTES = 2;
/** With less, an uptime is only the state right now, which `/api/status` gives free. */
export const FEWEST_OBSERVED_MINUTES = 60;

export const ProviderState = z.enum(['operational', 'degraded', 'down', 'unknown']);
export type ProviderState = z.infer<typeof ProviderState>;

export const ComponentState = z.object({ name: z.string(), status: ProviderState });
export type ComponentState = z.infer<typeof ComponentState>;

export const ProviderStatus = z.object({
  provider: z.string(),
  name: z.string(),
  aliases: z.array(z.string()),
  page_url: z.string(),
  /** `unknown` when the page could not be read. That is neither an outage nor a recovery. */
  status: ProviderState,
  /** The components that decide the state. */
  components: z.array(ComponentState),
  /** The incidents that the page lists as open. */
  open_incidents: z.array(z.string()),
});
export type ProviderStatus = z.infer<typeof ProviderStatus>;

/** Each successful capture of its one source is a poll of every provider. Only changes are stored. */
export const providerStatus = defineDataset({
  name: 'provider-status',
  summary: "Each provider's state, from its own status page.",
  record: ProviderStatus,
  key: (row) => row.provider,
  maxAgeSeconds: OPERATIONAL_MAX_AGE,
});

export const IMPACTS = ['informational', 'minor', 'major', 'critical'] as const;

export const Triage = z.object({
  impact_classification: z.enum(IMPACTS),
  recommended_action: z.enum(['no_action', 'monitor', 'retry_later', 'failover_now', 'escalate']),
  triage_summary: z.string(),
  method: z.string(),
});
export type Triage = z.infer<typeof Triage>;

export const ProviderIncident = z.object({
  provider: z.string(),
  id: z.string(),
  title: z.string(),
  /** The provider's display name. */
  service: z.string(),
  components: z.array(z.string()),
  phase: z.enum(['investigating', 'monitoring', 'resolved']),
  /** The page's own rating. */
  severity: z.enum(IMPACTS),
  started_at: z.iso.datetime(),
  resolved_at: z.iso.datetime().nullable(),
  url: z.string().nullable(),
  ...Triage.shape,
});
export type ProviderIncident = z.infer<typeof ProviderIncident>;

export const providerIncidents = defineDataset({
  name: 'provider-incidents',
  summary: 'The incidents on each status page, with their triage.',
  record: ProviderIncident,
  key: (row) => `${row.provider} ${row.id}`,
  index: (row) => ({ tags: [row.provider], at: row.started_at }),
  maxAgeSeconds: OPERATIONAL_MAX_AGE,
});

export const PROBED_PROVIDERS = ['anthropic', 'openai', 'google', 'mistral', 'cohere'] as const;

export const LatencyProbe = z.object({
  provider: z.enum(PROBED_PROVIDERS),
  model: z.string(),
  at: z.iso.datetime(),
  ok: z.boolean(),
  /** Null where no answer came. */
  http_status: z.int().nullable(),
  ttfb_ms: z.number().nullable(),
  total_ms: z.number().nullable(),
});
export type LatencyProbe = z.infer<typeof LatencyProbe>;

export const latencyProbeDays = defineDataset({
  name: 'latency-probe-days',
  summary: "Old probes, with each provider's day in one record.",
  record: z.object({ provider: LatencyProbe.shape.provider, date: z.iso.date(), probes: z.array(LatencyProbe) }),
  key: ({ provider, date }) => `${provider} ${date}`,
  index: ({ provider, date }) => ({ tags: [provider], at: `${date}T00:00:00Z` }),
  partitions: 'periods',
  freshWhen: 'any-source',
  large: true,
  public: false,
  maxAgeSeconds: OPERATIONAL_MAX_AGE,
});

export const latencyProbes = defineDataset({
  name: 'latency-probes',
  summary: 'The outcome and timing of a tiny completion at each provider that has a key.',
  record: LatencyProbe,
  key: (row) => `${row.provider} ${row.at}`,
  index: (row) => ({ tags: [row.provider], at: row.at }),
  retention: {
    kind: 'rolled-up',
    into: latencyProbeDays,
    rollUp: (date, probes) =>
      [...groupBy(probes, ({ provider }) => provider)].map(([provider, own]) => ({ provider, date, probes: own })),
  },
  freshWhen: 'any-source',
  large: true,
  public: false,
  maxAgeSeconds: OPERATIONAL_MAX_AGE,
});

export const ReportedDay = z.object({
  provider: z.string(),
  date: z.iso.date(),
  downtime_minutes: z.number().describe('Degraded or down.'),
  hard_down_minutes: z.number(),
});
export type ReportedDay = z.infer<typeof ReportedDay>;

export const reportedUptime = defineDataset({
  name: 'provider-reported-days',
  summary: "The minutes of trouble that each provider's own history gives for each day.",
  covers: 'records',
  record: ReportedDay,
  key: ({ provider, date }) => `${provider} ${date}`,
  index: ({ provider, date }) => ({ tags: [provider], at: `${date}T00:00:00Z` }),
  large: true,
});

export const ReportedUptime = z.object({
  provider: z.string(),
  basis: z
    .literal('provider-reported')
    .describe("From the incidents that the provider chose to publish, not from this service's polls."),
  covered_days: z.int(),
  uptime_pct: z.number(),
  downtime_minutes: z.number(),
  hard_down_minutes: z.number(),
  incident_days: z.array(ReportedDay.omit({ provider: true })),
});
export type ReportedUptime = z.infer<typeof ReportedUptime>;
