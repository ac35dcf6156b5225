import { addDays, dayOf, groupBy, round } from '@fairfeed/contracts';
import { federalAwards, type AgencySpend, type FederalAward } from '@fairfeed/contracts/government';
import { loadNewestFirst, sumOf } from '../../answering';

export const RECENT_AWARDS = 25;

export const loadAwards = loadNewestFirst(federalAwards, (award) => award.date);

export const firstDayOf = (windowDays: number, now: Date): string => addDays(dayOf(now), 1 - windowDays);

export const usdOf = (awards: readonly FederalAward[]): number =>
  round(
    sumOf(awards, ({ amount }) => amount),
    2,
  );

export const sharePct = (part: number, whole: number): number => round((100 * part) / whole, 1);

/** The largest buyer first. */
export function spendByAgency(awards: readonly FederalAward[]): AgencySpend[] {
  return [...groupBy(awards, ({ agency }) => agency)]
    .map(([agency, bought]) => ({
      agency,
      agency_slug: bought[0]?.agency_slug ?? null,
      usd: usdOf(bought),
      award_count: bought.length,
    }))
    .sort((a, b) => b.usd - a.usd);
}
