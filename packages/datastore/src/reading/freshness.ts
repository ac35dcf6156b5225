import type { Dataset, Endpoint, Evidence, Freshness } from '@fairfeed/contracts';
import type { Grounds } from '../../../../apps/verdict-engine/src/answering/decision';
import type { Heads, LoadedHead } from './heads';
import type { Reads } from './store';

export interface Judgement {
  freshness: Freshness;
  evidence: Evidence[];
  /** Epoch milliseconds at which a fresh answer turns stale. */
  freshUntil: number;
}

/** Something that the answer rests on: when it was read (null: unknown), and how long that counts as fresh. */
interface Layer {
  asOf: number | null;
  maxAgeSeconds: number | null;
}

function sourcesBehind(
  dataset: Dataset,
  heads: Heads,
  grounds: Grounds,
): { sources: readonly LoadedHead[]; needsAll: boolean } {
  const { loaded } = heads.of(dataset);
  const named = loaded.filter(({ id }) => grounds.sources?.includes(id));
  return named.length
    ? { sources: named, needsAll: true }
    : { sources: loaded, needsAll: dataset.freshWhen === 'every-source' };
}

function datasetAsOf(dataset: Dataset, heads: Heads, grounds: Grounds): number | null {
  const { sources, needsAll } = sourcesBehind(dataset, heads, grounds);
  const times = sources.map(({ success }) => success.asOf?.getTime() ?? -Infinity);
  const time = needsAll ? Math.min(...times) : Math.max(...times);
  return Number.isFinite(time) ? time : null;
}

function expiry({ asOf, maxAgeSeconds }: Layer): number {
  if (maxAgeSeconds === null) return Infinity;
  return asOf === null ? -Infinity : asOf + maxAgeSeconds * 1000;
}

/**
 * The route's limit applies to its first dataset and any as quick as that one; every other dataset read has its own.
 * The answer is as fresh as the layer that lapses first, and an unknown age is stale.
 */
export function judge(endpoint: Endpoint, heads: Heads, reads: Reads, grounds: Grounds, now: Date): Judgement {
  const read = [...new Set([...endpoint.datasets, ...reads.datasets.keys()])].filter(
    (dataset) => heads.of(dataset).loaded.length,
  );
  const routeLimit = grounds.settled ? null : endpoint.maxAgeSeconds;
  const leadLimit = Math.min(...endpoint.datasets.map(({ maxAgeSeconds }) => maxAgeSeconds));
  const limitOf = (dataset: Dataset): number | null => {
    if (routeLimit === null) return null;
    const leads = endpoint.datasets.includes(dataset) && dataset.maxAgeSeconds === leadLimit;
    return leads ? routeLimit : dataset.maxAgeSeconds;
  };

  const layers: Layer[] = [
    ...read
      .filter((dataset) => endpoint.datasets.includes(dataset) || reads.datasets.get(dataset))
      .map((dataset) => ({ asOf: datasetAsOf(dataset, heads, grounds), maxAgeSeconds: limitOf(dataset) })),
    ...reads.lookups
      .filter(({ judged }) => judged)
      .map(({ evidence }) => ({ asOf: Date.parse(evidence.captured_at), maxAgeSeconds: routeLimit })),
    ...(grounds.asOf === undefined ? [] : [{ asOf: grounds.asOf?.getTime() ?? null, maxAgeSeconds: routeLimit }]),
  ];
  const deciding = layers.reduce(
    (a, b) => (expiry(b) < expiry(a) ? b : a),
    layers[0] ?? { asOf: null, maxAgeSeconds: null },
  );

  const sources = new Set(read.flatMap((dataset) => sourcesBehind(dataset, heads, grounds).sources));
  return {
    freshness: {
      as_of: deciding.asOf === null ? null : new Date(deciding.asOf).toISOString(),
      max_age_seconds: deciding.maxAgeSeconds,
      fresh: now.getTime() <= expiry(deciding),
    },
    evidence: [
      ...[...sources].map(({ id, success }) => ({
        source: id,
        captured_at: success.capturedAt.toISOString(),
        sha256: success.sha256,
      })),
      ...reads.lookups.map(({ evidence }) => evidence),
    ],
    freshUntil: expiry(deciding),
  };
}
