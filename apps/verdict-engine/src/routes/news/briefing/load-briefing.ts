import { DAY_MS, HOUR_SECONDS, invalidRequest, type Dataset } from '@fairfeed/contracts';
import { modelPrices } from '@fairfeed/contracts/models';
import { newsArticles, type Briefing, type PricingNews } from '@fairfeed/contracts/news';
import { providerIncidents, type ProviderState, type TriagedIncident } from '@fairfeed/contracts/providers';
import type { Store } from '@fairfeed/datastore';
import { bodies } from '../../../answering';
import { loadPriceChanges } from '../../../knowledge/models/price-changes';
import { loadFreshOperations } from '../../../knowledge/providers/load-operations';
import { toHeadline } from '../../../knowledge/stories/headline';
import { pricingNews } from './pricing-news';

/** What arrived after a cursor: the keys of articles and incidents, and the times of price captures. */
interface Arrivals {
  articles: string[];
  incidents: Set<string>;
  priceTimes: Set<number>;
}

function toIncidentRow(incident: TriagedIncident): Briefing['status']['incidents'][number] {
  const { provider, id, started_at, resolved_at } = incident;
  const duration_minutes = resolved_at ? Math.round((Date.parse(resolved_at) - Date.parse(started_at)) / 60_000) : null;
  return { ...incident, id: `${provider}:${id}`, duration_minutes };
}

/** The incidents and headlines from a moment up to now. */
export async function loadBriefing(
  store: Store,
  { from, limit, only }: { from: Date; limit: number; only?: Arrivals },
  now: Date,
): Promise<Briefing> {
  const filter = { from, keys: only?.articles };
  const [articles, articleCount, operations] = await Promise.all([
    store.find(newsArticles, { ...filter, order: 'newest', limit }),
    store.count(newsArticles, filter),
    loadFreshOperations(store, now),
  ]);
  const incidents = operations.incidents
    .filter(({ ongoing, started_at, resolved_at }) => ongoing || (resolved_at ?? started_at) >= from.toISOString())
    .filter((incident) => only?.incidents.has(providerIncidents.key(incident)) ?? true);
  const inState = (state: ProviderState): number => operations.statuses.filter(({ status }) => status === state).length;
  const statusKnown = inState('unknown') < operations.statuses.length;

  return {
    window: { from: from.toISOString(), to: now.toISOString() },
    computed_at: now.toISOString(),
    summary: { incidents: incidents.length, news_articles: articleCount },
    status: {
      incidents: incidents.map(toIncidentRow),
      currently_operational: inState('operational'),
      currently_degraded: inState('degraded'),
      currently_down: inState('down'),
      currently_unknown: inState('unknown'),
    },
    news: bodies(articles).map(toHeadline),
    data_freshness: {
      news: { captured_at: store.about(newsArticles).capturedAt, fresh: store.isFresh(newsArticles, HOUR_SECONDS) },
      status: { captured_at: operations.checkedAt, fresh: statusKnown },
    },
    notes: [
      ...(statusKnown ? [] : ['No status page has been read lately, so incidents are unknown rather than absent.']),
      ...(articleCount > limit ? [`Only the newest ${limit} of ${articleCount} articles are listed.`] : []),
    ],
  };
}

async function arrivalsBetween(store: Store, after: number, capturedFrom: Date): Promise<Arrivals> {
  if (!(await store.hasNumbered(after)))
    throw invalidRequest({ parameter: 'since', message: 'This service gave no such cursor. Omit it to start again.' });
  const changesOf = (dataset: Dataset) => store.aside.changes([dataset], { after: { capture: after }, capturedFrom });
  const [articles, incidents, prices] = await Promise.all([
    changesOf(newsArticles),
    changesOf(providerIncidents),
    changesOf(modelPrices),
  ]);
  return {
    articles: articles.filter(({ kind }) => kind === 'added').map(({ key }) => key),
    incidents: new Set(incidents.map(({ key }) => key)),
    priceTimes: new Set(prices.map(({ at }) => at.getTime())),
  };
}

export interface WhatIsNew extends Briefing {
  pricing: PricingNews;
  pricingCapturedAt: string | null;
  cursor: string;
}

/** A briefing with price moves. Its cursor  is a capture number, so that nothing falls between two calls. */
export async function loadWhatIsNew(
  { days, news_limit, since }: { days: number; news_limit: number; since?: string },
  store: Store,
  now: Date,
): Promise<WhatIsNew> {
  const from = new Date(now.getTime() - days * DAY_MS);
  const after = Number(since?.slice(1) ?? 0);
  const only = since ? await arrivalsBetween(store, after, from) : undefined;
  const [briefing, moves] = await Promise.all([
    loadBriefing(store, { from, limit: news_limit, only }, now),
    loadPriceChanges(store, { from, to: now }),
  ]);
  const pricing = pricingNews(moves.filter(({ at }) => only?.priceTimes.has(at.getTime()) ?? true));
  return {
    ...briefing,
    window: { ...briefing.window, days },
    summary: {
      ...briefing.summary,
      total_pricing_changes: pricing.changes.length,
      new_models: pricing.new_models.length,
      removed_models: pricing.removed_models.length,
    },
    pricing,
    pricingCapturedAt: store.about(modelPrices).capturedAt,
    cursor: `c${Math.max(after, store.heads.lastCapture)}`,
  };
}
