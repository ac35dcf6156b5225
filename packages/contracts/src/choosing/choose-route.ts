import { z } from 'zod';
import { defineEndpoint, paid, preview } from '../core/endpoint';
import { choice, commaList, decimal, flag, integer, text } from '../core/input';
import { filled } from '../core/provenance';
import { FEATURES, rateCards, SERVICE_TIERS } from '../models/rate-cards';
import { RANKING_DATASETS } from '../models/routing-routes';
import {
  allowPreview,
  CostPart,
  DeploymentRef,
  provisionalQuality,
  scoreCoverage,
  Task,
  taskParameter,
} from '../models/rows';
import { ProviderState } from '../providers/datasets';

export const PREFERENCES = ['balanced', 'quality', 'cost'] as const;
export type Preference = (typeof PREFERENCES)[number];
export const CONFIG_FORMATS = ['litellm', 'openrouter'] as const;

/** Why a deployment is left out. */
export const Reason = z.enum([
  'other_host',
  'shut_down',
  'unreadable_notice',
  'unconfirmed_price',
  'no_quality',
  'hosts',
  'exclude_hosts',
  'region',
  'needs',
  'context',
  'max_output',
  'service_tier',
  'open_weights',
  'min_quality',
  'preview',
  'retiring',
  'format',
  'max_monthly_usd',
]);
export type Reason = z.infer<typeof Reason>;

const MOST_TOKENS = 100_000_000;
const need = choice(FEATURES, {
  tool: 'tools',
  function_calling: 'tools',
  image: 'vision',
  images: 'vision',
  json: 'json_schema',
  structured_output: 'json_schema',
  cache: 'caching',
  prompt_caching: 'caching',
});
const hostList = commaList(text(), { min: 0, max: 50 }).optional();

const workload = {
  task: taskParameter,
  input_tokens: integer({ min: 1, max: MOST_TOKENS }).default(2000).describe('In a typical request, cached ones too.'),
  output_tokens: integer({ max: MOST_TOKENS }).default(500).describe('In a typical answer.'),
  requests_per_day: integer({ min: 1, max: 1e9 }).default(1000).describe('How many a day.'),
  cached_share: decimal({ max: 1 }).default(0).describe('Of the input, from 0 to 1.'),
  service_tier: choice(SERVICE_TIERS).default('standard').describe('Whose rates are paid.'),
};

const limits = {
  needs: commaList(need, { min: 0, max: 20 }).default([]).describe('Required features.'),
  min_context: integer({ max: MOST_TOKENS }).optional().describe('The smallest context, in tokens.'),
  min_quality: decimal({ max: 1 }).optional().describe('From 0 to 1.'),
  max_monthly_usd: decimal().optional().describe('The highest bill for 30 days.'),
  open_weights: flag().optional().describe('Only open models.'),
  hosts: hostList.describe('The only hosts allowed.'),
  exclude_hosts: hostList.describe('Hosts not allowed.'),
  region: text()
    .optional()
    .describe('Where it must run.')
    .meta({ examples: ['eu'] }),
  prefer: choice(PREFERENCES, { cheap: 'cost', cheapest: 'cost', price: 'cost', best: 'quality' })
    .default('balanced')
    .describe('What decides.'),
  allow_preview: allowPreview.describe(
    'With `true`, preview, experimental and retiring deployments can be chosen too.',
  ),
};

const Workload = z.object({
  task: Task,
  input_tokens: z.int(),
  output_tokens: z.int(),
  requests_per_day: z.int(),
  cached_share: z.number(),
  service_tier: z.enum(SERVICE_TIERS),
});

export const Recommended = z.object({
  deployment: DeploymentRef,
  maker: z.string().nullable(),
  monthly_usd: z.number().describe('The bill for 30 days of the workload.'),
  cost_parts: z.array(CostPart.extend({ count: z.number() })),
  output_factor: z
    .number()
    .nullable()
    .describe('What the output tokens were multiplied by, for a model that writes at length. Null: not measured.'),
  quality: z.number(),
  ...provisionalQuality,
  limits: z.object({ context: z.int().nullable(), max_output: z.int().nullable() }),
  features: z.array(z.enum(FEATURES)),
  open_weights: z.boolean(),
  sunset_date: z.string().nullable(),
  status: ProviderState.describe("The host's state now. It is shown, and does not decide."),
  why: z.string(),
});
export type Recommended = z.infer<typeof Recommended>;

const VersusCurrent = z.object({
  deployment: DeploymentRef,
  verdict: z
    .enum(['stay', 'switch', 'unknown'])
    .describe('`unknown`: it has no score or no price, or nothing qualifies.'),
  monthly_usd: z.number().nullable(),
  quality: z.number().nullable(),
  monthly_usd_change: z.number().nullable().describe("The choice's, less this one's."),
  quality_change: z.number().nullable(),
  unmet: z.array(Reason),
  why: z.string(),
});
export type VersusCurrent = z.infer<typeof VersusCurrent>;

