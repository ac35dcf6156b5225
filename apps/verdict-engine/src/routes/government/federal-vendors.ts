import {
  AWARD_WINDOW_DAYS,
  FEDERAL_VENDORS,
  federalMomentum,
  federalSummary,
  type FederalAward,
} from '@fairfeed/contracts/government';
import { billableIf, defineHandler } from '../../answering';
import { firstDayOf, loadAwards, RECENT_AWARDS, sharePct, spendByAgency, usdOf } from './awards';

const ACTIVE_DAYS = 120;
const whyEmpty = 'The awards that were read hold no contract of the last year with any of the eight vendors.';

function summarise(records: readonly FederalAward[], now: Date) {
  const awards = records.filter(({ vendor, date }) => vendor && date >= firstDayOf(AWARD_WINDOW_DAYS.vendors, now));
  const vendors = FEDERAL_VENDORS.map((vendor) => {
    const won = awards.filter((award) => award.vendor === vendor.slug);
    return {
      ...vendor,
      total_usd: usdOf(won),
      award_count: won.length,
      last_award_date: won[0]?.date ?? null,
      top_agencies: spendByAgency(won).slice(0, 3),
    };
  });
  return {
    window_days: AWARD_WINDOW_DAYS.vendors,
    cohort_size: vendors.length,
    total_usd: usdOf(awards),
    total_awards: awards.length,
    vendors: vendors.sort((a, b) => b.total_usd - a.total_usd),
    agencies: spendByAgency(awards),
    recent: awards.slice(0, RECENT_AWARDS),
  };
}

export const federalSummaryHandler = defineHandler(federalSummary, {
  load: loadAwards,
  decide(_input, records, now) {
    const summary = summarise(records, now);
    return billableIf(summary.total_awards > 0, { ...summary }, { whyEmpty });
  },
});

export const federalMomentumHandler = defineHandler(federalMomentum, {
  load: loadAwards,
  decide(_input, records, now) {
    const { vendors, agencies, ...totals } = summarise(records, now);
    const [first, second] = totals.total_usd > 0 ? vendors : [];
    const leader = first ? { ...first, share_pct: sharePct(first.total_usd, totals.total_usd) } : null;
    const active = vendors.filter(({ last_award_date }) => (last_award_date ?? '') >= firstDayOf(ACTIVE_DAYS, now));
    const body = {
      ...totals,
      verdict: leader
        ? `${leader.name} leads with ${leader.share_pct}% of the cohort's new contracts by value. ${active.length} of ${vendors.length} vendors won one in the last ${ACTIVE_DAYS} days.`
        : 'There is no contract to judge from.',
      leader,
      top2_concentration_pct: first && second ? sharePct(first.total_usd + second.total_usd, totals.total_usd) : null,
      leading_agency: agencies[0] ?? null,
      recently_active: active,
    };
    return billableIf(leader !== null, body, { whyEmpty });
  },
});
