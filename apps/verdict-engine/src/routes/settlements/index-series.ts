import { dayOf, eachDay, groupBy, timeBounds, type DayRange } from '@fairfeed/contracts';
import { indexSeries, NOT_BY_HOUR, publisherIndex, settledHours } from '@fairfeed/contracts/settlements';
import type { Store } from '@fairfeed/datastore';
import { billableIf, bodies, defineHandler, notBillable, type Grounds } from '../../answering';
import { countOf, formatUsdc, tellingCount, totalsOf, volumeOf } from './amounts';
import { earliestOf, loadCoverage, requirePublisher } from './coverage';

async function loadDays(store: Store, window: DayRange, since: string | null, domain?: string) {
  const hours = bodies(await store.find(settledHours, { ...timeBounds(window), tags: domain ? [domain] : undefined }));
  const through = store.about(settledHours).asOf;
  const byDay = groupBy(hours, ({ hour }) => dayOf(hour));
  const days = eachDay(window).map((date) => ({
    date,
    ...totalsOf(byDay.get(date) ?? []),
    indexed: Boolean(since && through && date >= dayOf(since) && date <= dayOf(through)),
  }));
  const grounds: Grounds = {
    restsOn: [{ dataset: settledHours, since }],
    found: tellingCount(hours),
    whyEmpty: 'The index holds no settlement for these days.',
  };
  return { window, hours, days, grounds };
}

export const publisherIndexHandler = defineHandler(publisherIndex, {
  async load(input, store, now, window) {
    const publisher = await requirePublisher(store, input.domain, now);
    return { publisher, ...(await loadDays(store, window, publisher.indexed_since, publisher.domain)) };
  },
  decide(_input, { publisher, window, hours, days, grounds }) {
    const count = BigInt(countOf(hours));
    const avg_amount = count ? formatUsdc((2n * volumeOf(hours) + count) / (2n * count)) : null;
    const rollup = { ...totalsOf(hours), avg_amount, daily_series: days };
    return billableIf(count > 0, { publisher, window, rollup }, grounds);
  },
});

export const indexSeriesHandler = defineHandler(indexSeries, {
  async load(input, store, now, window) {
    const publisher = input.domain ? await requirePublisher(store, input.domain, now) : undefined;
    const indexed_since = publisher ? publisher.indexed_since : earliestOf(await loadCoverage(store));
    const domain = publisher?.domain;
    return { domain, indexed_since, ...(await loadDays(store, window, indexed_since, domain)) };
  },
  decide({ metric, granularity }, { domain = null, window, indexed_since, hours, days, grounds }) {
    const series = days.map(({ date, volume_usdc, count, indexed }) => ({
      ts: date,
      value: metric === 'volume' ? volume_usdc : count,
      indexed,
    }));
    const body = { metric, granularity, domain, window, indexed_since, series };
    if (granularity === 'day') return billableIf(hours.length > 0, body, grounds);
    return notBillable('empty_result', { ...body, series: [] }, { ...grounds, found: Infinity, whyEmpty: NOT_BY_HOUR });
  },
});
