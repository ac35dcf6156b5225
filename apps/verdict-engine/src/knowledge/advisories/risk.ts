import { daysAgo } from '@fairfeed/contracts';
import type { RadarRow, Severity } from '@fairfeed/contracts/security';
import { exploitedInWild, type Exploitation } from './exploitation';
import type { PackageFacts } from './package-facts';

export type Risk = Pick<
  RadarRow,
  'critical_count_30d' | 'high_count_30d' | 'critical_count_90d' | 'high_count_90d' | 'risk_score' | 'risk_band'
>;

/** How heavy a package's recent advisories are, whatever its version. With a flaw that is exploited, however old, it is at least hot. */
export function measureRisk(
  { flaws, kevWithoutRange }: Pick<PackageFacts, 'flaws' | 'kevWithoutRange'>,
  exploitation: Exploitation,
  now: Date,
): Risk {
  const isExploited =
    kevWithoutRange.length > 0 ||
    flaws.some(({ cveIds }) => exploitedInWild({ cveIds, malware: false }, exploitation) === 'stated_yes');
  const since = (days: number, among: typeof flaws): typeof flaws => {
    const start = daysAgo(now, days).getTime();
    return among.filter(({ published }) => Date.parse(published ?? '') >= start);
  };
  const recent = since(90, flaws);
  const count = (days: number, severity?: Severity): number =>
    since(days, recent).filter((flaw) => !severity || flaw.severity === severity).length;
  const [critical30, high30, critical90, high90] = [
    count(30, 'critical'),
    count(30, 'high'),
    count(90, 'critical'),
    count(90, 'high'),
  ];
  const weight =
    25 * critical30 + 12 * high30 + 6 * critical90 + 3 * high90 + Math.min(flaws.length, 20) + (count(7) ? 5 : 0);
  const score = Math.min(100, Math.max(weight, isExploited ? 25 : 0));
  return {
    critical_count_30d: critical30,
    high_count_30d: high30,
    critical_count_90d: critical90,
    high_count_90d: high90,
    risk_score: score,
    risk_band: score < 10 ? 'calm' : score < 25 ? 'watch' : score < 50 ? 'hot' : 'critical',
  };
}
