import { ATTENTION_PROVIDERS, newsArticles } from '@fairfeed/contracts/news';
import type { Store } from '@fairfeed/datastore';
import { hitsAt, loadMentions, loadTraffic } from './signals';

const ARTICLES_LISTED = 8;

export interface ProviderBuzz {
  recent_news: { title: string; url: string; source: string; published_at: string }[] | null;
  recent_news_count: number | null;
  agent_traffic_24h: number | null;
}

/** Loads the last week's news and the last day's traffic, and gives them by provider id. What is untracked or stale is null. */
export async function loadProviderBuzz(store: Store, now: Date): Promise<(provider: string) => ProviderBuzz> {
  const period = { from: now, to: now };
  const [mentions, traffic] = await Promise.all([loadMentions(store.aside, period), loadTraffic(store, period)]);
  const hitsOf = hitsAt(traffic, now);
  const hasNews = store.aside.isFresh(newsArticles);
  return (provider) => {
    const tracked = hasNews && ATTENTION_PROVIDERS.some(({ id }) => id === provider);
    const articles = tracked ? mentions.filter(({ providers }) => providers.includes(provider)) : null;
    return {
      recent_news:
        articles
          ?.slice(0, ARTICLES_LISTED)
          .map(({ title, url, source, publishedAt }) => ({ title, url, source, published_at: publishedAt })) ?? null,
      recent_news_count: articles?.length ?? null,
      agent_traffic_24h: hitsOf(provider),
    };
  };
}