export const chooseModel = defineEndpoint({
  path: '/api/premium/models/choose',
  summary: 'Choose the deployment to run a workload on, with its monthly bill, fallbacks and a gateway config.',
  notes: [
    "The bill is for 30 days on the deployment's own rate card, with its long-context, cache and service-tier " +
      'rates. Where the host does not publish a rate, the standard one stands in and `not_measured` says so. Cache ' +
      "writes, tool charges and a router's fees are left out.",
    "For `task=code`, Aider's leaderboard says how many tokens some models write. Where a model writes more than " +
      'the median one, `output_tokens` is multiplied by that ratio, which is shown as `output_factor`.',
    'Only deployments of scored models are weighed. Whatever no source confirms is not met. A misspelt host or ' +
      'parameter is refused, because ignoring it would break a limit.',
    '`excluded` counts a deployment once under the first of five reasons. It is an `other_host` if its host is ' +
      'neither mainstream nor named in `hosts`. It may be `shut_down`, or have an `unreadable_notice`. It has an ' +
      "`unconfirmed_price` if it has no price, only that of genai-prices, one far below the other hosts', or one " +
      "that another source puts over 10% higher. A maker's price is never doubted in those last two ways. It has " +
      '`no_quality` if its quality for the task is 0. Any other deployment is counted under each limit that it ' +
      'misses.',
    'The mainstream hosts are Alibaba, Anthropic, Azure, Baseten, Bedrock, Cerebras, DeepInfra, DeepSeek, ' +
      'Fireworks, Google, Google Vertex, Groq, MiniMax, Mistral, Moonshot, Nebius, Novita, OpenAI, SambaNova, ' +
      'Together, xAI and Z.ai. A closed model counts only at its maker, Azure, Bedrock and Vertex, because the ' +
      'others forward the call. A `format` needs a mainstream host or OpenRouter.',
    "`region` is met by a deployment that is listed in that region, or in one inside it. A cloud's region, such " +
      'as `eu-west-1`, also accepts its zone, `eu`, unless that zone is `apac`. Government regions count only when ' +
      "they are named. A host's own home, such as Mistral's in the EU, is not a listed region.",
    '`needs` is met when a source lists each feature at that deployment. Vision and audio must also be listed by ' +
      "the maker, or by a third of the model's rows. Input and output together must fit the context. Where no " +
      'output limit is listed, 4,096 tokens are assumed. The tiers `priority` and `fast` need a published rate.',
    'Without `allow_preview`, the name must not say preview or experimental. There must also be no retirement ' +
      'notice from the host or, for a closed model, from its maker.',
    '`prefer=balanced` looks at the deployments within 90% of the top quality, and takes the highest quality − ' +
      '0.3 × log10 of the bill. So twice the bill must buy 0.09 more quality. Between equals the maker leads, and ' +
      'then a cloud.',
    'Fallbacks meet the same limits. Each is the best at a host that is not yet used, where one qualifies, and ' +
      "another maker's model is among them. A fallback that costs more than three times the choice's bill sorts " +
      'last.',
    'With `current`, the verdict is `stay` if that deployment qualifies, none is both cheaper and better, and the ' +
      'best gains little. Little is under about 10% of the bill or 0.025 of quality. A provisional rival counts at ' +
      'the low end of its interval.',
  ],
  access: paid(2, { freeSibling: '/api/preview/models/choose' }),
  datasets: [...RANKING_DATASETS, rateCards],
  // A misspelt limit that was ignored would give a choice that breaks it.
  gate: true,
  query: z.object({
    ...workload,
    batch: flag().optional().describe('`true` is the same as `service_tier=batch`.'),
    ...limits,
    current: text()
      .optional()
      .describe('The deployment in use.')
      .meta({ examples: ['azure/gpt-4.1'] }),
    format: choice(CONFIG_FORMATS)
      .optional()
      .describe('Adds `config` for this gateway. With `openrouter`, only its deployments are weighed.'),
  }),
  response: z.object({
    workload: Workload,
    prefer: z.enum(PREFERENCES),
    choice: Recommended.nullable(),
    fallbacks: z.array(Recommended),
    considered: z.int().describe('The deployments of scored models.'),
    qualifying: z.int(),
    excluded: z.partialRecord(Reason, z.int()).describe('A deployment counts under each limit that it misses.'),
    nearest_miss: Recommended.extend({ unmet: z.array(Reason) })
      .nullable()
      .describe('Only where nothing qualifies.'),
    versus_current: VersusCurrent.optional(),
    config: z
      .string()
      .nullable()
      .optional()
      .describe('YAML for LiteLLM, or the JSON of a request to OpenRouter less its messages.'),
    why: z.string(),
    not_measured: z.array(z.string()),
    ...scoreCoverage,
    attribution: filled.attribution,
  }),
  example: () => ({
    query: {
      task: 'code',
      input_tokens: 30_000,
      output_tokens: 1000,
      requests_per_day: 2000,
      cached_share: 0.8,
      needs: 'tools',
      format: 'litellm',
    },
  }),
});

export const chooseModelPreview = defineEndpoint({
  path: '/api/preview/models/choose',
  summary: 'The deployment to run a workload on and its monthly bill, without fallbacks or a config.',
  access: preview(chooseModel.path),
  datasets: chooseModel.datasets,
  gate: true,
  query: chooseModel.query.omit({ current: true, format: true }),
  response: z.object({
    workload: Workload,
    choice: Recommended.pick({ deployment: true, monthly_usd: true, quality: true, provisional: true }).nullable(),
    why: z.string(),
  }),
  example: () => ({ query: { task: 'code', input_tokens: 30_000, output_tokens: 1000, needs: 'tools' } }),
});
