import { groupBy, round, timeBounds, type DayRange } from '@fairfeed/contracts';
import { reportedUptime, type ReportedDay, type ReportedUptime } from '@fairfeed/contracts/providers';
import type { Store } from '@fairfeed/datastore';
import { bodies, sumOf } from '../../answering';

const DAY_MINUTES = 24 * 60;

/** What each provider's own history says of a range, best first. It is never mixed with our polls. */
export function summariseReports(days: readonly ReportedDay[]): ReportedUptime[] {
  return [...groupBy(days, ({ provider }) => provider)]
    .map(([provider, own]): ReportedUptime => {
      const [troubled, down] = [sumOf(own, (day) => day.downtime_minutes), sumOf(own, (day) => day.hard_down_minutes)];
      return {
        provider,
        basis: 'provider-reported',
        covered_days: own.length,
        // As in our own polls, a degraded minute counts half.
        uptime_pct: round(100 - (100 * (down + (troubled - down) / 2)) / (own.length * DAY_MINUTES), 4),
        downtime_minutes: round(troubled, 1),
        hard_down_minutes: round(down, 1),
        incident_days: own.filter((day) => day.downtime_minutes > 0),
      };
    })
    .sort((a, b) => b.uptime_pct - a.uptime_pct);
}

export async function loadReports(store: Store, range: DayRange): Promise<ReportedUptime[]> {
  const filter = { ...timeBounds(range), order: 'oldest' as const };
  return summariseReports(bodies(await store.aside.find(reportedUptime, filter)));
}

export const reportedMinutes = (reports: readonly ReportedUptime[]): number =>
  Math.max(0, ...reports.map((each) => each.covered_days * DAY_MINUTES));
