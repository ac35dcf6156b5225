import type { Downloads, MomentumRow } from '@fairfeed/contracts/packages';

const ratio = (part: number, whole: number): number | null =>
  whole > 0 ? Math.round((part / whole) * 1000) / 1000 : null;

/** The last week against the weeks before it in the month, and the last day against that week. */
export function measureMomentum(downloads: Downloads): Omit<MomentumRow, 'rank_by_momentum'> {
  const { downloads_last_day: day, downloads_last_week: week, downloads_last_month: month } = downloads;
  const earlierWeek = (7 * (month - week)) / 23;
  const momentum = ratio(week, earlierWeek);
  const direction =
    momentum === null
      ? 'insufficient_data'
      : momentum > 1.05
        ? 'accelerating'
        : momentum < 0.95
          ? 'decelerating'
          : 'steady';
  return {
    ...downloads,
    weekly_avg_in_last_month: earlierWeek > 0 ? Math.round(earlierWeek) : null,
    momentum_ratio: momentum,
    daily_rate_ratio: momentum,
    velocity_ratio: ratio(7 * day, week),
    direction,
  };
}
