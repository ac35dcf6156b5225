import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { decimal, flag, limit, text } from '../core/input';
import { filled } from '../core/provenance';

export const TrendingModel = z.object({
  id: z.string(),
  author: z.string().nullable(),
  name: z.string(),
  likes: z.int(),
  downloads: z.int(),
  trending_score: z.number(),
  pipeline: z.string().nullable(),
  url: z.string(),
  updated: z.string().nullable(),
  normalized_name: z.string(),
});
export type TrendingModel = z.infer<typeof TrendingModel>;

export const trendingModels = defineDataset({
  name: 'trending-models',
  summary: 'The models that trend on the model hub.',
  record: TrendingModel,
  key: ({ id }) => id,
});

export const TrendingRepository = z.object({
  name: z.string(),
  fullName: z.string(),
  description: z.string().nullable(),
  language: z.string().nullable(),
  stars: z.int(),
  url: z.string(),
  matched_markers: z.array(z.string()),
  normalized_name: z.string(),
});
export type TrendingRepository = z.infer<typeof TrendingRepository>;

export const trendingRepositories = defineDataset({
  name: 'trending-repositories',
  summary: 'The most starred AI repositories created on GitHub in the last 30 days.',
  record: TrendingRepository,
  key: ({ fullName }) => fullName,
});

const common = {
  source: filled.source,
  capturedAt: filled.capturedAt,
  notes: z.array(z.string()),
  attribution: filled.attribution,
};

export const aiVelocityPreview = defineEndpoint({
  path: '/api/ai-velocity',
  summary: 'List the models and the AI repositories that are trending.',
  access: free,
  datasets: [trendingModels],
  query: z.object({ limit: limit(15, 30) }),
  response: z.object({ ...common, modelhub: z.array(TrendingModel), github: z.array(TrendingRepository) }),
});

const traction = { traction_score: z.number(), on_both: z.boolean() };
const ScoredModel = TrendingModel.extend(traction);
const ScoredRepository = TrendingRepository.extend(traction);

export const aiVelocity = defineEndpoint({
  path: '/api/premium/ai-velocity',
  summary: 'Rank trending models and repositories by traction, and find the projects that trend in both places.',
  notes: [
    "A model's traction is 3 × likes + 10 × log10(downloads + 1). A repository's is 30 × log10(stars + 1). The " +
      "repositories are the AI projects among GitHub's 100 most starred matches that were created in the last 30 " +
      'days.',
    'A project is `on_both` when the names agree without case, separators, size and format, so that ' +
      '`Wren-8B-Instruct` meets `wren`. Owners are not compared, so a match is only a hint.',
  ],
  access: paid(1, { freeSibling: aiVelocityPreview.path }),
  datasets: [trendingModels],
  query: z.object({
    pipeline: text().optional().describe('Keeps the models of one task, such as text-generation.'),
    language: text().optional().describe('Keeps the repositories in one language.'),
    min_traction: decimal().default(0),
    cross_only: flag().default(false),
  }),
  response: z.object({
    ...common,
    snapshot_captured_at: filled.capturedAt,
    filter: z.object({
      pipeline: z.string().nullable(),
      language: z.string().nullable(),
      min_traction: z.number(),
      cross_only: z.boolean(),
    }),
    cohort_size: z.object({ modelhub: z.int(), github: z.int(), cross_pollinated: z.int() }),
    modelhub_top: z.array(ScoredModel),
    github_top: z.array(ScoredRepository),
    cross_pollinated: z.array(
      z.object({
        normalized_name: z.string(),
        modelhub: ScoredModel,
        github: ScoredRepository,
        combined_traction: z.number(),
      }),
    ),
    summary: z.object({
      modelhub_by_pipeline: z.record(z.string(), z.int()),
      github_by_language: z.record(z.string(), z.int()),
      total_modelhub_likes: z.int(),
      total_github_stars: z.int(),
    }),
  }),
});
