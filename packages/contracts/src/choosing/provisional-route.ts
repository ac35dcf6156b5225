import { z } from 'zod';
import { defineEndpoint, free } from '../core/endpoint';
import { filled } from '../core/provenance';
import { benchmarkScores } from '../models/datasets';

const Accuracy = z
  .object({
    estimates: z.int(),
    rank_correlation: z.number().describe("Spearman's, between the estimates and the true values."),
    mean_error: z.number().describe('In points of the index, or of SWE-bench.'),
    intervals_held: z.number().describe('The share that held the true value. They claim 0.9.'),
  })
  .nullable();
export type Accuracy = z.infer<typeof Accuracy>;

export const provisionalModels = defineEndpoint({
  path: '/api/intelligence/provisional',
  summary: 'The models whose index is estimated from their other scores, and how accurate such estimates are.',
  access: free,
  datasets: [benchmarkScores],
  response: z.object({
    count: z.int(),
    models: z.array(
      z.object({
        model_id: z.string(),
        provider: z.string().nullable(),
        estimated_eci: z.number(),
        margin: z.number().describe('The true index should be within this, 9 times in 10.'),
        quality: z.number(),
        estimated_from: z.array(z.string()),
      }),
    ),
    accuracy: z
      .object({
        index: Accuracy.describe('Each indexed model, left out in turn and estimated from all its scores.'),
        index_from_one_score: Accuracy.describe('The same, from each of its scores alone.'),
        index_from_older_models: Accuracy.describe('The same as `index`, knowing only the models released before it.'),
        swe_bench: Accuracy.describe('Each SWE-bench Verified run, left out in turn.'),
      })
      .describe('Null where too few models have both.'),
    attribution: filled.attribution,
  }),
});
