import { type InputOf, invalidRequest, round } from '@fairfeed/contracts';
import type { BenchmarkEntry, BenchmarkTrust, benchmarkTrustVerdict } from '@fairfeed/contracts/models';
import type { Capability } from '../../../knowledge/scores/capability';

type Signals = BenchmarkTrust['signals'];

const CONTAMINATION = { low: 1, medium: 0.7, high: 0.4 };
const STATUS = { active: 1, saturated: 0.5, deprecated: 0.2 };
const CEILING = { at_ceiling: 0.6, high: 0.85, headroom: 1, unknown: 1 };
const COMPRESSION = { compressed: 0.7, moderate: 0.9, discriminating: 1, unknown: 1 };

const ADVICE: Record<BenchmarkTrust['trust_band'], string> = {
  deprecated: 'Do not use it.',
  contaminated: 'Do not choose a model by it alone: models may have seen its answers.',
  saturated: 'Use it to rule weak models out, not to tell the best apart.',
  reliable: 'Use it to compare models.',
  use_with_caution: 'Use it beside another benchmark.',
};

function signalsOf(bestFirst: readonly number[], maxScore: number | null): Signals {
  const [best, top] = [bestFirst[0], bestFirst.slice(0, 5)];
  const share = best === undefined || maxScore === null ? null : best / maxScore;
  const spread = top.length < 3 ? null : round(Math.max(...top) - Math.min(...top), 2);
  const ceiling = (near: number): Signals['ceiling_proximity'] => {
    if (near >= 0.9) return 'at_ceiling';
    return near >= 0.75 ? 'high' : 'headroom';
  };
  const compression = (gap: number): Signals['frontier_compression'] => {
    if (gap < 3) return 'compressed';
    return gap < 8 ? 'moderate' : 'discriminating';
  };
  return {
    ceiling_proximity: share === null ? 'unknown' : ceiling(share),
    frontier_compression: spread === null ? 'unknown' : compression(spread),
    top_score_spread: spread,
    models_scored: bestFirst.length,
  };
}

function bandOf(entry: BenchmarkEntry, signals: Signals, score: number): BenchmarkTrust['trust_band'] {
  if (entry.status === 'deprecated') return 'deprecated';
  if (entry.contamination_risk === 'high') return 'contaminated';
  const crowded = signals.ceiling_proximity === 'at_ceiling' || signals.frontier_compression === 'compressed';
  if (entry.status === 'saturated' || crowded) return 'saturated';
  return score >= 80 ? 'reliable' : 'use_with_caution';
}

/** Judges a benchmark by its registry entry and by one score for each model. */
export function judgeBenchmark(entry: BenchmarkEntry, scores: readonly number[]): BenchmarkTrust {
  const { id, name, category, status, contamination_risk, leaderboard_url, source_url } = entry;
  const bestFirst = scores.toSorted((a, b) => b - a);
  const signals = signalsOf(bestFirst, entry.max_score);
  const factors = CEILING[signals.ceiling_proximity] * COMPRESSION[signals.frontier_compression];
  const trust_score = round(100 * CONTAMINATION[contamination_risk] * STATUS[status] * factors, 1);
  const trust_band = bandOf(entry, signals, trust_score);
  const spread = signals.top_score_spread;
  return {
    ...{ id, name, category, status, contamination_risk, leaderboard_url, source_url },
    ...{ signals, trust_score, trust_band },
    frontier_score: bestFirst[0] ?? null,
    score_range: entry.max_score === null ? null : `0-${entry.max_score}`,
    recommendation: ADVICE[trust_band],
    why: entry.reason + (spread === null ? '' : ` The best score is ${bestFirst[0]}, and the top five span ${spread}.`),
    not_measured: [
      'Contamination is a model-labelled judgement of published reports, not a measurement.',
      ...(spread === null ? ['Too few models are scored to tell how close the best are.'] : []),
    ],
  };
}

const squash = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** The least trustworthy first. */
export function judgeBenchmarks(
  filter: InputOf<typeof benchmarkTrustVerdict>,
  capability: Capability,
): BenchmarkTrust[] {
  const { registry } = capability;
  const wanted = filter.benchmark && squash(filter.benchmark);
  const named = registry.filter(
    ({ id, name }) => !filter.benchmark || [id, name].some((each) => squash(each) === wanted),
  );
  if (filter.benchmark && named.length === 0) {
    const allowed = registry.map(({ id }) => id);
    throw invalidRequest({ parameter: 'benchmark', message: `Use one of: ${allowed.join(', ')}.`, allowed });
  }
  return named
    .filter(({ category }) => !filter.category || category === filter.category)
    .map((entry) => judgeBenchmark(entry, capability.scoresOn(entry.id)))
    .sort((a, b) => a.trust_score - b.trust_score || a.id.localeCompare(b.id));
}
