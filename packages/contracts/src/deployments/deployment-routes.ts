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
  notes: [
    "A bare name, or one with only its maker in front, means the maker's own deployment. An Azure deployment with " +
      'a name of your own and a Bedrock application profile do not say which model is behind them, so they are ' +
      'unknown.',
    "Letter case, separators and the order of words make no difference to which model is meant. Nor do a host's " +
      "prefix, region or revision, quantisation, `-instruct`, active parameters, or a benchmark run's effort. A " +
      'full date makes none while the model has only one.',
    '`preview`, `thinking`, a short date such as `-0528` and the order of numbers always tell models apart. ' +
      'Nothing matches by substring, and a miss suggests near names. The curated file `model-aliases.yaml` adds ' +
      'names that no rule finds.',
    "A model's id is its maker's own spelling, or else the commonest one. If a source changes it, the old id " +
      'still resolves. A rolling name such as `deepseek-chat` has its own price history, and is never ranked.',
    'A base model and its instruction-tuned form are one model unless the name says `base`, because hosts drop ' +
      "the suffix. The tuned row's price and the better score count.",
  ],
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
  notes: [
    'One source speaks for each rate card: LiteLLM, else models.dev, else genai-prices. A row for the region ' +
      "comes before a general one. With only a general row, the host's regional uplift applies. Without an uplift, " +
      '`not_measured` says that the general rates stand in.',
    'A source that agrees within 1% on input and output adds the kinds of rate and the service tiers that the ' +
      'first one lacks. It adds no long-context surcharge, because hosts drop those and lists keep them.',
    "Another source's dated and hourly rules count only if they give the first source's price on a day when that " +
      'was read. With no time of day, the dearest hours count.',
    'A rate that nobody publishes is named in `not_measured`, and the standard rate stands in. A charge with no ' +
      "stand-in is left out. A search is priced at its medium context size, and xAI's tool charges come from the " +
      'curated file `tool-charges.yaml`.',
    'Of limits that differ by over 5%, the smallest is given. `disputes` lists each rate, limit and date on which ' +
      'a source differs.',
  ],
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
  notes: [
    "The map holds LiteLLM's models that are billed by the token, under its own keys. Deployments that are shut " +
      'down and prices in the wrong unit are removed. Rates and deployments that the other sources have are added. ' +
      '`corrections` gives the reason for each difference.',
    "It has no image, speech or video models, and only seven of LiteLLM's `supports_` flags.",
  ],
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
