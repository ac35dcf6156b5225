import { ApiError, dayOf, invalidRequest } from '@fairfeed/contracts';
import { epssScoresLookup, epssSeries, epssTop, epssTopLookup, FIRST_EPSS_DAY } from '@fairfeed/contracts/security';
import { billableIf, defineHandler } from '../../../answering';

export const epssSeriesHandler = defineHandler(epssSeries, {
  load: ({ cve_id }, store) => store.lookUp(epssScoresLookup, { cves: [cve_id], series: true }),
  decide({ cve_id }, found) {
    const [score] = found;
    if (!score)
      throw new ApiError('cve_not_found', `EPSS has no score for ${cve_id}.`, {
        hint: 'Only published CVEs are scored, from the day after.',
      });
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
