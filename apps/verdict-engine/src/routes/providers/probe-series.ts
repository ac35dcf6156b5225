import { dayOf, eachDay, groupBy, round, type DayRange, type Findings } from '@fairfeed/contracts';
import type { LatencyProbe, probeSeries } from '@fairfeed/contracts/providers';
import { judgesProvider, percentilesOf, successShare } from '../../knowledge/providers/latency';

type Series = Findings<typeof probeSeries>;

const NOTES = [
  'ok_pct is the share of all probes that succeeded, from 0 to 1.',
  "uptime_pct, from 0 to 100, leaves out answers with a 4xx status, which are about the operator's key or quota.",
  'Timings are in milliseconds, from one place, for one small model, over the probes that succeeded.',
];

export function uptimeOf(probes: readonly LatencyProbe[]): number | null {
  const share = successShare(probes.filter(judgesProvider));
  return share === null ? null : round(100 * share, 2);
}

function pointOf(date: string, probes: readonly LatencyProbe[]): Series['points'][number] {
  const [ttfb, total] = [percentilesOf(probes, 'ttfb_ms'), percentilesOf(probes, 'total_ms')];
  const share = successShare(probes);
  const failedHours = new Set(
    probes.filter((probe) => !probe.ok && judgesProvider(probe)).map(({ at }) => at.slice(0, 13)),
  );
  return {
    date,
    count: probes.length,
    ok_pct: share === null ? null : round(share, 4),
    uptime_pct: uptimeOf(probes),
    ttfb_p50: ttfb?.p50 ?? null,
    ttfb_p95: ttfb?.p95 ?? null,
    ttfb_p99: ttfb?.p99 ?? null,
    total_p50: total?.p50 ?? null,
    total_p95: total?.p95 ?? null,
    total_p99: total?.p99 ?? null,
    incident_hours: probes.length > 0 ? failedHours.size : null,
    has_data: probes.length > 0,
  };
}

export function probesByDay(provider: string, range: DayRange, probes: readonly LatencyProbe[]): Series {
  const byDay = groupBy(probes, ({ at }) => dayOf(at));
  const points = eachDay(range).map((date) => pointOf(date, byDay.get(date) ?? []));
  return {
    provider,
    ...range,
    points,
    summary: {
      overall_uptime_pct: uptimeOf(probes),
      days_with_data: points.filter(({ has_data }) => has_data).length,
      days_with_incidents: points.filter(({ incident_hours }) => incident_hours).length,
    },
    notes: NOTES,
  };
}
