import { eachDay, endOfDay, mean, round, startOfDay, wordsOf } from '@fairfeed/contracts';
import {
  attention,
  ATTENTION_PROVIDERS,
  ATTENTION_WEIGHTS,
  attentionSeries,
  newsArticles,
  providersMentioned,
} from '@fairfeed/contracts/news';
import type { Store } from '@fairfeed/datastore';
import { billable, billableIf, defineHandler } from '../../../answering';
import { providerNotFound } from '../../../knowledge/providers/operations';
import { loadMentions, loadTraffic } from '../../../knowledge/stories/signals';
import { loadTrendingMentions } from '../../../knowledge/stories/trending-mentions';
import { rankAttention, type Signals } from './rank-attention';

async function loadSignals(store: Store, period: { from: Date; to: Date }): Promise<Signals> {
  const [mentions, traffic] = await Promise.all([loadMentions(store, period), loadTraffic(store, period)]);
  return { mentions, traffic, repositories: await loadTrendingMentions(store, period) };
}

function trackedProvider(typed: string): string {
  const ids: string[] = ATTENTION_PROVIDERS.map(({ id }) => id);
  const id = ids.find((each) => each === wordsOf(typed).join('')) ?? providersMentioned(typed)[0];
  if (!id) throw providerNotFound(typed, ids);
  return id;
}

export const attentionHandler = defineHandler(attention, {
  load: (_input, store, now) => loadSignals(store, { from: now, to: now }),
  decide: (_input, signals, now) =>
    billable({
      computed_at: now.toISOString(),
      window: { recent_hours: 24, full_hours: 168 },
      weights: ATTENTION_WEIGHTS,
      providers: rankAttention(signals, now),
    }),
});

const MISSING = {
  attention_score: null,
  rank: null,
  news_24h: null,
  news_7d: null,
  trending_repos: null,
  agent_hits: null,
};

export const attentionSeriesHandler = defineHandler(attentionSeries, {
  async load(input, store, _now, range) {
    const provider = trackedProvider(input.provider);

    const signals = await loadSignals(store, { from: startOfDay(range.from), to: endOfDay(range.to) });
    return { provider, signals, polled: await store.capturedDays(newsArticles, range) };
  },
  decide(_input, { provider, signals, polled }, _now, range) {
    const series = eachDay(range).map((date) => {
      const poll = polled.get(date);
      const entry = poll && rankAttention(signals, poll).find(({ id }) => id === provider);
      return { date, ...(entry ?? MISSING) };
    });
    const scores = series.flatMap(({ attention_score }) => attention_score ?? []);
    const [first = null, last = null] = [scores[0], scores.at(-1)];
    const summary = {
      first,
      last,
      delta: first === null || last === null ? null : round(last - first, 1),
      min: scores.length ? Math.min(...scores) : null,
      max: scores.length ? Math.max(...scores) : null,
      avg: scores.length ? round(mean(scores), 1) : null,
      captured_days: scores.length,
    };
    return billableIf(
      scores.some((score) => score > 0),
      { provider, range, summary, series },
      { found: scores.length, whyEmpty: 'No polled day of the range has any signal for the provider.' },
    );
  },
});
