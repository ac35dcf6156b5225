import { z } from 'zod';
import { day, resolveRange } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { integer, limit, text } from '../core/input';
import { filled } from '../core/provenance';
import { dayOrRangeParameters } from './article-routes';
import { newsArticles } from './articles';
import { newsClusters, StoryArticle } from './clusters';
import { daysOfNews } from './days';

const Band = z.enum(['single', 'limited', 'broad']);

export const Cluster = z.object({
  cluster_id: z.string(),
  date: z.string(),
  article_count: z.int(),
  source_count: z.int().describe('Distinct outlets.'),
  sources: z.array(z.string()),
  article_ids: z.array(z.string()),
  hero: StoryArticle,
  first_seen_at: z.string(),
  corroboration_band: Band,
  method: z.string(),
});
export type Cluster = z.infer<typeof Cluster>;

export const VerifiedStory = z.object({
  cluster_id: z.string(),
  date: z.string(),
  claim_proxy: z.string().describe('The first headline. That outlets report it does not make it true.'),
  hero_url: z.string(),
  verification: z.object({
    tier: z.enum(['single', 'limited', 'moderately-corroborated', 'broadly-verified', 'widely-reported']),
    source_count: z.int(),
    article_count: z.int(),
    source_diversity_score: z.number(),
    time_span_hours: z.number(),
    first_seen_at: z.string(),
    last_seen_at: z.string(),
    corroboration_band: Band,
  }),
  sources: z.array(z.object({ source: z.string(), article_count: z.int(), first_published: z.string() })),
  articles: z.array(StoryArticle),
  method: z.string(),
});
export type VerifiedStory = z.infer<typeof VerifiedStory>;

const datasets = [newsClusters, newsArticles];
const rangeFields = { from: z.string().optional(), to: z.string().optional(), days_returned: z.int().optional() };

export const clustersOfDay = defineEndpoint({
  path: '/api/history/news/clusters',
  summary: "List a day's 25 most widely reported stories.",
  notes: [
    'Two headlines within two days report one story if they are nearly equal. They also do if they come from ' +
      "different outlets and share at least three telling words, which are 40% of the shorter one's.",
    'A story keeps its id, and belongs to the day of its first article. With no date, the answer is for the ' +
      'latest day that has a story with enough outlets.',
    '`source_count` counts outlets, and a link on Hacker News counts for the site behind it. That many outlets ' +
      'report a claim does not make it true.',
  ],
  access: free,
  datasets,
  query: z.object({
    date: day().optional().describe('By default, the latest day with such a story.'),
    min_sources: integer({ min: 1, max: 50 }).default(1),
  }),
  window: daysOfNews,
  response: z.object({
    tier: z.literal('free'),
    date: z.string(),
    total_clusters: z.int(),
    filtered_count: z.int(),
    returned: z.int(),
    min_sources: z.int(),
    clusters: z.array(Cluster),
    attribution: filled.attribution,
  }),
});

const paidSibling = paid(1, { freeSibling: clustersOfDay.path });
const ClusterDay = z.object({ date: z.string(), count: z.int(), clusters: z.array(Cluster) });

export const clusterHistory = defineEndpoint({
  path: '/api/premium/history/news/clusters/full',
  summary: 'List every story of a day, or of up to 30 days.',
  access: paidSibling,
  datasets,
  query: z.object(dayOrRangeParameters),
  window: daysOfNews,
  floor: { kind: 'samples', least: 1, of: 'stories that join two or more articles' },
  response: z.object({
    mode: z.enum(['single', 'range']),
    ...ClusterDay.partial().shape,
    ...rangeFields,
    total_clusters: z.int().optional(),
    days: z.array(ClusterDay).optional(),
    attribution: filled.attribution,
  }),
});

const VerifiedDay = z.object({
  date: z.string(),
  total_clusters_for_day: z.int(),
  verified_count: z.int(),
  clusters: z.array(Cluster),
});

export const verifiedNews = defineEndpoint({
  path: '/api/premium/history/news/verified',
  summary: 'List the stories that several outlets reported, for a day or up to 30 days.',
  access: paidSibling,
  datasets,
  query: z.object({ ...dayOrRangeParameters, min_sources: integer({ min: 2, max: 50 }).default(4) }),
  window: daysOfNews,
  response: z.object({
    mode: z.enum(['single', 'range']),
    min_sources: z.int(),
    ...VerifiedDay.partial().shape,
    ...rangeFields,
    total_verified: z.int().optional(),
    days: z.array(VerifiedDay).optional(),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { min_sources: 2 } }),
});

export const storyVerification = defineEndpoint({
  path: '/api/premium/news/decision-verified',
  summary: 'Show which outlets reported one story, and when.',
  notes: [
    "`cluster_id=top` is a day's most widely reported story. `/api/history/news/clusters` says how stories are " +
      'formed.',
  ],
  access: paidSibling,
  datasets,
  query: z.object({
    cluster_id: text(64).toLowerCase().describe("A cluster's id, or `top` for the day's most widely reported story."),
    date: day().optional().describe('The day on which the story began.'),
  }),
  response: VerifiedStory.extend({ mode: z.literal('cluster_lookup'), attribution: filled.attribution }),
  example: () => ({ query: { cluster_id: 'top' } }),
});

export const storySearch = defineEndpoint({
  path: '/api/premium/news/decision-verified/search',
  summary: 'Find the stories that match a claim, and how many outlets reported each.',
  access: paidSibling,
  datasets,
  query: z.object({
    q: text().min(3),
    since: day().optional().describe('First day; 30 days back by default, and 90 at most.'),
    until: day().optional(),
    min_sources: integer({ min: 1, max: 50 }).default(2),
    limit: limit(25, 100),
  }),
  window: ({ since, until }, now) => ({
    of: newsArticles,
    ...resolveRange({ from: since, to: until }, now, { maxDays: 90, parameter: 'since' }),
  }),
  response: z.object({
    mode: z.literal('search'),
    query: z.object({ q: z.string(), since: z.string(), until: z.string(), min_sources: z.int(), limit: z.int() }),
    scanned_dates: z.int(),
    total_clusters_scanned: z.int(),
    matched: z.int(),
    returned: z.int(),
    results: z.array(VerifiedStory),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { q: 'OpenAI' } }),
});
