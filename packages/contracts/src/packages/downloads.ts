import { z } from 'zod';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, limit } from '../core/input';
import { filled, staleMark } from '../core/provenance';
import { DOWNLOAD_CATEGORIES, DownloadCategory, packageCohort, packageDownloads } from './datasets';
import { Counts } from './releases';

export const Downloads = z.object({
  name: z.string(),
  category: DownloadCategory,
  description: z.string().nullable(),
  homepage: z.string().nullable(),
  downloads_last_day: z.int(),
  downloads_last_week: z.int(),
  downloads_last_month: z.int(),
  stale: staleMark,
});
export type Downloads = z.infer<typeof Downloads>;

export const pypiTrending = defineEndpoint({
  path: '/api/packages/pypi/ai-trending',
  summary: 'Rank tracked PyPI packages by their downloads in the last month.',
  access: free,
  datasets: [packageDownloads, packageCohort],
  query: z.object({ category: choice(DOWNLOAD_CATEGORIES).optional(), limit: limit(100, 200) }),
  response: z.object({
    capturedAt: filled.capturedAt,
    total_packages: z.int(),
    total_downloads_last_month: z.int(),
    filters: z.object({ category: z.string().nullable(), limit: z.int() }),
    packages: z.array(Downloads.extend({ rank: z.int(), rank_in_category: z.int() })),
    attribution: filled.attribution,
  }),
});

export const MomentumRow = Downloads.extend({
  weekly_avg_in_last_month: z.number().nullable().describe('Of the month without its last week.'),
  momentum_ratio: z.number().nullable(),
  daily_rate_ratio: z
    .number()
    .nullable()
    .describe('Downloads a day in the last week, over those in the 23 days before. Flat is 1.'),
  velocity_ratio: z.number().nullable(),
  direction: z.enum(['accelerating', 'steady', 'decelerating', 'insufficient_data']),
  rank_by_momentum: z.int().nullable(),
});
export type MomentumRow = z.infer<typeof MomentumRow>;

export const pypiMomentum = defineEndpoint({
  path: '/api/premium/packages/pypi/momentum',
  summary: 'See which tracked PyPI packages are gaining or losing downloads.',
  notes: [
    "Momentum is the last week's downloads over an average week of the 23 days before it. It is `accelerating` " +
      'above 1.05, and `decelerating` below 0.95.',
  ],
  access: paid(5, { freeSibling: pypiTrending.path }),
  datasets: [packageDownloads, packageCohort],
  response: z.object({
    ecosystem: z.literal('PyPI'),
    computed_at: z.string(),
    source_captured_at: filled.capturedAt,
    total_packages: z.int(),
    totals_by_direction: Counts,
    by_category: z.record(z.string(), Counts),
    notable_movers: z.object({ top_accelerating: z.array(MomentumRow), top_decelerating: z.array(MomentumRow) }),
    packages: z.array(MomentumRow),
    notes: z.array(z.string()),
    attribution: filled.attribution,
  }),
});
