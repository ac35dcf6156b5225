import { daysAgo, round } from '@fairfeed/contracts';
import {
  ATTENTION_PROVIDERS,
  ATTENTION_WEIGHTS,
  type AttentionEntry,
  type StoredArticle,
} from '@fairfeed/contracts/news';
import type { TrendingMentions } from '../../../knowledge/stories/trending-mentions';
import { hitsAt, type Traffic } from '../../../knowledge/stories/signals';

export interface Signals {
  /** Newest first. */
  mentions: readonly StoredArticle[];
  traffic: Traffic;
  repositories: TrendingMentions;
}

/** The providers by attention at a moment, from what was known then. */
export function rankAttention({ mentions, traffic, repositories }: Signals, at: Date): AttentionEntry[] {
  const [weekAgo, dayAgo, end] = [daysAgo(at, 7).toISOString(), daysAgo(at, 1).toISOString(), at.toISOString()];
  const week = mentions.filter(({ publishedAt, fetchedAt }) => publishedAt > weekAgo && fetchedAt <= end);
  const hitsOf = hitsAt(traffic, at);
  const trending = repositories(at);
  const { NEWS_24H, NEWS_7D, TRENDING_REPO, AGENT_HIT } = ATTENTION_WEIGHTS;

  const entries = ATTENTION_PROVIDERS.map(({ id, name }) => {
    const articles = week.filter(({ providers }) => providers.includes(id));
    const lastDay = articles.filter(({ publishedAt }) => publishedAt > dayAgo).length;
    const repos = trending?.filter((providers) => providers.includes(id)).length ?? null;
    const hits = hitsOf(id);
    const raw = lastDay * NEWS_24H + articles.length * NEWS_7D + (repos ?? 0) * TRENDING_REPO + (hits ?? 0) * AGENT_HIT;
    return {
      id,
      name,
      news_24h: lastDay,
      news_7d: articles.length,
      trending_repos: repos,
      agent_hits: hits,
      raw_score: round(raw, 2),
      top_articles: articles
        .slice(0, 3)
        .map(({ title, url, source, publishedAt }) => ({ title, url, source, published_at: publishedAt })),
    };
  }).sort((a, b) => b.raw_score - a.raw_score || a.id.localeCompare(b.id));

  const highest = entries[0]?.raw_score || 1;
  return entries.map((entry, index) => ({
    ...entry,
    rank: index + 1,
    attention_score: round((100 * entry.raw_score) / highest, 1),
  }));
}
