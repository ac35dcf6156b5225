import { eachDay } from '@fairfeed/contracts';
import { cveRange, cveRecord, cvesByDay } from '@fairfeed/contracts/security';
import { billable, billableIf, bodies, defineHandler, sumOf } from '../../../answering';
import { loadCveRecord } from './load-cve';

export const cveRecordHandler = defineHandler(cveRecord, {
  load: ({ id }, store) => loadCveRecord(store, id),
  decide: ({ id }, { record }) => billable({ cve_id: id, record }),
});

export const cveRangeHandler = defineHandler(cveRange, {
  load: async (_input, store, _now, range) => bodies(await store.find(cvesByDay, { keys: eachDay(range) })),
  decide(_input, held, _now, range) {
    const days = held.map(({ date, cve_ids, seen_from_start, seen_to_end }) => ({
      date,
      count: cve_ids.length,
      cve_ids,
      complete: seen_from_start && seen_to_end,
    }));
    const total = sumOf(days, ({ count }) => count);
    const body = {
      ...range,
      days_returned: days.length,
      days_missing: range.days - days.length,
      cves_total: total,
      days,
    };
    return billableIf(total > 0, body, {
      whyEmpty: "The CVE list's log showed no new CVE in this range, or was not read then.",
    });
  },
});
