import type { Severity } from '@fairfeed/contracts/security';
import { fromVector } from 'ae-cvss-calculator';
import { LRUCache } from 'lru-cache';

const scores = new LRUCache<string, number>({
  max: 5000,
  memoMethod(vector) {
    const { base, baseMetricsOnly } = (fromVector(vector)?.calculateScores() ?? {}) as {
      base?: number;
      baseMetricsOnly?: number;
    };
    // For CVSS 4, `base` includes the threat metrics.
    return baseMetricsOnly ?? base ?? NaN;
  },
});

/** The base score of a CVSS 2, 3 or 4 vector. Null when it is unreadable or incomplete. */
export function cvssScore(vector: string): number | null {
  const score = scores.memo(vector);
  return Number.isNaN(score) ? null : score;
}

export function severityOfScore(score: number | null): Severity {
  if (score === null) return 'unknown';
  return score >= 9 ? 'critical' : score >= 7 ? 'high' : score >= 4 ? 'medium' : 'low';
}

export function severityOfLabel(label: string | undefined): Severity {
  const word = label?.trim().toLowerCase().replace('moderate', 'medium');
  return word === 'low' || word === 'medium' || word === 'high' || word === 'critical' ? word : 'unknown';
}
