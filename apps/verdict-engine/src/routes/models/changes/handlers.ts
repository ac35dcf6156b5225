import { dayOf, daysAgo, endOfDay, startOfDay } from '@fairfeed/contracts';
import {
  changelogHistory,
  modelPrices,
  PROTOCOLS,
  recentChangelog,
  stackDriftVerdict,
  substrateReleases,
  type SubstrateEvent,
} from '@fairfeed/contracts/models';
import { packageReleases } from '@fairfeed/contracts/packages';
import { billable, billableIf, bodies, defineHandler } from '../../../answering';
import { latestRelease } from '../../../knowledge/models/events';
import { loadModelHistory } from '../../../knowledge/models/model-history';
import { catalogView } from '../../../knowledge/models/views';
import { loadEvents } from './load-events';
import { decideStackDrift } from './stack-drift';

/** A busy fortnight fills the page, so the year is read only when it must be. */
const RECENT_WINDOWS_DAYS = [14, 90, 366];

export const recentChangelogHandler = defineHandler(recentChangelog, {
  async load({ limit }, store, now) {
    let events: SubstrateEvent[] = [];
    for (const days of RECENT_WINDOWS_DAYS) {
      if (events.length < limit) events = await loadEvents(store, { from: daysAgo(now, days), to: now });
    }
    return {
      events: events.slice(0, limit),
      releases: bodies(await store.aside.all(substrateReleases)),
    };
  },
  decide(_input, { events, releases }) {
    const versionOf = (protocol: string): string | null => latestRelease(releases, protocol)?.version ?? null;
    const latest = PROTOCOLS.flatMap((protocol) => latestRelease(releases, protocol) ?? []);
    const sources = Object.fromEntries(latest.map(({ project, url }) => [project, url]));
    const current_specs = { mcp: versionOf('mcp'), x402: versionOf('x402'), a2a: versionOf('a2a'), sources };
    return billable({ count: events.length, events, current_specs });
  },
});

export const changelogHistoryHandler = defineHandler(changelogHistory, {
  async load(_input, store, now, { from, to }) {
    const until = to < dayOf(now) ? endOfDay(to) : now;
    return { all: await loadEvents(store, { from: startOfDay(from), to: until }) };
  },
  decide({ from, to, event_type = null }, { all }) {
    const events = all.filter(({ type }) => !event_type || type === event_type);
    const body = {
      window: { from, to },
      count: events.length,
      events,
      event_type,
      has_data: events.length > 0,
    };
    return billableIf(body.has_data, body, {
      whyEmpty: 'No such event was seen in this range.',
    });
  },
});

export const stackDriftHandler = defineHandler(stackDriftVerdict, {
  async load({ models, packages, protocols, since_days }, store, now, range) {
    const catalog = await store.aside.view(catalogView);
    return {
      catalog,
      watchedDays: models.length ? (await store.coveredDays({ dataset: modelPrices }, range)).length : range.days,
      ...(await loadModelHistory(store, catalog, models, { from: daysAgo(now, since_days), to: now })),
      releases: packages.length + protocols.length > 0 ? bodies(await store.all(substrateReleases)) : [],
      registryReleases: packages.length > 0 ? bodies(await store.all(packageReleases)) : [],
    };
  },
  decide: (input, facts, now) => {
    const verdict = decideStackDrift(input, facts, now);
    return billable(verdict, { found: verdict.counts.total });
  },
});
