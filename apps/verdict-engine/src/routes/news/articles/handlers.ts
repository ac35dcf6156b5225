import { ApiError, dayOf, eachDay, invalidRequest, openRange, timeBounds, wordsOf } from '@fairfeed/contracts';
import {
  articleTag,
  askedDays,
  feedHealth,
  latestNews,
  newsArticles,
  newsHistory,
  newsOfDay,
  newsSearch,
  newsSourceHealth,
  oneDay,
  providersMentioned,
  type AskedDays,
} from '@fairfeed/contracts/news';
import type { Store } from '@fairfeed/datastore';
import { billable, billableIf, bodies, defineHandler } from '../../../answering';
import { SANITIZATION } from '../../../knowledge/stories/headline';
import { feedDays } from './feed-days';
import { rankArticles, searchTerms } from './relevance';

const DAILY_ARTICLES = 200;
const MOST_RANKED = 5000;

export const latestNewsHandler = defineHandler(latestNews, {
  async load({ category, limit }, store) {
    const allTags = category ? [articleTag('category', category)] : [];
    return store.find(newsArticles, { allTags, order: 'newest', limit });
  },
  decide: (_input, rows) =>
    billable({
      count: rows.length,
      articles: bodies(rows),
      sanitization: SANITIZATION,
    }),
});

async function loadDays(store: Store, range: AskedDays) {
  const polled = await store.capturedDays(newsArticles, range);
  const days = [];
  for (const date of eachDay(range)) {
    const poll = polled.get(date);
    const rows = poll && (await store.at(date).find(newsArticles, { order: 'newest', limit: DAILY_ARTICLES }));
    days.push({
      date,
      captured_at: poll?.toISOString() ?? null,
      articles_count: rows?.length ?? null,
      articles: bodies(rows ?? []),
    });
  }
  return { range, days };
}

export const newsOfDayHandler = defineHandler(newsOfDay, {
  load: ({ date }, store, now) => loadDays(store, oneDay(date ?? dayOf(now))),
  decide({ limit }, { range, days: [day] }) {
    if (!day?.captured_at) {
      const hint = 'History holds only the days on which this service polled the feeds.';
      throw new ApiError('not_found', `The feeds were not polled on ${range.to}. ${hint}`, { hint });
    }
    const articles = day.articles.slice(0, limit);
    return billable({
      ...day,
      tier: 'free',
      articles,
      articles_returned: articles.length,
      premium: { full: newsHistory.path },
    });
  },
});

export const newsHistoryHandler = defineHandler(newsHistory, {
  load: (input, store, now) => loadDays(store, askedDays(input, now) ?? oneDay(dayOf(now))),
  decide(_input, { range, days }) {
    const fields =
      range.mode === 'single' ? days[0] : { from: range.from, to: range.to, days_returned: days.length, days };
    return billableIf(
      days.some(({ articles_count }) => articles_count),
      { mode: range.mode, ...fields },
      { whyEmpty: 'The feeds were not polled on any day asked for.' },
    );
  },
});

export const newsSourceHealthHandler = defineHandler(newsSourceHealth, {
  async load(_input, store, _now, range) {
    const [tallies, captures] = await Promise.all([
      store.find(feedHealth, timeBounds(range)),
      store.captures(feedHealth, range),
    ]);
    return { tallies: bodies(tallies), captures };
  },
  decide(_input, { tallies, captures }, _now, range) {
    const days = feedDays(tallies, captures);
    return billableIf(
      tallies.length > 0,
      { from: range.from, to: range.to, days_returned: days.length, days },
      { whyEmpty: 'No feed was read in the range.' },
    );
  },
});

/** A provider may be named by one of its products, or be the outlet that published the article. */
function tagsOfProvider(typed: string): string[] {
  return [...[typed, ...providersMentioned(typed)].map((id) => articleTag('provider', id)), articleTag('from', typed)];
}

export const newsSearchHandler = defineHandler(newsSearch, {
  async load({ q, provider, category, limit, ...input }, store) {
    const terms = searchTerms(q ?? '');
    if (q && !terms.length)
      throw invalidRequest({ parameter: 'q', message: 'Give a word that is more telling than "the".' });
    const filter = {
      ...timeBounds(openRange(input)),
      anyWords: q ? terms.map((term) => wordsOf(term).join(' ')) : undefined,
      tags: provider ? tagsOfProvider(provider) : undefined,
      allTags: category ? [articleTag('category', category)] : [],
    };
    const [rows, listed, corpus] = await Promise.all([
      store.find(newsArticles, { ...filter, order: 'newest', limit: q ? MOST_RANKED : limit }),
      store.count(newsArticles, filter),
      store.count(newsArticles),
    ]);
    return { terms, articles: bodies(rows), listed, corpus };
  },
  decide({ q, from, to, provider, category, limit }, { terms, articles, listed, corpus }) {
    const ranked = rankArticles(articles, terms);
    const results = ranked.slice(0, limit);
    const body = {
      query: q ?? null,
      filters: { from: from ?? null, to: to ?? null, provider: provider ?? null, category: category ?? null },
      total_corpus: corpus,
      matched: q ? ranked.length : listed,
      returned: results.length,
      truncated: Boolean(q) && listed > MOST_RANKED,
      results,
    };
    return billableIf(results.length > 0, body, {
      whyEmpty: 'No article matches.',
    });
  },
});
