import { parseFeed } from 'feedsmith';
import { z } from 'zod';
import { SourceError, type Collecting } from '../../collecting';

/** An entry of any feed, as the publisher wrote it. */
export interface FeedItem {
  title: string | undefined;
  link: string | undefined;
  html: string | undefined;
  date: string | undefined;
  categories: (string | undefined)[];
}

export const HACKER_NEWS_SEARCH = 'https://hn.algolia.com/api/v1/search_by_date';
/** The next poll is the retry. */
const REQUEST = { attempts: 1, timeoutMs: 20_000, maxBytes: 8 * 1024 * 1024 };

function itemsOf(xml: string): FeedItem[] {
  const { format, feed } = parseFeed(xml);
  if (format === 'atom') {
    return (feed.entries ?? []).map((entry) => ({
      title: entry.title?.value,
      link: entry.links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href,
      html: entry.summary?.value ?? entry.content?.value,
      date: entry.published ?? entry.updated,
      categories: entry.categories?.map(({ term }) => term) ?? [],
    }));
  }
  if (format !== 'rss') throw new Error(`It is ${format}.`);
  return (feed.items ?? []).map((item) => ({
    title: item.title,
    link: item.link ?? (item.guid?.isPermaLink === false ? undefined : item.guid?.value),
    html: item.description ?? item.content?.encoded,
    date: item.pubDate ?? item.dc?.dates?.[0],
    categories: item.categories?.map(({ name }) => name) ?? [],
  }));
}

export async function readFeed({ http }: Collecting, url: string): Promise<FeedItem[]> {
  const xml = await http.xml(url, REQUEST);
  try {
    return itemsOf(xml);
  } catch (cause) {
    throw new SourceError('malformed', 'The answer is not an RSS or Atom feed.', { cause });
  }
}

const Hit = z.object({
  objectID: z.string(),
  title: z.string(),
  url: z.string().nullish(),
  story_text: z.string().nullish(),
  created_at: z.string(),
});

export async function readHackerNews({ http, keepValid }: Collecting, url: string): Promise<FeedItem[]> {
  const [search = url] = await http.listing(HACKER_NEWS_SEARCH, [url]);
  const { hits } = await http.json(search, z.object({ hits: z.array(z.unknown()) }), REQUEST);
  return keepValid(Hit, hits).map((hit) => ({
    title: hit.title,
    link: hit.url || `https://news.ycombinator.com/item?id=${encodeURIComponent(hit.objectID)}`,
    html: hit.story_text ?? undefined,
    date: hit.created_at,
    categories: [],
  }));
}
