import { hash } from 'node:crypto';
import { providersMentioned, type StoredArticle } from '@fairfeed/contracts/news';
import { htmlToText, oneLine, shorten } from '../../knowledge/extraction';
import type { FeedItem } from './feed-items';
import { HACKER_NEWS, type Feed } from './feed-list';

const SNIPPET_LENGTH = 200;
const TITLE_LENGTH = 300;
/** Enough markup to hold a snippet. Some feeds send the whole article. */
const HTML_READ = 8000;
const MAX_CATEGORIES = 12;
const TRACKING = /^(utm_\w+|ref|ref_src|fbclid|gclid|mc_[ce]id|guccounter)$/i;
const INLINE_TAG = /<\/?(?:a|b|i|em|strong|code|span|sub|sup|br)\b[^<>]*>/gi;

/** An item whose dates are yet to be settled against the stored article's. */
export type Listed = Omit<StoredArticle, 'publishedAt' | 'fetchedAt'> & { dated: Date | null };

const readable = (html: string): string => oneLine(/[<&]/.test(html) ? htmlToText(html) : html);

/** A headline may be about `<think>` tags, so only common markup is taken for markup. */
function headline(title: string): string {
  return readable(title.slice(0, HTML_READ).replace(INLINE_TAG, '').replaceAll('<', '&lt;'));
}

function webAddress(link: string | undefined, base: string): URL | null {
  const url = link?.trim() && URL.canParse(link, base) ? new URL(link, base) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.href.length > 2000) return null;
  for (const name of [...url.searchParams.keys()]) if (TRACKING.test(name)) url.searchParams.delete(name);
  if (url.hash.includes('=')) url.hash = '';
  return url;
}

/** The item as an article, or null without a headline and a web address. Its address alone gives its id, since guids repeat. */
export function toArticle(item: FeedItem, feed: Feed, feeds: readonly Feed[]): Listed | null {
  const url = webAddress(item.link, feed.url);
  const title = shorten(headline(item.title ?? ''), TITLE_LENGTH);
  if (!url || !title) return null;

  const sourceDomain = url.hostname.replace(/^www\./, '');
  const snippet = shorten(readable(item.html?.slice(0, HTML_READ) ?? ''), SNIPPET_LENGTH);
  const own = item.categories.map((category) => shorten(headline(category ?? ''), 60));
  const categories = [...new Set([...feed.categories, ...own])].filter(Boolean).slice(0, MAX_CATEGORIES);
  const publisher = feed === HACKER_NEWS ? feeds.find(({ site }) => site === sourceDomain) : feed;
  const dated = new Date(item.date ?? NaN);
  return {
    id: hash('sha256', sourceDomain + url.pathname.replace(/\/$/, '') + url.search + url.hash).slice(0, 16),
    title,
    url: url.href,
    source: feed.name,
    sourceDomain,
    snippet,
    categories,
    feed: feed.id,
    outlet: publisher?.name ?? sourceDomain,
    providers: providersMentioned([title, snippet, ...categories, feed.name].join(' | ')),
    dated: dated.getTime() > 0 ? dated : null,
  };
}
