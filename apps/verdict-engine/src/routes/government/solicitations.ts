import { dayOf, daysBetween, groupBy } from '@fairfeed/contracts';
import {
  aiOpportunities,
  NOTICE_WINDOW_DAYS,
  opportunityDeadlines,
  PROCUREMENT_TERMS,
  solicitations,
  type Notice,
} from '@fairfeed/contracts/government';
import { billableIf, defineHandler, loadNewestFirst } from '../../answering';
import { firstDayOf } from './awards';

const FREE_NOTICES = 10;
const whyEmpty = 'The notices that were read hold no open one of the last 90 days with an AI term in its title.';

const load = loadNewestFirst(solicitations, (notice) => notice.posted_date);

function survey(records: readonly Notice[], now: Date) {
  const open = records
    .filter(({ active, posted_date }) => active && posted_date >= firstDayOf(NOTICE_WINDOW_DAYS, now))
    .filter(({ response_deadline }) => response_deadline === null || response_deadline > now.toISOString());
  const tally = (keyOf: (notice: Notice) => string | null) =>
    [...groupBy(open, keyOf)].sort(([, a], [, b]) => b.length - a.length);
  return {
    open,
    soonestFirst: open.toSorted((a, b) => (a.response_deadline ?? '9999').localeCompare(b.response_deadline ?? '9999')),
    window_days: NOTICE_WINDOW_DAYS,
    total_open: open.length,
    by_agency: tally(({ agency }) => agency).map(([agency, notices]) => ({ agency, open_count: notices.length })),
    by_set_aside: tally(({ set_aside }) => set_aside).map(([set_aside, notices]) => ({
      set_aside,
      count: notices.length,
    })),
  };
}

export const aiOpportunitiesHandler = defineHandler(aiOpportunities, {
  load,
  decide(_input, records, now) {
    const { open, soonestFirst, ...totals } = survey(records, now);
    const body = {
      ...totals,
      keywords: PROCUREMENT_TERMS,
      unique_agencies: totals.by_agency.filter(({ agency }) => agency).length,
      closing_soon: soonestFirst.filter(({ response_deadline }) => response_deadline).slice(0, FREE_NOTICES),
      recent: open.slice(0, FREE_NOTICES),
    };
    return billableIf(open.length > 0, body, { whyEmpty });
  },
});

export const opportunityDeadlinesHandler = defineHandler(opportunityDeadlines, {
  load,
  decide(_input, records, now) {
    const { open, soonestFirst, ...totals } = survey(records, now);
    const deadlines = soonestFirst.map((notice) => ({
      ...notice,
      days_remaining:
        notice.response_deadline === null ? null : daysBetween(dayOf(now), dayOf(notice.response_deadline)),
    }));
    return billableIf(open.length > 0, { ...totals, deadlines }, { whyEmpty });
  },
});
