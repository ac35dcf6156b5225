import { ApiError, eachDay } from '@fairfeed/contracts';
import { cveRange, cveRecord, cveRecordLookup, cvesByDay } from '@fairfeed/contracts/security';
import { billable, billableIf, bodies, defineHandler, sumOf } from '../../../answering';

export const cveRecordHandler = defineHandler(cveRecord, {
  load: ({ id }, store) => store.lookUp(cveRecordLookup, id),
  decide({ id }, found) {
    if (!found)
      throw new ApiError('cve_not_found', `The CVE list has no record of ${id}.`, {
        hint: 'An id that is only reserved has no record yet.',
      });
    return billable({ cve_id: id, record: found.record });
  },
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
