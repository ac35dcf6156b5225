import { z } from 'zod';
import { readCurated } from '../../collecting';
import { HACKER_NEWS_SEARCH } from './feed-items';

const Feed = z.strictObject({
  id: z.string().trim().min(1),
  name: z.string().trim().min(1),
  url: z.url({ protocol: /^https?$/ }),
  site: z.string().trim().toLowerCase().optional(),
  only_ai: z.boolean().default(false),
  categories: z.array(z.string()).default([]),
});
export type Feed = z.infer<typeof Feed>;

export const HACKER_NEWS: Feed = {
  id: 'hacker-news',
  name: 'Hacker News',
  url: `${HACKER_NEWS_SEARCH}?query=AI&tags=story&numericFilters=points%3E20&hitsPerPage=50`,
  site: 'news.ycombinator.com',
  only_ai: false,
  categories: ['Community'],
};

/** Hacker News comes last, so that a publisher's own entry outranks a link to it. */
export function listFeeds(curatedDir?: string): Feed[] {
  return [...readCurated('news-feeds.yaml', Feed, curatedDir), HACKER_NEWS];
}

export function feedUrls(): string[] {
  try {
    return [HACKER_NEWS_SEARCH, ...listFeeds().map(({ url }) => url)];
  } catch {
    // A mistake in the operator's file is reported by the poll, and must not stop the service.
    return [HACKER_NEWS_SEARCH];
  }
}
