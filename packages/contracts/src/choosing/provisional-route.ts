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
  notes: [
    'A listed model that Epoch has not indexed gets an estimated index from the scores that it has. Those are ' +
      "Epoch's own runs, LMArena, LLM Stats, EvalPlus, Terminal-Bench and Aider. Recommendations and the frontier " +
      'rank such a model, and mark it `provisional`.',
    'For each benchmark, a straight line is fitted from its scores to the index, with percentages as log-odds. A ' +
      "line needs 8 models that have both, and a correlation of 0.6. A model's estimate is the mean of its lines' " +
      'values, weighted by their precision.',
    'The interval widens far from the fitted models, and allows for benchmarks that err alike. Only an indexed ' +
      'model sets the top of the scale, and quality is cut at 1.',
    'A missing SWE-bench run is estimated in the same way, from the index, Terminal-Bench and Aider. That makes ' +
      "the model's quality for `code` provisional. With fewer than 8 runs to fit, the index alone counts.",
    'Epoch computes its index from some of these benchmarks, which flatters `accuracy`. An estimate from a coding ' +
      'benchmark alone may overstate a coding model at other work.',
  ],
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
