import { ApiError, round, type Findings } from '@fairfeed/contracts';
import type { Reliability, reliabilityVerdict, UptimeEntry } from '@fairfeed/contracts/providers';
import { successShare } from '../../knowledge/providers/latency';
import type { Operations } from '../../knowledge/providers/operations';

/** With fewer probes than this, the status page's week says more than they do. */
const FEWEST_PROBES = 4;

export const longestObserved = (uptimes: readonly UptimeEntry[]): number =>
  Math.max(0, ...uptimes.map(({ observed_minutes }) => observed_minutes));

function reliabilityOf(provider: string, operations: Operations, week?: UptimeEntry): Omit<Reliability, 'rank'>[] {
  const probes = operations.probesOf(provider);
  const probed = probes.length >= FEWEST_PROBES ? successShare(probes) : null;
  const okShare = probed ?? (week && week.uptime_pct / 100);
  if (okShare === undefined) return [];
  const latency = operations.latencyOf(provider);
  const steadiness = latency && (latency.p95 > 0 ? latency.p50 / latency.p95 : 1);
  return [
    {
      provider,
      ok_pct: round(okShare, 4),
      total_p50_ms: latency?.p50 ?? null,
      total_p95_ms: latency?.p95 ?? null,
      total_p99_ms: latency?.p99 ?? null,
      spread_ratio: steadiness ? round(1 / steadiness, 2) : null,
      reliability_score: round(steadiness === null ? okShare : (okShare + steadiness) / 2, 4),
      measured: latency !== null,
      note:
        probed === null
          ? `Availability only, from its own status page, whose polls cover ${week?.coverage_pct}% of the week.`
          : `From ${probes.length} probes in 24 hours.`,
    },
  ];
}

/** The most dependable first. A provider with neither probes nor a readable status page is left out. */
export function rankReliability(operations: Operations, week: readonly UptimeEntry[]): Reliability[] {
  return operations.statuses
    .flatMap(({ provider }) =>
      reliabilityOf(
        provider,
        operations,
        week.find((entry) => entry.provider === provider),
      ),
    )
    .sort((a, b) => b.reliability_score - a.reliability_score || a.provider.localeCompare(b.provider))
    .map((row, place) => ({ rank: place + 1, ...row }));
}

export function decideReliability(
  operations: Operations,
  week: readonly UptimeEntry[],
): Findings<typeof reliabilityVerdict> {
  const ranking = rankReliability(operations, week);
  const measured = ranking.filter((row) => row.measured);
  // A steadiness below 1 always lowers a measured score, so the two kinds are not picked from together.
  const comparable = measured.length >= 2 ? measured : ranking;
  const [best, worst] = [comparable[0], comparable.at(-1)];
  if (!best || !worst) throw new ApiError('insufficient_data', 'No provider has probes or a readable status page.');

  const tied = comparable.filter((row) => row.reliability_score === best.reliability_score).length;
  const unranked = operations.statuses
    .map(({ provider }) => provider)
    .filter((id) => !ranking.some((row) => row.provider === id));
  return {
    window_label: measured.length > 0 ? 'probes: 24h; status pages: 7d' : 'status pages: 7d',
    verdict: { most_dependable: best.provider, riskiest: tied < comparable.length ? worst.provider : null },
    ranking,
    coverage: {
      providers_ranked: ranking.length,
      fully_measured: measured.length,
      availability_only: ranking.length - measured.length,
    },
    why:
      `${best.provider} scores ${best.reliability_score}${tied > 1 ? `, as do ${tied - 1} more` : ''}, among the ` +
      `${comparable.length} providers ${comparable === measured ? 'that are probed' : 'ranked'}. The lowest score is ${worst.reliability_score}.`,
    not_measured: [
      ...(measured.length < ranking.length
        ? ['A provider without probes is scored on its own status page alone, which flatters it.']
        : []),
      ...(unranked.length > 0 ? [`Nothing is known of ${unranked.join(', ')}.`] : []),
    ],
  };
}
