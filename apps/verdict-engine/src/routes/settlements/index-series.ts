import { dayOf, eachDay, endOfDay, resolveRange, timeBounds, type DayRange } from '@fairfeed/contracts';
import { indexSeries, publisherIndex, settledHours } from '@fairfeed/contracts/settlements';
import { billableIf, bodies, defineHandler, groupBy, type Grounds, type Store } from '../../answering';
import { countOf, formatUsdc, totalsOf, volumeOf } from './amounts';
import { earliestOf, loadCoverage, requirePublisher } from './coverage';

const MAX_DAYS = 366;
const NOT_BY_HOUR = 'Hourly series are not served. Ask for granularity=day.';

async function loadDays(store: Store, window: DayRange, since: string | null, domain?: string) {
  const hours = bodies(await store.find(settledHours, { ...timeBounds(window), tags: domain ? [domain] : undefined }));
  const about = store.about(settledHours);
  const through = about.sources[0]?.success.asOf;
  const byDay = groupBy(hours, ({ hour }) => dayOf(hour));
  const days = eachDay(window).map((date) => ({
    date,
    ...totalsOf(byDay.get(date) ?? []),
    indexed: Boolean(since && through && date >= dayOf(since) && date <= dayOf(through)),
  }));
  // A past range is final only once the index has gone beyond it.
  const settled = Boolean(through && through > endOfDay(window.to));
  const grounds: Grounds = { settled, whyEmpty: 'The index holds no settlement for these days.' };
  return { ...about, window, hours, days, grounds };
}

export const publisherIndexHandler = defineHandler(publisherIndex, {
  async load(input, store, now) {
    const window = resolveRange(input, now, { maxDays: MAX_DAYS });
    const publisher = await requirePublisher(store, input.domain, now);
    return { publisher, ...(await loadDays(store, window, publisher.indexed_since, publisher.domain)) };
  },
  decide(_input, { publisher, window, hours, days, grounds, attribution }) {
    const count = BigInt(countOf(hours));
    const avg_amount = count ? formatUsdc((2n * volumeOf(hours) + count) / (2n * count)) : null;
    const rollup = { ...totalsOf(hours), avg_amount, daily_series: days };
    return billableIf(count > 0, { publisher, window, rollup, attribution, license: attribution.license }, grounds);
  },
});

export const indexSeriesHandler = defineHandler(indexSeries, {
  async load(input, store, now) {
    const window = resolveRange(input, now, { maxDays: MAX_DAYS });
    const publisher = input.domain ? await requirePublisher(store, input.domain, now) : undefined;
    const indexed_since = publisher ? publisher.indexed_since : earliestOf(await loadCoverage(store));
    const domain = publisher?.domain;
    return { domain, indexed_since, ...(await loadDays(store, window, indexed_since, domain)) };
  },
  decide({ metric, granularity }, { domain = null, window, indexed_since, hours, days, grounds, attribution }) {
    const series = days.map(({ date, volume_usdc, count, indexed }) => ({
      ts: date,
      value: metric === 'volume' ? volume_usdc : count,
      indexed,
    }));
    const body = { metric, granularity, domain, window, indexed_since, series, attribution };
    if (granularity === 'day') return billableIf(hours.length > 0, body, grounds);
    return billableIf(
      false,
      { ...body, series: [], attribution: { ...attribution, note: NOT_BY_HOUR } },
      { whyEmpty: NOT_BY_HOUR },
    );
  },
});
