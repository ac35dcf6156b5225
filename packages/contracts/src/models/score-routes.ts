import { z } from 'zod';
import { DayRange, rangeParameters } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, commaList, text } from '../core/input';
import { filled } from '../core/provenance';
import { boundedWindow, openWindow } from '../core/window';
import { ProviderState } from '../providers/datasets';
import { benchmarkScores, ContaminationRisk, modelPrices, NAMED_BENCHMARKS } from './datasets';
import {
  asOfParameter,
  DeprecationFlag,
  modelParameter,
  Pricing,
  scoreCoverage,
  Scores,
  Task,
  taskParameter,
  Tier,
  DeploymentRef,
  Dispute,
  MissReason,
} from './rows';

export const listBenchmarks = defineEndpoint({
  path: '/api/benchmarks',
  summary: 'List the scores of each model on the five named benchmarks.',
  notes: [
    "A model's best run counts, and an independent run outranks its maker's report. `math` is MATH level 5. " +
      'Current models no longer report HumanEval or MMLU-Pro, so rankings do not use these five benchmarks.',
  ],
  access: free,
  datasets: [benchmarkScores],
  response: z.object({
    lastUpdated: filled.capturedAt,
    benchmarks: z.array(z.object({ id: z.string(), name: z.string() })),
    models: z.array(
      z.object({
        model: z.string(),
        provider: z.string().nullable(),
        scores: Scores,
        self_reported: z.array(z.string()),
      }),
    ),
    attribution: filled.attribution,
  }),
});

export const benchmarkSeries = defineEndpoint({
  path: '/api/premium/history/benchmarks/series',
  summary: "A model's score on one benchmark, on each day of up to 90.",
  access: paid(1, { freeSibling: '/api/benchmarks' }),
  datasets: [benchmarkScores],
  query: z.object({
    model: modelParameter,
    benchmark: choice(NAMED_BENCHMARKS, { swe_bench_verified: 'swe_bench', gpqa: 'gpqa_diamond' }),
    ...rangeParameters,
  }),
  window: boundedWindow(benchmarkScores, 90),
  floor: { kind: 'series' },
  response: z.object({
    model: z.string(),
    /** The snapshot that was scored, where the name itself was not. */
    scored_as: z.string().nullable(),
    benchmark: z.enum(NAMED_BENCHMARKS),
    range: DayRange,
    points: z.array(z.object({ date: z.string(), score: z.number() })),
    summary: z.object({
      min_score: z.number().nullable(),
      max_score: z.number().nullable(),
      delta_pp: z.number().nullable(),
    }),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { model: 'gpt-4.1', benchmark: 'gpqa_diamond' } }),
});

const IndexRow = z.object({
  model_id: z.string(),
  name: z.string(),
  provider: z.string().nullable(),
  capability_index: z.number(),
  rank: z.int(),
});

export const capabilityRanking = defineEndpoint({
  path: '/api/intelligence',
  summary: 'Rank the models by capability index.',
  notes: [
    "The ranking uses Epoch AI's Capabilities Index (ECI). A model's points are its ECI. For `code`, they are the " +
      "mean of the ECI and Epoch's SWE-bench Verified run, rescaled to the ECI's mean and deviation.",
    'Quality is max(0, 1 − (best points − points) / 40). The index is 100 × general quality × a discount, and a ' +
      'subscore is the same for its task.',
    "The discount is the mean, over the task's benchmarks, of contamination × status. Contamination is 1 if low, " +
      '0.92 if medium and 0.78 if high. Status is 1 if active, 0.85 if saturated and 0.7 if deprecated.',
    'The index is relative to the best model, so it falls when a better one appears. `creative` and `reasoning` ' +
      'have no measure of their own. This route does not use LMArena, Terminal-Bench or Aider.',
    '`scores_as_of` is the release date of the newest indexed model. `unscored_newer` has up to 25 models that ' +
      'came out later. It then has up to 25 with no release date, whose name, version and notices do not show them ' +
      'to be old.',
  ],
  access: free,
  datasets: [benchmarkScores],
  response: z.object({
    as_of: filled.capturedAt,
    methodology_version: z.string(),
    methodology_url: z.string(),
    count: z.int(),
    models: z.array(IndexRow),
    /** How many of the models that each source names were found in the price lists. */
    join_rates: z.array(z.object({ source: z.string(), names: z.int(), joined: z.int() })),
    ...scoreCoverage,
    attribution: filled.attribution,
  }),
});

