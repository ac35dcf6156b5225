import { z } from 'zod';
import { defineEndpoint, paid, preview } from '../core/endpoint';
import { commaList, text } from '../core/input';
import { filled } from '../core/provenance';
import { daysBack } from '../core/window';
import { RANKING_DATASETS, RouteChoice, RouteQuery } from '../models/routing-routes';
import { DeploymentRef, modelParameter, scoreCoverage, taskParameter } from '../models/rows';
import { FEWEST_OBSERVED_MINUTES, ProviderIncident, ProviderState, providerStatus } from './datasets';
import { providerParameter } from './status-routes';

const explained = { why: z.string(), not_measured: z.array(z.string()), attribution: filled.attribution };

const failoverQuery = z.object({
  from: providerParameter,
  task: taskParameter,
  model: modelParameter.optional().describe('The model that you use, to find it at other hosts.'),
});

const failoverHeading = {
  from: z.object({
    provider: z.string(),
    status: ProviderState,
    in_incident: z.boolean(),
    incident: ProviderIncident.pick({
      title: true,
      service: true,
      impact_classification: true,
      recommended_action: true,
      started_at: true,
      triage_summary: true,
    }).nullable(),
  }),
  query: RouteQuery,
  excluded_providers: z.array(z.string()),
};

export const failoverVerdict = defineEndpoint({
  path: '/api/premium/failover-verdict',
  summary: 'Confirm trouble at a provider, and name the model to fail over to.',
  notes: [
    'The model is chosen as by `/api/premium/route-verdict`, without the provider `from` and without any that is ' +
      'triaged `failover_now`.',
    'With `model`, `same_model_hosts` lists the other hosts of that model, which need no change of prompts. The ' +
      'hosts and the models that keep the region, context and features of your deployment stand first. ' +
      '`not_measured` names what the first model loses.',
  ],
  access: paid(1, { freeSibling: '/api/preview/failover-verdict' }),
  datasets: [...RANKING_DATASETS, providerStatus],
  optional: [providerStatus],
  query: failoverQuery,
  response: z.object({
    ...failoverHeading,
    capturedAt: filled.capturedAt,
    deployment: DeploymentRef.nullable().describe('The one in use.'),
    failover_to: RouteChoice,
    alternatives: z.array(RouteChoice),
    same_model_hosts: z.array(
      z.object({
        provider: z.string(),
        providerModelId: z.string(),
        status: ProviderState,
        blended: z.number(),
        deployment: DeploymentRef.nullable(),
        unmet: z
          .array(z.string())
          .describe(
            'What the deployment in use has, and this one is not confirmed to: `region`, `context` or `needs`.',
          ),
      }),
    ),
    ...scoreCoverage,
    ...explained,
  }),
  example: () => ({ query: { from: 'anthropic', task: 'code' } }),
});

export const failoverPreview = defineEndpoint({
  path: '/api/preview/failover-verdict',
  summary: 'Where to fail over to, and why.',
  access: preview(failoverVerdict.path),
  datasets: failoverVerdict.datasets,
  optional: failoverVerdict.optional,
  query: failoverQuery,
  response: z.object({
    ...failoverHeading,
    failover_to: RouteChoice.pick({ model: true, operational: true, composite_score: true }).nullable(),
    why: z.string(),
  }),
  example: failoverVerdict.example,
});

const Measure = z.number().nullable();

export const Reliability = z.object({
  rank: z.int(),
  provider: z.string(),
  ok_pct: z.number(),
  total_p50_ms: Measure,
  total_p95_ms: Measure,
  total_p99_ms: Measure,
  spread_ratio: Measure,
  reliability_score: z.number(),
  measured: z.boolean(),
  note: z.string(),
});
export type Reliability = z.infer<typeof Reliability>;

const reliabilityPicks = {
  verdict: z.object({ most_dependable: z.string(), riskiest: z.string().nullable() }),
  coverage: z.object({ providers_ranked: z.int(), fully_measured: z.int(), availability_only: z.int() }),
};

export const reliabilityVerdict = defineEndpoint({
  path: '/api/premium/provider-reliability-verdict',
  summary: 'Rank the providers by availability and by how steady their latency is.',
  notes: [
    'Reliability is 0.5 × the share of probes that succeeded + 0.5 × p50 / p95, over 24 hours. With fewer than ' +
      "four probes it is the status page's 7-day uptime alone, and `measured` is false.",
    'That flatters the providers that are not measured. So once two are measured, `most_dependable` and ' +
      '`riskiest` are picked among those alone. `riskiest` is null with one provider, or when all tie.',
    'Where there are probes, the answer is stale once the newest is 30 minutes old.',
  ],
  access: paid(1, { freeSibling: '/api/preview/provider-reliability-verdict' }),
  datasets: [providerStatus],
  window: (_input, now) => daysBack(providerStatus, 6, now),
  floor: { kind: 'samples', least: FEWEST_OBSERVED_MINUTES, of: 'minutes of status polls' },
  response: z.object({
    capturedAt: filled.capturedAt,
    window_label: z.string(),
    ...reliabilityPicks,
    ranking: z.array(Reliability),
    ...explained,
  }),
});

export const reliabilityPreview = defineEndpoint({
  path: '/api/preview/provider-reliability-verdict',
  summary: 'The most dependable provider and the riskiest.',
  access: preview(reliabilityVerdict.path),
  datasets: [providerStatus],
  response: z.object({ ...reliabilityPicks, captured_at: filled.capturedAt }),
});

export const concentrationVerdict = defineEndpoint({
  path: '/api/premium/resilience/concentration-verdict',
  summary: 'Say whether a set of providers survives the loss of one, and which to add.',
  notes: [
    'The verdict is `CRITICAL` with one provider, or when all are impaired. It is `EXPOSED` with two, or when any ' +
      'is impaired. Otherwise it is `RESILIENT`. A provider is impaired if it is degraded, down or triaged ' +
      '`failover_now`.',
    'The weakest link has the worst state, and then the lowest reliability. Two healthy sellers of text models ' +
      'are suggested. The verdict does not know which providers share a cloud.',
  ],
  access: paid(1, { freeSibling: '/api/status' }),
  datasets: [providerStatus],
  query: z.object({ providers: commaList(text(), { max: 25 }) }),
  response: z.object({
    verdict_kind: z.literal('dependency_concentration'),
    verdict: z.enum(['RESILIENT', 'EXPOSED', 'CRITICAL']),
    providers: z.array(z.string()),
    unrecognized: z.array(z.string()),
    provider_count: z.int(),
    single_point_of_failure: z.boolean(),
    currently_impaired: z.array(z.string()),
    weakest_link: z.object({ provider: z.string(), reliability_score: Measure, current_status: ProviderState }),
    diversification: z.object({
      suggested: z
        .array(z.object({ provider: z.string(), reliability_score: z.number().nullable(), rank: z.int().nullable() }))
        .describe('Operational providers. One that has been observed for under an hour has no score.'),
    }),
    recommendation: z.string(),
    ...explained,
  }),
  example: () => ({ query: { providers: 'anthropic,openai' } }),
});
