import { dayOf, invalidRequest } from '@fairfeed/contracts';
import { epssSeries, epssTop, epssTopLookup, epssTopToday, FIRST_EPSS_DAY } from '@fairfeed/contracts/security';
import { billableIf, defineHandler } from '../../../answering';
import { loadEpss } from './load-cve';

export const epssSeriesHandler = defineHandler(epssSeries, {
  load: ({ cve_id }, store) => loadEpss(store, cve_id),
  decide({ cve_id }, score) {
    return billableIf(
      score['time-series'].length > 0,
      { cve_id, score },
      { whyEmpty: 'FIRST gave a score for this CVE, but no series.' },
    );
  },
});

export const epssTopHandler = defineHandler(epssTop, {
  load({ date }, store, now) {
    if (date && (date < FIRST_EPSS_DAY || date > dayOf(now)))
      throw invalidRequest({ parameter: 'date', message: `Give a day from ${FIRST_EPSS_DAY} to today.` });
    return store.lookUp(epssTopLookup, { date });
  },
  decide({ date, limit }, found) {
    const top = found.slice(0, limit);
    return billableIf(top.length > 0, { date: date ?? null, count: top.length, top });
  },
});

export const epssTopTodayHandler = defineHandler(epssTopToday, epssTopHandler);