const Intelligence = IndexRow.extend({
  as_of: z.string().nullable(),
  subscores: z.record(Task, z.number()),
  trust: z.object({
    contamination: ContaminationRisk.nullable(),
    benchmarks_used: z.array(z.string()),
    coverage: z.number(),
    low_coverage: z.boolean(),
    flagged: z.array(z.string()),
  }),
  methodology_version: z.string(),
});

export const modelIntelligence = defineEndpoint({
  path: '/api/premium/model-intelligence',
  summary: 'The capability index of one model or all, with subscores by task and how far to trust them.',
  access: paid(1, { freeSibling: '/api/intelligence' }),
  datasets: [benchmarkScores],
  query: z.object({ model: modelParameter.optional() }),
  response: z.object({
    capturedAt: filled.capturedAt,
    methodology_version: z.string(),
    model: Intelligence.optional(),
    count: z.int().optional(),
    models: z.array(Intelligence).optional(),
    ...scoreCoverage,
    attribution: filled.attribution,
  }),
});

export const intelligenceHistory = defineEndpoint({
  path: '/api/premium/model-intelligence/history',
  summary: "A model's capability index and rank over time.",
  access: paid(1, { freeSibling: '/api/intelligence' }),
  datasets: [benchmarkScores],
  query: z.object({ model: modelParameter, ...rangeParameters }),
  window: openWindow(benchmarkScores),
  floor: { kind: 'series' },
  response: z.object({
    model: z.string(),
    from: z.string().nullable(),
    to: z.string(),
    methodology_version: z.string(),
    points: z.array(z.object({ date: z.string(), capability_index: z.number(), rank: z.int() })),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { model: 'gpt-4.1' } }),
});

export const compareModels = defineEndpoint({
  path: '/api/premium/compare/models',
  summary: 'Compare two to five models on price, context, status and scores.',
  notes: ['An undated name with no scores shows those of its newest scored snapshot, and names that in `scored_as`.'],
  access: paid(1, { freeSibling: '/api/models' }),
  datasets: [modelPrices],
  aliases: { models: 'ids' },
  query: z.object({ ids: commaList(text(), { min: 2, max: 5 }), as_of: asOfParameter }),
  response: z.object({
    as_of: filled.dayAsked,
    benchmark_keys: z.array(z.string()),
    models: z.array(
      z.union([
        z.object({
          matched: z.literal(true),
          requested: z.string(),
          id: z.string(),
          name: z.string(),
          provider: z.string().nullable(),
          deployment: DeploymentRef.nullable(),
          tier: Tier.nullable(),
          pricing: Pricing.nullable(),
          context_window: z.int().nullable(),
          disputes: z.array(Dispute),
          status: ProviderState,
          deprecation: DeprecationFlag,
          capability_index: z.number().nullable(),
          scored_as: z.string().nullable(),
          benchmarks: Scores,
        }),
        z.object({
          matched: z.literal(false),
          id: z.string(),
          reason: MissReason,
          why: z.string(),
          suggestions: z.array(z.string()),
        }),
      ]),
    ),
    rankings: z.object({
      cheapest_blended: z.array(z.object({ name: z.string(), blended: z.number() })),
      most_context: z.array(z.object({ name: z.string(), context_window: z.int() })),
      by_benchmark: z.record(z.string(), z.array(z.object({ name: z.string(), score: z.number() }))),
    }),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { ids: 'gpt-4.1,claude-sonnet-4-6' } }),
});

const Point = z.object({ model_id: z.string(), capability: z.number(), blended_price: z.number() });
const NamedPoint = Point.extend({ name: z.string(), provisional: z.boolean() });

export const priceFrontier = defineEndpoint({
  path: '/api/premium/models/frontier',
  summary: 'The models that no other beats on both capability and price.',
  notes: [
    'A model is on the frontier unless another is at least as good on both subscore and price, and better on one. ' +
      'Previews are kept. `dominated_by` is the most capable model that beats it, and of those the cheapest.',
    'The price is per token, and a reasoning model can spend many times more tokens on one task.',
  ],
  access: paid(1, { freeSibling: '/api/intelligence' }),
  datasets: [modelPrices, benchmarkScores],
  query: z.object({ task: taskParameter }),
  response: z.object({
    verdict_kind: z.literal('price_performance_frontier'),
    task: Task,
    frontier: z.array(NamedPoint),
    dominated: z.array(NamedPoint.extend({ dominated_by: Point })),
    counts: z.object({ priced: z.int(), frontier: z.int(), dominated: z.int() }),
    why: z.string(),
    not_measured: z.array(z.string()),
    ...scoreCoverage,
    attribution: filled.attribution,
  }),
  example: () => ({ query: { task: 'code' } }),
});
