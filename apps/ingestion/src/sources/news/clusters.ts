import { DAY_MS } from '@fairfeed/contracts';
import { newsArticles, newsClusters, StoryArticle, type Story } from '@fairfeed/contracts/news';
import { BY_RULES, Extractor } from '../../knowledge/extraction';
import { defineSource } from '../../collecting';
import { NEWS_ATTRIBUTION, newsFeeds } from './news-feeds';
import { sameStory } from './same-story';

const NEWEST_ARTICLES = 2000;
const STORY_SPAN_MS = 2 * DAY_MS;
/** An article can be older than its story, and joining moves the story's start back. */
const STORIES_LOOK_BACK_MS = 4 * STORY_SPAN_MS;

/** Adds each article to a story, and returns the stories that changed. A story keeps its id and never loses an article. */
export async function growStories(
  known: readonly Story[],
  articles: readonly StoryArticle[],
  extractor: Extractor,
): Promise<Story[]> {
  const stories = structuredClone(known).map((story) => ({ story, start: Date.parse(story.first_seen_at) }));
  const placed = new Set(known.flatMap((story) => story.articles.map(({ id }) => id)));
  const changed = new Set<Story>();
  const byTime = (a: StoryArticle, b: StoryArticle): number => a.publishedAt.localeCompare(b.publishedAt);

  for (const article of articles.filter(({ id }) => !placed.has(id)).sort(byTime)) {
    const time = Date.parse(article.publishedAt);
    const near = stories.filter(({ start }) => Math.abs(start - time) <= STORY_SPAN_MS).map(({ story }) => story);
    const { value: joined, method } = await extractor.extract(sameStory, { article, stories: near });
    const story = joined ?? { cluster_id: article.id, first_seen_at: article.publishedAt, articles: [], method };
    if (!joined) stories.push({ story, start: time });
    story.articles = [...story.articles, article].sort(byTime);
    if (article.publishedAt < story.first_seen_at) story.first_seen_at = article.publishedAt;
    if (method !== BY_RULES) story.method = method;
    changed.add(story);
  }
  return [...changed];
}

export const newsClustersSource = defineSource({
  id: 'news-clusters',
  attribution: NEWS_ATTRIBUTION,
  schedule: '5 * * * *',
  datasets: [newsClusters],
  urls: [],
  after: [newsFeeds.id],
  provenOnRealAnswer: true,
  async collect({ stored, append, setting }) {
    const rows = await stored(newsArticles, { order: 'newest', limit: NEWEST_ARTICLES });
    const articles = rows.map(({ body }) => StoryArticle.parse(body));
    const from = new Date(Date.parse(articles.at(-1)?.publishedAt ?? '1970-02-01') - STORIES_LOOK_BACK_MS);
    const known = (await stored(newsClusters, { from })).map(({ body }) => body);
    await append(newsClusters, await growStories(known, articles, new Extractor(setting)));
  },
});
