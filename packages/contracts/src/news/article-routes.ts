import { z } from 'zod';
import { day, rangeParameters } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { limit, text } from '../core/input';
import { filled } from '../core/provenance';
import { dayOf, MINUTE_SECONDS } from '../core/time';
import { boundedWindow, openWindow } from '../core/window';
import { Article, feedHealth, FeedTally, newsArticles } from './articles';
import { daysOfNews } from './days';

export const dayOrRangeParameters = {
  date: day().optional().describe('One day. Give this, or `from` and `to`, up to 30 days.'),
  ...rangeParameters,
};

export const Headline = z.object({
  id: z.string(),
  title: z.string(),
  url: z.string(),
  source: z.string(),
  source_domain: z.string(),
  snippet: z.string(),
  categories: z.array(z.string()),
  published_at: z.string(),
});
export type Headline = z.infer<typeof Headline>;

export const latestNews = defineEndpoint({
  path: '/api/news',
  summary: 'List the latest AI headlines.',
  notes: [
    'The articles come from the curated file `news-feeds.yaml`, and from Hacker News stories on AI with over 20 ' +
      'points. Only the headline, the link and 200 characters are kept. A broken feed costs only its own articles.',
    "An article is known by its address, without tracking parameters. A publisher's own entry replaces a Hacker " +
      'News link to it. An article with no date, or with a future one, is dated when it was first seen.',
  ],
  access: free,
  datasets: [newsArticles],
  query: z.object({ category: text().optional(), limit: limit(50, 200) }),
  response: z.object({
    source: filled.source,
    updated: filled.capturedAt,
    count: z.int(),
    articles: z.array(Article),
    sanitization: z.string(),
    attribution: filled.attribution,
  }),
});

export const newsFeed = defineEndpoint({
  path: '/feed.xml',
  summary: 'The latest 50 AI headlines as an Atom feed.',
  access: free,
  contentType: 'application/atom+xml',
  datasets: [newsArticles],
  query: latestNews.query.pick({ category: true }),
  response: latestNews.response.pick({ articles: true }).extend({ updated: filled.fetchedAt }),
});

const NewsDay = z.object({
  date: z.string(),
  captured_at: z.string().nullable().describe("The day's last poll. Null on a day without one."),
  articles_count: z.int().nullable(),
  articles: z.array(Article),
});

export const newsOfDay = defineEndpoint({
  path: '/api/history/news',
  summary: "List the newest 25 headlines as they stood at a day's last poll.",
  access: free,
  datasets: [newsArticles],
  query: z.object({ date: day().optional().describe('Today by default.'), limit: limit(25, 25) }),
  window: daysOfNews,
  response: NewsDay.extend({
    tier: z.literal('free'),
    articles_returned: z.int(),
    premium: z.object({ full: z.string() }),
    attribution: filled.attribution,
  }),
});

export const newsHistory = defineEndpoint({
  path: '/api/premium/history/news/full',
  summary: "List the newest 200 headlines as they stood at each day's last poll.",
  notes: ['A day with no poll has no history, and its counts are null.'],
  access: paid(1, { freeSibling: newsOfDay.path }),
  datasets: [newsArticles],
  query: z.object(dayOrRangeParameters),
  window: (input, now) => daysOfNews(input, now) ?? { of: newsArticles, from: dayOf(now) },
  response: z.object({
    mode: z.enum(['single', 'range']),
    ...NewsDay.partial().shape,
    from: z.string().optional(),
    to: z.string().optional(),
    days_returned: z.int().optional(),
    days: z.array(NewsDay).optional(),
    attribution: filled.attribution,
  }),
});

export const newsSourceHealth = defineEndpoint({
  path: '/api/premium/history/news/source-health',
  summary: 'Show how reliably each news feed answered, by day, for up to 90 days.',
  access: paid(1),
  datasets: [feedHealth],
  query: z.object(rangeParameters),
  window: boundedWindow(feedHealth, 90),
  response: z.object({
    from: z.string(),
    to: z.string(),
    days_returned: z.int(),
    days: z.array(
      z.object({
        date: z.string(),
        total_polls: z.int(),
        updated_at: z.string(),
        last_error: z.string().nullable(),
        sources: z.array(FeedTally.extend({ reliability_pct: z.number() })),
      }),
    ),
  }),
});

export const newsSearch = defineEndpoint({
  path: '/api/premium/news/search',
  summary: 'Search every stored headline.',
  notes: [
    'The search matches the stems of whole words, so it finds plurals too. Relevance is 0.7 × (3 × title hits + ' +
      'snippet hits) / (4 × terms) + 0.3 × recency. Recency runs from 0 to 1 over the matches.',
  ],
  access: paid(1, { strict: false, freeSibling: latestNews.path }),
  datasets: [newsArticles],
  maxAgeSeconds: 30 * MINUTE_SECONDS,
  query: z.object({
    q: text().optional().describe('Words, of which any may match. Omit it to browse the latest.'),
    ...rangeParameters,
    provider: text().optional().describe('A tracked provider that the article mentions, or its feed or site.'),
    category: text().optional(),
    limit: limit(25, 100),
  }),
  window: openWindow(newsArticles),
  response: z.object({
    query: z.string().nullable(),
    filters: z.object({
      from: z.string().nullable(),
      to: z.string().nullable(),
      provider: z.string().nullable(),
      category: z.string().nullable(),
    }),
    total_corpus: z.int(),
    matched: z.int(),
    returned: z.int(),
    truncated: z.boolean().describe('Only the newest 5,000 matches were ranked. Narrow the dates to reach the rest.'),
    results: z.array(Headline.extend({ relevance: z.number(), matched_terms: z.array(z.string()) })),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { q: 'anthropic model', limit: 5 } }),
});
