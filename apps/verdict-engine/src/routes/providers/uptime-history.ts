import { DAY_MS, dayOf, eachDay, groupBy, startOfDay, type DayRange, type Findings } from '@fairfeed/contracts';
import type { ProviderState, uptimeHistory } from '@fairfeed/contracts/providers';
import { tallyUptime, type StatusHistory, type Uptime } from '@fairfeed/provider-status';

/** A day is as bad as its worst poll. Null without a poll. */
function stateOfDay(day: Uptime): ProviderState | null {
  if (day.down_polls > 0) return 'down';
  if (day.degraded_polls > 0) return 'degraded';
  if (day.operational_polls > 0) return 'operational';
  return day.polls > 0 ? 'unknown' : null;
}

export function uptimeByDay(
  provider: string,
  range: DayRange,
  history: StatusHistory,
): Omit<Findings<typeof uptimeHistory>, 'provider_reported'> {
  const pollsByDay = groupBy(history.polls, dayOf);
  const spans = history.spans.filter((span) => span.provider === provider);
  const days = eachDay(range).map((date) => {
    const from = startOfDay(date).getTime();
    const to = Math.min(from + DAY_MS, history.to);
    const tally = tallyUptime(provider, { from, to, spans, polls: pollsByDay.get(date) ?? [] });
    return { date, status: stateOfDay(tally), downtime_minutes: tally.downtime_minutes };
  });
  const count = (state: ProviderState | null): number => days.filter(({ status }) => status === state).length;
  const { uptime_pct, polls, observed_minutes, coverage_pct } = tallyUptime(provider, history);
  return {
    provider,
    range,
    days_total: range.days,
    days_with_data: range.days - count(null),
    days_missing: count(null),
    days_operational: count('operational'),
    days_degraded: count('degraded'),
    days_down: count('down'),
    days_unknown: count('unknown'),
    uptime_pct,
    polls,
    observed_minutes,
    coverage_pct,
    incident_days: days.flatMap(({ status, ...day }) =>
      status === 'degraded' || status === 'down' ? { ...day, status } : [],
    ),
  };
}
