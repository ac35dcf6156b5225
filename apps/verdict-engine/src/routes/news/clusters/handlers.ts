import { ApiError, dayOf, groupBy, timeBounds } from '@fairfeed/contracts';
import {
  askedDays,
  clusterHistory,
  clustersOfDay,
  newsClusters,
  oneDay,
  outletsTag,
  storySearch,
  storyVerification,
  verifiedNews,
} from '@fairfeed/contracts/news';
import type { Store } from '@fairfeed/datastore';
import { billable, billableIf, bodies, defineHandler, sumOf, type Grounds } from '../../../answering';
import { reportsClaim, toCluster, toVerifiedStory, widestFirst } from './stories';

const FREE_CLUSTERS = 25;

interface Asked {
  date?: string;
  from?: string;
  to?: string;
  min_sources?: number;
}

async function latestDayWith(store: Store, outlets: number, now: Date): Promise<string> {
  const [latest] = await store.find(newsClusters, { tags: [outletsTag(outlets)], order: 'newest', limit: 1 });
  return dayOf(latest?.body.first_seen_at ?? now);
}

/** The stories of each day asked for that has any, the widest first. */
async function load({ min_sources = 1, ...input }: Asked, store: Store, now: Date) {
  const asked = askedDays(input, now);
  const range = asked ?? oneDay(await latestDayWith(store, min_sources, now));
  const stories = bodies(await store.find(newsClusters, { ...timeBounds(range), order: 'oldest' }));
  const byDay = groupBy(stories, ({ first_seen_at }) => dayOf(first_seen_at));
  const days = (range.mode === 'single' ? [range.from] : [...byDay.keys()]).map((date) => {
    const all = (byDay.get(date) ?? []).sort(widestFirst);
    return { date, all, clusters: all.map(toCluster).filter(({ source_count }) => source_count >= min_sources) };
  });
  const grounds: Grounds = {
    whyEmpty: `No story with ${min_sources} or more outlets began on the days asked for.`,
  };
  const span = { from: range.from, to: range.to, days_returned: days.length };
  return { mode: range.mode, span, days, grounds };
}

export const clustersOfDayHandler = defineHandler(clustersOfDay, {
  load,
  decide({ min_sources }, { span, days: [day], grounds }) {
    const clusters = day?.clusters.slice(0, FREE_CLUSTERS) ?? [];
    const counts = {
      total_clusters: day?.all.length ?? 0,
      filtered_count: day?.clusters.length ?? 0,
      returned: clusters.length,
    };
    return billableIf(clusters.length > 0, { tier: 'free', date: span.to, ...counts, min_sources, clusters }, grounds);
  },
});

export const clusterHistoryHandler = defineHandler(clusterHistory, {
  load,
  decide(_input, { mode, span, ...facts }) {
    const days = facts.days.map(({ date, clusters }) => ({ date, count: clusters.length, clusters }));
    const total = sumOf(days, ({ count }) => count);
    const fields = mode === 'single' ? days[0] : { ...span, total_clusters: total, days };
    const found = sumOf(days, ({ clusters }) => clusters.filter(({ article_count }) => article_count > 1).length);
    return billable({ mode, ...fields }, { found });
  },
});

export const verifiedNewsHandler = defineHandler(verifiedNews, {
  load,
  decide({ min_sources }, { mode, span, grounds, ...facts }) {
    const days = facts.days.map(({ date, all, clusters }) => ({
      date,
      total_clusters_for_day: all.length,
      verified_count: clusters.length,
      clusters,
    }));
    const total = sumOf(days, ({ verified_count }) => verified_count);
    const fields = mode === 'single' ? days[0] : { ...span, total_verified: total, days };
    return billableIf(total > 0, { mode, min_sources, ...fields }, grounds);
  },
});

export const storyVerificationHandler = defineHandler(storyVerification, {
  async load({ cluster_id, date }, store, now) {
    const story =
      cluster_id === 'top'
        ? (await load({ date, min_sources: 2 }, store, now)).days[0]?.all[0]
        : (await store.find(newsClusters, { keys: [cluster_id], ...timeBounds({ from: date, to: date }) }))[0]?.body;
    return { story };
  },
  decide({ cluster_id, date }, { story }) {
    if (!story) {
      const hint = `Take a cluster_id from ${clustersOfDay.path}.`;
      throw new ApiError(
        'not_found',
        `There is no cluster "${cluster_id}"${date ? ` that began on ${date}` : ''}. ${hint}`,
        { hint },
      );
    }
    return billable({ mode: 'cluster_lookup', ...toVerifiedStory(story) });
  },
});

export const storySearchHandler = defineHandler(storySearch, {
  async load({ min_sources }, store, _now, range) {
    const [rows, scanned] = await Promise.all([
      store.find(newsClusters, { ...timeBounds(range), tags: [outletsTag(min_sources)] }),
      store.count(newsClusters, timeBounds(range)),
    ]);
    return { stories: bodies(rows), scanned };
  },
  decide({ q, min_sources, limit }, { stories, scanned }, _now, range) {
    const matching = stories.filter((story) => reportsClaim(story, q)).sort(widestFirst);
    const results = matching.slice(0, limit).map(toVerifiedStory);
    const body = {
      mode: 'search' as const,
      query: { q, since: range.from, until: range.to, min_sources, limit },
      scanned_dates: range.days,
      total_clusters_scanned: scanned,
      matched: matching.length,
      returned: results.length,
      results,
    };
    const whyEmpty = `None of the ${scanned} stories from ${range.from} to ${range.to} matches and has ${min_sources} or more outlets.`;
    return billableIf(results.length > 0, body, { whyEmpty });
  },
});
