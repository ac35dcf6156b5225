import { dayOf, round, wordsOf } from '@fairfeed/contracts';
import { outletsOf, type Cluster, type Story, type StoryArticle, type VerifiedStory } from '@fairfeed/contracts/news';
import { groupBy } from '../../../answering';

const TIERS = [
  [1, 'single'],
  [3, 'limited'],
  [7, 'moderately-corroborated'],
  [15, 'broadly-verified'],
] as const;

export function widestFirst(a: Story, b: Story): number {
  return outletsOf(b).length - outletsOf(a).length || b.first_seen_at.localeCompare(a.first_seen_at);
}

export function toCluster(story: Story): Cluster {
  const sources = outletsOf(story);
  return {
    cluster_id: story.cluster_id,
    date: dayOf(story.first_seen_at),
    article_count: story.articles.length,
    source_count: sources.length,
    sources,
    article_ids: story.articles.map(({ id }) => id),
    hero: story.articles[0] as StoryArticle,
    first_seen_at: story.first_seen_at,
    corroboration_band: sources.length >= 4 ? 'broad' : sources.length >= 2 ? 'limited' : 'single',
    method: story.method,
  };
}

export function toVerifiedStory(story: Story): VerifiedStory {
  const { cluster_id, date, hero, source_count, article_count, first_seen_at, corroboration_band, method } =
    toCluster(story);
  const lastSeenAt = story.articles.at(-1)?.publishedAt ?? first_seen_at;
  return {
    cluster_id,
    date,
    claim_proxy: hero.title,
    hero_url: hero.url,
    verification: {
      tier: TIERS.find(([most]) => source_count <= most)?.[1] ?? 'widely-reported',
      source_count,
      article_count,
      source_diversity_score: round(source_count / article_count, 2),
      time_span_hours: round((Date.parse(lastSeenAt) - Date.parse(first_seen_at)) / 3_600_000, 1),
      first_seen_at,
      last_seen_at: lastSeenAt,
      corroboration_band,
    },
    sources: [...groupBy(story.articles, ({ outlet }) => outlet)].map(([source, articles]) => ({
      source,
      article_count: articles.length,
      first_published: articles[0]?.publishedAt ?? first_seen_at,
    })),
    articles: story.articles,
    method,
  };
}

/** Whether a headline of the story contains the claim, or shares half of their joint words with it. */
export function reportsClaim(story: Story, claim: string): boolean {
  const claimed = wordsOf(claim);
  return story.articles.some(({ title }) => {
    const words = wordsOf(title);
    const shared = new Set(claimed.filter((word) => words.includes(word))).size;
    const contains = claimed.length > 0 && words.join(' ').includes(claimed.join(' '));
    return contains || shared / new Set([...claimed, ...words]).size >= 0.5;
  });
}
