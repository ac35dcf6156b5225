import { dayOf, type Attribution } from '@fairfeed/contracts';
import { feedHealth, newsArticles, type StoredArticle } from '@fairfeed/contracts/news';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { tallyPolls, type FeedPoll } from './feed-health';
import { readFeed, readHackerNews } from './feed-items';
import { feedUrls, HACKER_NEWS, listFeeds, type Feed } from './feed-list';
import { toArticle, type Listed } from './to-article';

export const NEWS_ATTRIBUTION: Attribution = {
  source: "Publishers' feeds and Hacker News: headline, link and 200 characters",
  source_url: null,
  license: "Each publisher's copyright",
  redistribution: 'unknown',
};

const ABOUT_AI = /\b(AI|LLMs?|machine learning|artificial intelligence|neural|chatbots?)\b/i;

const isAboutAi = ({ title, snippet, categories, providers }: Listed): boolean =>
  providers.length > 0 || ABOUT_AI.test([title, snippet, ...categories].join(' '));

async function poll(run: Collecting, feed: Feed, feeds: readonly Feed[]): Promise<FeedPoll & { listed: Listed[] }> {
  try {
    const items = await (feed === HACKER_NEWS ? readHackerNews : readFeed)(run, feed.url);
    const usable = items.flatMap((item) => toArticle(item, feed, feeds) ?? []);
    run.drop(items.length - usable.length);
    return { feed, items: usable.length, error: null, listed: feed.only_ai ? usable.filter(isAboutAi) : usable };
  } catch (error) {
    await run.part(feed.id, () => Promise.reject(SourceError.from(error)));
    // The message is served to buyers, and an operator's feed address may be private.
    return { feed, items: 0, error: SourceError.from(error).message.replace(/https?:\S+/g, 'its address'), listed: [] };
  }
}

/** One article for each address. The feed that listed it first keeps it, unless that was Hacker News. */
function settle(listed: readonly Listed[], stored: ReadonlyMap<string, StoredArticle>, now: Date): StoredArticle[] {
  const articles = new Map<string, StoredArticle>();
  for (const { dated, ...article } of listed) {
    const earlier = stored.get(article.id);
    const heldByAnother = earlier && earlier.feed !== article.feed && earlier.feed !== HACKER_NEWS.id;
    if (heldByAnother || articles.has(article.id)) continue;
    const fetchedAt = earlier?.fetchedAt ?? now.toISOString();
    // A missing or future date would keep an article at the top for ever.
    const publishedAt = dated && dated < new Date(fetchedAt) ? dated.toISOString() : fetchedAt;
    articles.set(article.id, { ...article, publishedAt, fetchedAt });
  }
  return [...articles.values()];
}

export const newsFeeds = defineSource({
  id: 'news-feeds',
  attribution: NEWS_ATTRIBUTION,
  schedule: '*/10 * * * *',
  datasets: [newsArticles, feedHealth],
  urls: feedUrls(),
  provenOnRealAnswer: true,
  async collect(run) {
    const feeds = listFeeds(run.setting('CURATED_DIR'));
    const polls = await Promise.all(feeds.map((feed) => poll(run, feed, feeds)));
    if (polls.every(({ error }) => error)) throw new SourceError('unreachable', 'No feed could be read.');

    const listed = polls.flatMap((each) => each.listed);
    const stored = await run.stored(newsArticles, { keys: listed.map(({ id }) => id) });
    await run.append(newsArticles, settle(listed, new Map(stored.map(({ key, body }) => [key, body])), run.now));
    // An empty partition for each feed gives it an age of its own, so that the news goes stale when most feeds have died.
    for (const { feed, error } of polls) if (!error) await run.append(newsArticles, [], { partition: feed.id });
    const [tally] = await run.stored(feedHealth, { keys: [dayOf(run.now)] });
    await run.append(feedHealth, [tallyPolls(tally?.body, polls, run.now)]);
  },
});
