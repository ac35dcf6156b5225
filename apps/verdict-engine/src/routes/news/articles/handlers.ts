import {
  ApiError,
  dayOf,
  eachDay,
  invalidRequest,
  isWhollyPast,
  openRange,
  resolveRange,
  timeBounds,
  wordsOf,
} from '@fairfeed/contracts';
import {
  articleTag,
  feedHealth,
  latestNews,
  newsArticles,
  newsHistory,
  newsOfDay,
  newsSearch,
  newsSourceHealth,
  providersMentioned,
} from '@fairfeed/contracts/news';
import { billable, billableIf, bodies, defineHandler, type Store } from '../../../answering';
import { askedDays, oneDay, type AskedDays } from '../days';
import { feedDays } from './feed-days';
import { SANITIZATION } from '../../../knowledge/stories/headline';
import { rankArticles, searchTerms } from './relevance';

const DAILY_ARTICLES = 200;
const MOST_RANKED = 5000;

export const latestNewsHandler = defineHandler(latestNews, {
  async load({ category, limit }, store) {
    const allTags = category ? [articleTag('category', category)] : [];
    return { rows: await store.find(newsArticles, { allTags, order: 'newest', limit }), ...store.about(newsArticles) };
  },
  decide: (_input, { rows, capturedAt, attribution }) =>
    billable({
      source: attribution.source,
      updated: capturedAt,
      count: rows.length,
      articles: bodies(rows),
      sanitization: SANITIZATION,
      attribution,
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
  return { range, days, attribution: store.about(newsArticles).attribution };
}

export const newsOfDayHandler = defineHandler(newsOfDay, {
  load: ({ date }, store, now) => loadDays(store, oneDay(date ?? dayOf(now))),
  decide({ limit }, { range, days: [day], attribution }, now) {
    if (!day?.captured_at) {
      const hint = 'History holds only the days on which this service polled the feeds.';
      throw new ApiError('not_found', `The feeds were not polled on ${range.to}. ${hint}`, { hint });
    }
    const articles = day.articles.slice(0, limit);
    return billable(
      {
        ...day,
        tier: 'free',
        articles,
        articles_returned: articles.length,
        premium: { full: newsHistory.path },
        attribution,
      },
      { settled: isWhollyPast(range, now) },
    );
  },
});

export const newsHistoryHandler = defineHandler(newsHistory, {
  load: (input, store, now) => loadDays(store, askedDays(input, now) ?? oneDay(dayOf(now))),
  decide(_input, { range, days, attribution }, now) {
    const fields =
      range.mode === 'single' ? days[0] : { from: range.from, to: range.to, days_returned: days.length, days };
    return billableIf(
      days.some(({ articles_count }) => articles_count),
      { mode: range.mode, ...fields, attribution },
      { settled: isWhollyPast(range, now), whyEmpty: 'The feeds were not polled on any day asked for.' },
    );
  },
});

export const newsSourceHealthHandler = defineHandler(newsSourceHealth, {
  async load(input, store, now) {
    const range = resolveRange(input, now, { maxDays: 90 });
    const [tallies, captures] = await Promise.all([
      store.find(feedHealth, timeBounds(range)),
      store.captures(feedHealth, range),
    ]);
    return { range, tallies: bodies(tallies), captures };
  },
  decide(_input, { range, tallies, captures }, now) {
    const days = feedDays(tallies, captures);
    return billableIf(
      tallies.length > 0,
      { from: range.from, to: range.to, days_returned: days.length, days },
      { settled: isWhollyPast(range, now), whyEmpty: 'No feed was read in the range.' },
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
    return { terms, articles: bodies(rows), listed, corpus, attribution: store.about(newsArticles).attribution };
  },
  decide({ q, from, to, provider, category, limit }, { terms, articles, listed, corpus, attribution }, now) {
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
      attribution,
    };
    return billableIf(results.length > 0, body, {
      settled: !!to && isWhollyPast({ to }, now),
      whyEmpty: 'No article matches.',
    });
  },
});
