import { z } from 'zod';
import { DayRange, rangeParameters } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, commaList, flag, integer, text } from '../core/input';
import { filled } from '../core/provenance';
import { boundedWindow } from '../core/window';
import { modelPrices } from './datasets';
import { SERVICE_TIERS } from './rate-cards';
import {
  asOfParameter,
  CostPart,
  DeploymentRef,
  MissReason,
  DeprecationFlag,
  modelParameter,
  PriceBasis,
  Pricing,
  Tier,
  tokenCount,
} from './rows';

export const listModels = defineEndpoint({
  path: '/api/models',
  summary: 'List the priced models by maker.',
  notes: [
    'A price is in USD per million tokens at the standard rate. The blended price is the mean of input and ' +
      'output. `tier` is `budget` under 2 blended, `mid` under 10, and otherwise `flagship`. Only models that ' +
      'generate text are listed.',
    "One row speaks for each model and host: LiteLLM's, else that of models.dev, else that of the table bundled " +
      'in `@pydantic/genai-prices`. Within a source, a row without region or date comes first. Where the next ' +
      'source is over 10% away, answers show its price too.',
    "A model's price is its maker's, else the median of its hosts, else the median of its resellers. Routers, " +
      'gateways and subscriptions are resellers, and an unknown host is not one.',
    'A price that is absent, negative, under 0.005 or over 1,000 is unknown. A price of 0 is a free tier or a ' +
      "subscription, and is never a model's price or its cheapest offer.",
    'The bundled table is silent on any model that a live source prices at a maker or host. Its age is unknown, ' +
      'so outside a sandbox on a recording, an answer that quotes it is stale and free. Paid lists and rankings ' +
      'then leave its models out.',
  ],
  access: free,
  datasets: [modelPrices],
  query: z.object({
    provider: text().optional().describe('One maker only.'),
    all: flag().default(false).describe('Add retired models, and those that only resellers list.'),
  }),
  response: z.object({
    source: filled.source,
    lastUpdated: filled.capturedAt,
    providers: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        logo: z.null(),
        url: z.string().nullable(),
        models: z.array(
          z.object({
            id: z.string(),
            name: z.string(),
            inputPrice: z.number(),
            outputPrice: z.number(),
            priceBasis: PriceBasis,
            contextWindow: z.int().nullable(),
            released: z.string().nullable(),
            capabilities: z.array(z.string()),
            tier: Tier,
            openSource: z.boolean().nullable(),
            intelligence: z.number().nullable(),
            deprecation: DeprecationFlag,
          }),
        ),
      }),
    ),
    pricingNotes: z.object({ unit: z.string(), basis: z.string(), excludes: z.string() }),
    attribution: filled.attribution,
  }),
});

export const HORIZONS = ['daily', 'weekly', 'monthly', 'yearly'] as const;

