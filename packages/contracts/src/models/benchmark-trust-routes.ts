import { z } from 'zod';
import { defineEndpoint, free, paid, preview } from '../core/endpoint';
import { choice, text } from '../core/input';
import { filled } from '../core/provenance';
import {
  BENCHMARK_CATEGORIES,
  BenchmarkEntry,
  benchmarkRegistry,
  benchmarkScores,
  BenchmarkStatus,
  ContaminationRisk,
} from './datasets';

const query = z.object({
  benchmark: text().optional().describe('An id or name from the registry.'),
  category: choice(BENCHMARK_CATEGORIES, { coding: 'code' }).optional(),
});
const filter = z.object({ benchmark: z.string().nullable(), category: z.string().nullable() });

const TrustBand = z.object({
  id: z.string(),
  name: z.string(),
  category: z.string(),
  trust_band: z.enum(['deprecated', 'contaminated', 'saturated', 'reliable', 'use_with_caution']),
  trust_score: z.number(),
});

export const BenchmarkTrust = TrustBand.extend({
  status: BenchmarkStatus,
  contamination_risk: ContaminationRisk,
  frontier_score: z.number().nullable(),
  score_range: z.string().nullable(),
  signals: z.object({
    ceiling_proximity: z.enum(['at_ceiling', 'high', 'headroom', 'unknown']),
    frontier_compression: z.enum(['compressed', 'moderate', 'discriminating', 'unknown']),
    top_score_spread: z.number().nullable(),
    models_scored: z.int(),
  }),
  recommendation: z.string(),
  why: z.string(),
  not_measured: z.array(z.string()),
  leaderboard_url: z.string().nullable(),
  source_url: z.string(),
});
export type BenchmarkTrust = z.infer<typeof BenchmarkTrust>;

export const benchmarkTrustVerdict = defineEndpoint({
  path: '/api/premium/benchmark-trust-verdict',
  summary: 'Say how far each benchmark can still be trusted.',
  access: paid(1, { freeSibling: '/api/preview/benchmark-trust-verdict' }),
  datasets: [benchmarkRegistry, benchmarkScores],
  query,
  response: z.object({
    capturedAt: filled.capturedAt,
    filter,
    count: z.int(),
    verdicts: z.array(BenchmarkTrust),
    attribution: filled.attribution,
  }),
});

export const benchmarkTrustPreview = defineEndpoint({
  path: '/api/preview/benchmark-trust-verdict',
  summary: 'The trust band and score of up to eight benchmarks.',
  access: preview(benchmarkTrustVerdict.path),
  datasets: [benchmarkRegistry, benchmarkScores],
  query,
  response: z.object({ filter, count: z.int(), verdicts: z.array(TrustBand) }),
});

export const listBenchmarkRegistry = defineEndpoint({
  path: '/api/benchmark-registry',
  summary: 'List the known benchmarks, with their ids and where their results are.',
  access: free,
  datasets: [benchmarkRegistry],
  response: z.object({
    benchmarks: z.array(
      BenchmarkEntry.pick({
        id: true,
        name: true,
        category: true,
        status: true,
        max_score: true,
        leaderboard_url: true,
      }),
    ),
  }),
});
