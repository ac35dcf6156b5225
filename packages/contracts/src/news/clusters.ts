import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { wordsOf } from '../core/terms';
import { newsArticles, StoredArticle } from './articles';

export const StoryArticle = StoredArticle.pick({
  id: true,
  title: true,
  url: true,
  source: true,
  outlet: true,
  publishedAt: true,
});
export type StoryArticle = z.infer<typeof StoryArticle>;

export const Story = z.object({
  cluster_id: z.string(),
  first_seen_at: z.iso.datetime(),
  /** Oldest first. */
  articles: z.array(StoryArticle).min(1),
  method: z.string(),
});
export type Story = z.infer<typeof Story>;

export const outletsOf = (story: Story): string[] => [...new Set(story.articles.map(({ outlet }) => outlet))];

/** The tag of the stories with this many outlets or more. */
export const outletsTag = (atLeast: number): string => `outlets:${atLeast}`;

export const newsClusters = defineDataset({
  name: 'news-clusters',
  summary: 'Articles grouped by the story that they report.',
  derivedFrom: [newsArticles],
  record: Story,
  key: (story) => story.cluster_id,
  index: (story) => ({
    at: story.first_seen_at,
    tags: outletsOf(story).map((_, index) => outletsTag(index + 1)),
    text: story.articles.flatMap(({ title }) => wordsOf(title)).join(' '),
  }),
  large: true,
});
