import { z } from 'zod';
import { DayRange, rangeParameters } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { text } from '../core/input';
import { boundedWindow } from '../core/window';
import { newsArticles } from './articles';

export const ATTENTION_WEIGHTS = { NEWS_24H: 4, NEWS_7D: 1, TRENDING_REPO: 2, AGENT_HIT: 0.05 } as const;

export const AttentionEntry = z.object({
  id: z.string(),
  name: z.string(),
  rank: z.int(),
  attention_score: z.number(),
  news_24h: z.int(),
  news_7d: z.int(),
  trending_repos: z.int().nullable(),
  agent_hits: z.int().nullable(),
  raw_score: z.number(),
  top_articles: z.array(z.object({ title: z.string(), url: z.string(), source: z.string(), published_at: z.string() })),
});
export type AttentionEntry = z.infer<typeof AttentionEntry>;

export const attention = defineEndpoint({
  path: '/api/attention',
  summary: 'Rank twelve AI providers by news mentions, trending repositories and agent traffic.',
  notes: [
    '`raw_score` is 4 × `news_24h` + `news_7d` + 2 × `trending_repos` + 0.05 × `agent_hits`, and the highest ' +
      'scores 100. A signal whose source has not loaded is null, and adds nothing.',
    '`agent_hits` are the calls to this service in the last 24 clock hours whose `User-Agent` names one of the ' +
      "provider's agents. Anyone can send any `User-Agent`, so the count is a claim and not proof.",
  ],
  access: free,
  datasets: [newsArticles],
  response: z.object({
    computed_at: z.string(),
    window: z.object({ recent_hours: z.int(), full_hours: z.int() }),
    weights: z.record(z.string(), z.number()),
    providers: z.array(AttentionEntry),
  }),
});

const figure = z.number().nullable();

export const attentionSeries = defineEndpoint({
  path: '/api/premium/attention/series',
  summary: "One provider's attention score on each day of a range of up to 90 days.",
  notes: ["Each day's score is worked out as for `/api/attention`, as of that day's last poll."],
  access: paid(1, { freeSibling: attention.path }),
  datasets: [newsArticles],
  query: z.object({ provider: text(), ...rangeParameters }),
  window: boundedWindow(newsArticles, 90),
  floor: { kind: 'series' },
  response: z.object({
    provider: z.string(),
    range: DayRange,
    summary: z.object({
      first: figure,
      last: figure,
      delta: figure,
      min: figure,
      max: figure,
      avg: figure,
      captured_days: z.int(),
    }),
    series: z.array(
      z.object({
        date: z.string(),
        attention_score: figure,
        rank: figure,
        news_24h: figure,
        news_7d: figure,
        trending_repos: figure,
        agent_hits: figure,
      }),
    ),
  }),
  example: () => ({ query: { provider: 'anthropic' } }),
});
