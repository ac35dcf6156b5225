import type { LatencyProbe } from '@fairfeed/contracts/providers';

export interface Percentiles {
  p50: number;
  p95: number;
  p99: number;
}

/** Nearest-rank percentiles of one timing, over the probes that succeeded. Null if none did. */
export function percentilesOf(probes: readonly LatencyProbe[], timing: 'ttfb_ms' | 'total_ms'): Percentiles | null {
  const sorted = probes.flatMap((probe) => (probe.ok ? (probe[timing] ?? []) : [])).sort((a, b) => a - b);
  const at = (percent: number): number => sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? 0;
  return sorted.length > 0 ? { p50: at(50), p95: at(95), p99: at(99) } : null;
}

/** A refused key, an unknown model or a spent quota is the operator's doing, and says nothing of the provider. */
export function judgesProvider({ http_status: status }: LatencyProbe): boolean {
  return status === null || status < 400 || status >= 500;
}

/** The share of probes that succeeded, from 0 to 1. Null without probes. */
export function successShare(probes: readonly LatencyProbe[]): number | null {
  return probes.length > 0 ? probes.filter(({ ok }) => ok).length / probes.length : null;
}
