import {
  ApiError,
  eachDay,
  isWhollyPast,
  resolveRange,
  type Attribution,
  type LookupResult,
} from '@fairfeed/contracts';
import { cveRange, cveRecord, cveRecordLookup, cvesByDay } from '@fairfeed/contracts/security';
import { billable, billableIf, bodies, defineHandler, sumOf } from '../../../answering';

export function liveFieldsOf({ evidence, origin, attribution }: LookupResult): {
  fetched_at: string;
  source: 'live' | 'cache';
  attribution: Attribution;
} {
  return { fetched_at: evidence.captured_at, source: origin, attribution };
}

export const cveRecordHandler = defineHandler(cveRecord, {
  load: ({ id }, store) => store.lookUp(cveRecordLookup, id),
  decide({ id }, found) {
    if (!found.value)
      throw new ApiError('cve_not_found', `The CVE list has no record of ${id}.`, {
        hint: 'An id that is only reserved has no record yet.',
      });
    return billable({ ...liveFieldsOf(found), cve_id: id, record: found.value.record });
  },
});

export const cveRangeHandler = defineHandler(cveRange, {
  async load(input, store, now) {
    const range = resolveRange(input, now, { maxDays: 30 });
    return {
      range,
      held: bodies(await store.find(cvesByDay, { keys: eachDay(range) })),
      about: store.about(cvesByDay),
    };
  },
  decide(_input, { range, held, about }, now) {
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
      attribution: about.attribution,
    };
    return billableIf(total > 0, body, {
      settled: isWhollyPast(range, now),
      whyEmpty: "The CVE list's log showed no new CVE in this range, or was not read then.",
    });
  },
});
