import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { wordsOf } from '../core/terms';

export const Article = z.object({
  id: z.string(),
  title: z.string(),
  url: z.string(),
  source: z.string().describe('The feed that listed it.'),
  sourceDomain: z.string(),
  snippet: z.string(),
  categories: z.array(z.string()),
  publishedAt: z.iso.datetime(),
  fetchedAt: z.iso.datetime(),
});
export type Article = z.infer<typeof Article>;

export const StoredArticle = Article.extend({
  feed: z.string(),
  /** Who published it. For a link on Hacker News, that is the site behind the link. */
  outlet: z.string(),
  /** Ids of the attention providers that it mentions. */
  providers: z.array(z.string()),
});
export type StoredArticle = z.infer<typeof StoredArticle>;

/** The tag of a provider, category or feed, however its name is spelled. */
export function articleTag(kind: 'provider' | 'category' | 'from', name: string): string {
  return `${kind}:${wordsOf(name).join('')}`;
}

export const newsArticles = defineDataset({
  name: 'news-articles',
  summary: 'Headlines from AI news feeds and Hacker News, one for each address.',
  record: StoredArticle,
  key: (article) => article.id,
  index: (article) => ({
    at: article.publishedAt,
    // Postgres would keep "openai/gpt-5.6" as one token.
    text: wordsOf(`${article.title} ${article.snippet}`).join(' '),
    tags: [
      ...article.providers.map((id) => articleTag('provider', id)),
      ...article.categories.map((category) => articleTag('category', category)),
      ...[article.feed, article.source, article.sourceDomain].map((name) => articleTag('from', name)),
    ],
  }),
  large: true,
});

export const FeedTally = z.object({
  id: z.string(),
  name: z.string(),
  polls: z.int(),
  polls_ok: z.int(),
  polls_empty: z.int(),
  polls_error: z.int(),
  articles_total: z.int().describe('Items that the feed listed, summed over its polls.'),
  last_status: z.enum(['ok', 'empty', 'error']),
  last_error: z.string().nullable(),
  last_seen_at: z.string().nullable().describe("The day's last poll that gave items."),
});
export type FeedTally = z.infer<typeof FeedTally>;

export const FeedDay = z.object({ date: z.string(), updated_at: z.string(), sources: z.array(FeedTally) });
export type FeedDay = z.infer<typeof FeedDay>;

export const feedHealth = defineDataset({
  name: 'news-feed-health',
  summary: "How each news feed's polls went, by day.",
  retention: { kind: 'daily-versions' },
  record: FeedDay,
  key: (day) => day.date,
  index: (day) => ({ at: day.updated_at }),
  large: true,
  public: false,
});
