import { addDays, dayOf, daysBetween, round } from '@fairfeed/contracts';
import { CITATION_GAIN_DAYS, citationVelocity, citedWorks } from '@fairfeed/contracts/research';
import { billable, bodies, defineHandler } from '../../answering';

const MONTH_DAYS = 365.25 / 12;

export const citationVelocityHandler = defineHandler(citationVelocity, {
  async load(_input, store, now) {
    const then = addDays(dayOf(now), -CITATION_GAIN_DAYS);
    const readings = await store.capturedDays(citedWorks, { from: addDays(then, -1), to: then });
    return {
      works: bodies(await store.all(citedWorks)),
      earlier: readings.size ? bodies(await store.at(then).all(citedWorks)) : [],
    };
  },
  decide({ limit }, { works, earlier }, now) {
    const had = new Map(earlier.map((work) => [work.openalex_id, work.cited_by_count]));
    const rated = works.map((work) => {
      const age = daysBetween(work.published, dayOf(now));
      const before = had.get(work.openalex_id) ?? (earlier.length && age < CITATION_GAIN_DAYS ? 0 : null);
      return {
        ...work,
        citations_per_month: round(work.cited_by_count / Math.max(1, age / MONTH_DAYS), 1),
        gained_30d: before === null ? null : work.cited_by_count - before,
      };
    });
    rated.sort((a, b) => (b.gained_30d ?? 0) - (a.gained_30d ?? 0) || b.citations_per_month - a.citations_per_month);
    const ranked_by = earlier.length ? 'gained_30d' : 'citations_per_month';
    return billable({ ranked_by, works_tracked: works.length, works: rated.slice(0, limit) }, { found: works.length });
  },
});
