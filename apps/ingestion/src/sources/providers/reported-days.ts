import { DAY_MS, eachDay, startOfDay } from '@fairfeed/contracts';
import type { ReportedDay } from '@fairfeed/contracts/providers';

/** A stretch of trouble, as a provider's page reports it. Times are epoch milliseconds. */
export interface Impact {
  state: 'degraded' | 'down';
  from: number;
  to: number;
}

/** How much of a period the impacts cover, counting overlaps once. */
function minutesCovered(impacts: readonly Impact[], from: number, to: number): number {
  let [covered, reached] = [0, from];
  for (const impact of impacts.toSorted((a, b) => a.from - b.from)) {
    const [start, end] = [Math.max(impact.from, reached), Math.min(impact.to, to)];
    if (end > start) [covered, reached] = [covered + end - start, end];
  }
  return Math.round(covered / 6000) / 10;
}

export function reportedDays(
  provider: string,
  impacts: readonly Impact[],
  days: { from: string; to: string },
): ReportedDay[] {
  const outages = impacts.filter(({ state }) => state === 'down');
  return eachDay(days).map((date) => {
    const from = startOfDay(date).getTime();
    return {
      provider,
      date,
      downtime_minutes: minutesCovered(impacts, from, from + DAY_MS),
      hard_down_minutes: minutesCovered(outages, from, from + DAY_MS),
    };
  });
}