export const costProjection = defineEndpoint({
  path: '/api/premium/cost/projection',
  summary: 'Project what a daily workload costs on up to ten models.',
  notes: [
    'A week counts as 7 days, a month as 30 and a year as 365. Amounts are rounded once, to 4 decimals. ' +
      '`/api/models` says which price speaks for a bare name, and `/api/premium/deployments` does so for a ' +
      'deployment.',
  ],
  access: paid(1, { freeSibling: '/api/models' }),
  datasets: [modelPrices],
  aliases: { models: 'model' },
  query: z.object({
    model: commaList(text(), { max: 10 }).describe('1 to 10 models or deployments, separated by commas.'),
    input_tokens_per_day: tokenCount,
    output_tokens_per_day: tokenCount,
    cached_input_tokens_per_day: tokenCount.default(0).describe('The part of the input that is read from a cache.'),
    cache_write_tokens_per_day: tokenCount.default(0).describe('The part of the input that is written to a cache.'),
    tokens_per_request: integer({ min: 1, max: 1e9 })
      .optional()
      .describe('The length of a prompt. It picks a long-context tier.'),
    service_tier: choice(SERVICE_TIERS, { default: 'standard', batches: 'batch' })
      .optional()
      .describe('Standard by default.'),
    batch: flag().default(false).describe('The same as `service_tier=batch`.'),
    horizon: choice(HORIZONS, { day: 'daily', week: 'weekly', month: 'monthly', year: 'yearly' }).default('monthly'),
    as_of: asOfParameter,
  }),
  response: z.object({
    workload: z.object({
      input_tokens_per_day: z.int(),
      output_tokens_per_day: z.int(),
      total_tokens_per_day: z.int(),
      cached_input_tokens_per_day: z.int(),
      cache_write_tokens_per_day: z.int(),
      tokens_per_request: z.int().nullable(),
      service_tier: z.enum(SERVICE_TIERS),
    }),
    primary_horizon: z.enum(HORIZONS),
    as_of: filled.dayAsked,
    projections: z.array(
      z.union([
        z.object({
          model: z.string(),
          name: z.string(),
          requested: z.string(),
          provider: z.string().nullable(),
          deployment: DeploymentRef.nullable(),
          matched: z.literal(true),
          rates: z.object({ input_per_1m: z.number(), output_per_1m: z.number(), blended_per_1m: z.number() }),
          pricing: Pricing,
          daily: z.object({ input_cost: z.number(), output_cost: z.number(), total: z.number() }),
          daily_parts: z.array(CostPart),
          rate_sources: z.array(z.string()),
          weekly_total: z.number(),
          monthly_total: z.number(),
          yearly_total: z.number(),
          horizon_total: z.number(),
          deprecation: DeprecationFlag,
          not_measured: z.array(z.string()),
        }),
        z.object({
          model: z.string(),
          matched: z.literal(false),
          reason: z.enum([...MissReason.options, 'price_unknown']),
          why: z.string(),
          suggestions: z.array(z.string()),
        }),
      ]),
    ),
    ranked_cheapest_monthly: z.array(
      z.object({
        model: z.string(),
        provider: z.string().nullable(),
        deployment: DeploymentRef.nullable(),
        monthly_total: z.number(),
      }),
    ),
    not_measured: z.array(z.string()),
    attribution: filled.attribution,
  }),
  example: () => ({
    query: { model: 'gpt-4o,claude-sonnet-4-6', input_tokens_per_day: 1_000_000, output_tokens_per_day: 200_000 },
  }),
});

const DatedBlend = z.object({ date: z.string(), blended: z.number() }).nullable();

export const pricingSeries = defineEndpoint({
  path: '/api/premium/history/pricing/series',
  summary: "A model's price on each day of up to 90.",
  notes: [
    "There is a point for each day on which a source behind that day's price was captured.",
    'A price has changed only if a row that speaks on both sides of the change has. When another source takes ' +
      'over, or a host joins the median, the series can move without counting in `changes_detected`, the changelog ' +
      'or a watch.',
  ],
  access: paid(1, { freeSibling: '/api/models' }),
  datasets: [modelPrices],
  query: z.object({ model: modelParameter, ...rangeParameters }),
  window: boundedWindow(modelPrices, 90),
  floor: { kind: 'series' },
  response: z.object({
    model: z.string(),
    provider: z.string().nullable(),
    deployment: DeploymentRef.nullable(),
    range: DayRange,
    points: z.array(
      z.object({
        date: z.string(),
        input: z.number(),
        output: z.number(),
        blended: z.number(),
        basis: PriceBasis,
        sources: z.array(z.string()),
      }),
    ),
    summary: z.object({
      first: DatedBlend,
      latest: DatedBlend,
      min_blended: z.number().nullable(),
      max_blended: z.number().nullable(),
      delta_pct_blended: z.number().nullable(),
      changes_detected: z.int(),
      days_with_data: z.int(),
      days_missing: z.int(),
    }),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { model: 'gpt-4o' } }),
});
