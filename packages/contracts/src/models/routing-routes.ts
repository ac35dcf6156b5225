import { z } from 'zod';
import { defineEndpoint, paid, preview } from '../core/endpoint';
import { decimal, flag, integer } from '../core/input';
import { filled } from '../core/provenance';
import { ProviderState, providerStatus } from '../providers/datasets';
import { benchmarkScores, modelDeprecations, modelPrices } from './datasets';
import {
  allowPreview,
  DeploymentRef,
  DeprecationFlag,
  modelParameter,
  Pricing,
  provisionalQuality,
  scoreCoverage,
  Task,
  taskParameter,
} from './rows';

/** What any recommendation of a model rests on. */
export const RANKING_DATASETS = [modelPrices, benchmarkScores, modelDeprecations] as const;

const limits = {
  budget: decimal().optional().describe('The highest blended price, in USD per million tokens.'),
  min_quality: decimal({ max: 1 }).optional(),
  allow_preview: allowPreview,
};
const weight = decimal({ max: 1000 }).optional();

const RankedModel = z.object({
  id: z.string(),
  name: z.string(),
  provider: z.string().nullable(),
  openSource: z.boolean().nullable(),
  contextWindow: z.int().nullable(),
});

const chosen = {
  deployment: DeploymentRef.nullable().describe(
    'Where to call it: its maker, else its cheapest host whose price is confirmed.',
  ),
  ...provisionalQuality,
};

export const routing = defineEndpoint({
  path: '/api/premium/routing',
  summary: 'Rank models for a task by your own weights on quality, availability, cost and latency.',
  notes: [
    'A candidate has a quality above 0 and a price from a maker or host, and is not withdrawn. `deployment` says ' +
      "where to call it, and is null if there is no mainstream host. `pricing` is the model's own, as in " +
      '`/api/models`.',
    'The weights are 0.4 for quality, 0.3 for availability, 0.2 for cost and 0.1 for latency. Each weight that ' +
      'you give replaces its default, and all are then normalised.',
    'Each part runs from 0 to 1. Cost is (2 − log10 of the blended price) / 3. Latency is (4 − log10 of the p95 ' +
      "in ms) / 2, from the maker's probes. Where it is not measured, its weight is shared out.",
    'Availability is 1 if the maker is operational, 0.7 if unknown, 0.5 if degraded and 0 if down. It is unknown ' +
      'where the maker does not sell the model, or where the status is over 30 minutes old.',
  ],
  access: paid(1, { freeSibling: '/api/preview/routing' }),
  datasets: RANKING_DATASETS,
  query: z.object({
    task: taskParameter,
    ...limits,
    top_n: integer({ min: 1, max: 10 }).default(5),
    w_quality: weight,
    w_availability: weight,
    w_cost: weight,
    w_latency: weight,
  }),
  response: z.object({
    task: Task,
    weights: z.object({ quality: z.number(), availability: z.number(), cost: z.number(), latency: z.number() }),
    recommendations: z.array(
      z.object({
        rank: z.int(),
        model: RankedModel,
        ...chosen,
        pricing: Pricing,
        status: ProviderState,
        deprecation: DeprecationFlag,
        composite_score: z.number(),
        components: z.object({
          quality: z.number(),
          availability: z.number(),
          cost: z.number(),
          latency: z.number().nullable(),
        }),
      }),
    ),
    why: z.string(),
    not_measured: z.array(z.string()),
    ...scoreCoverage,
    attribution: filled.attribution,
  }),
  example: () => ({ query: { task: 'code', budget: 15 } }),
});

export const routingPreview = defineEndpoint({
  path: '/api/preview/routing',
  summary: 'The top model for a task, without its scores.',
  access: preview(routing.path, 5),
  datasets: RANKING_DATASETS,
  query: z.object({ task: taskParameter }),
  response: z.object({
    task: Task,
    computed_at: z.string(),
    recommendation: z.object({ model: z.string(), provider: z.string().nullable() }).nullable(),
  }),
  example: () => ({ query: { task: 'code' } }),
});

export const RouteChoice = z.object({
  rank: z.int(),
  model: RankedModel,
  ...chosen,
  pricing: Pricing,
  quality: z.object({
    task_score: z.number(),
    trust_discounted: z.number(),
    contamination_note: z.string().nullable(),
  }),
  usage: z.object({
    corroborated: z.boolean(),
    rank: z.int().nullable(),
    share_pct: z.number().nullable(),
    trend: z.string().nullable(),
  }),
  latency: z.object({ measured_p95_ms: z.number().nullable(), source: z.enum(['probe', 'unmeasured']) }),
  operational: z.object({
    /** Null where the state is unknown. */
    ok: z.boolean().nullable(),
    status: ProviderState,
    source: z.enum(['status_page', 'unavailable']),
  }),
  deprecation: DeprecationFlag,
  composite_score: z.number(),
  why: z.string(),
});
export type RouteChoice = z.infer<typeof RouteChoice>;

export const RouteQuery = z.object({ task: Task, model: z.string().nullable() });

const RouteTrust = z.object({
  usage_corroborated: z.boolean(),
  benchmark_contamination: z.enum(['low', 'medium', 'high', 'unknown']),
  operational_layer: z.enum(['live', 'partial', 'unavailable']),
  latency_layer: z.enum(['measured', 'partial', 'unavailable']),
});

const routeQuery = z.object({
  task: taskParameter,
  model: modelParameter.optional().describe('Judge this model, and offer the best others as runners-up.'),
  max_latency_p95_ms: integer({ min: 1 }).optional().describe('Drops providers that were measured slower.'),
  require_operational: flag().default(true),
  exclude_deprecated: flag().default(true),
  ...limits,
});

export const routeVerdict = defineEndpoint({
  path: '/api/premium/route-verdict',
  summary: 'Name the one model to use for a task right now, and say why.',
  notes: [
    'By default, providers that are degraded, down or triaged `failover_now` are dropped, and so are models with ' +
      'any retirement notice. Only the models within 90% of the best remaining quality are kept, so there may be ' +
      'fewer than three runners-up.',
    'The score is 0.5 × discounted quality + 0.2 × cost + 0.15 × latency + 0.15 × availability, with the parts of ' +
      '`/api/premium/routing`. A model in the curated file `model-usage.yaml`, which ships empty, gets 0.05 more.',
    'With `model`, that model is judged, even if it is a preview. If it is not to be used, a free error says why.',
  ],
  access: paid(1, { freeSibling: '/api/preview/route-verdict' }),
  datasets: [...RANKING_DATASETS, providerStatus],
  optional: [providerStatus],
  query: routeQuery,
  response: z.object({
    query: RouteQuery,
    capturedAt: filled.capturedAt,
    verdict: RouteChoice,
    runners_up: z.array(RouteChoice),
    trust: RouteTrust,
    not_measured: z.array(z.string()),
    ...scoreCoverage,
    attribution: filled.attribution,
  }),
  example: () => ({ query: { task: 'code' } }),
});

export const routeVerdictPreview = defineEndpoint({
  path: '/api/preview/route-verdict',
  summary: 'The model to use for a task right now, without runners-up.',
  access: preview(routeVerdict.path),
  datasets: routeVerdict.datasets,
  optional: routeVerdict.optional,
  query: routeQuery,
  response: z.object({ query: RouteQuery, verdict: RouteChoice, trust: RouteTrust }),
  example: () => ({ query: { task: 'code' } }),
});
