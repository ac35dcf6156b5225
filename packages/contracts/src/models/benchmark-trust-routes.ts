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
  notes: [
    'Trust is 100 × contamination × status × ceiling × spread. Contamination is 1 if low, 0.7 if medium and 0.4 ' +
      'if high. Status is 1 if active, 0.5 if saturated and 0.2 if deprecated.',
    'The ceiling is 0.6 where the best score is 90% of the maximum or more, and 0.85 from 75%. The spread is 0.7 ' +
      'where the top five span under 3 points, and 0.9 under 8.',
    'The band is the first of these that fits. It is `deprecated` by status, and `contaminated` at high risk. It ' +
      'is `saturated` by status, by the ceiling or by a span under 3. It is `reliable` from 80, and otherwise ' +
      '`use_with_caution`.',
    'Status and contamination come from the curated file `benchmark-registry.yaml`. They are model-labelled ' +
      'judgements of published reports, not measurements.',
  ],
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
