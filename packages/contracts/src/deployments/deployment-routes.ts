import { z } from 'zod';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, flag, text } from '../core/input';
import { filled } from '../core/provenance';
import { modelDeprecations } from '../models/datasets';
import { FEATURES, rateCards, RateRule, RateTable, SERVICE_TIERS } from '../models/rate-cards';
import { DeploymentRef, Dispute, MissReason, modelParameter, RetirementStatus } from '../models/rows';

const whereabouts = {
  host: text().optional().describe('The host, where the spelling names none.'),
  region: text().optional().describe('The region, where the spelling names none.'),
};

export const resolveDeployment = defineEndpoint({
  path: '/api/deployments/resolve',
  summary: 'Say which model, host and region a spelling names.',
  access: free,
  datasets: [rateCards],
  query: z.object({ model: modelParameter, ...whereabouts }),
  response: z.object({
    requested: z.string(),
    deployment: DeploymentRef.nullable(),
    variant: z.string().nullable(),
    host_model_id: z.string().nullable().describe('What to send to the host.'),
    reason: MissReason.nullable(),
    why: z.string().nullable(),
    suggestions: z.array(z.string()),
  }),
  example: () => ({ query: { model: 'us.anthropic.claude-sonnet-4-6' } }),
});

export const DeploymentDetails = DeploymentRef.extend({
  variant: z.string().nullable(),
  host_kind: z.enum(['maker', 'host', 'reseller']),
  host_model_id: z.string(),
  mode: z.string(),
  status: z.enum(['live', 'retiring', 'shut_down']),
  rates: RateTable.nullable().describe(
    'Standard rates: USD per million tokens, and per call for the four kinds of call.',
  ),
  tiers: z
    .array(z.object({ service_tier: z.enum(SERVICE_TIERS), above_tokens: z.int().nullable(), rates: RateTable }))
    .describe('The rates of other service tiers, and of long prompts.'),
  schedule: z.array(RateRule).describe('Standard rates that are bound to a date or to hours of the day.'),
  limits: z.object({ context: z.int().nullable(), max_output: z.int().nullable() }),
  features: z.array(z.enum(FEATURES)),
  retirement: z
    .object({
      status: RetirementStatus,
      sunset_date: z.string().nullable(),
      days_left: z.int().nullable(),
      replacement: z.string().nullable(),
      source: z.string(),
    })
    .nullable(),
  sources: z.array(z.string()),
  disputes: z.array(Dispute),
  not_measured: z.array(z.string()),
});
export type DeploymentDetails = z.infer<typeof DeploymentDetails>;

export const listDeployments = defineEndpoint({
  path: '/api/premium/deployments',
  summary: "A model's rates, limits, features and retirement at every host and in every region.",
  access: paid(1, { freeSibling: '/api/deployments/resolve' }),
  datasets: [rateCards, modelDeprecations],
  query: z.object({
    model: modelParameter,
    ...whereabouts,
    resellers: flag().default(true).describe('Whether to list routers, gateways and subscriptions.'),
  }),
  response: z.object({
    model: z.string(),
    deployment: DeploymentRef.nullable().describe('The one that was asked for. It stands first in the list.'),
    count: z.int(),
    deployments: z.array(DeploymentDetails),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { model: 'claude-haiku-4-5' } }),
});

export const costMap = defineEndpoint({
  path: '/api/premium/cost-map',
  summary: 'A cost map that LiteLLM loads, with each difference from its own.',
  access: paid(5, { freeSibling: '/api/models' }),
  datasets: [rateCards, modelDeprecations],
  query: z.object({ format: choice(['litellm']).default('litellm') }),
  response: z.object({
    format: z.literal('litellm'),
    count: z.int(),
    map: z.record(z.string(), z.record(z.string(), z.unknown())),
    corrections: z.array(
      z.object({
        key: z.string(),
        change: z.enum(['removed', 'added', 'changed']),
        fields: z.array(z.string()),
        why: z.string(),
      }),
    ),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { format: 'litellm' } }),
});
