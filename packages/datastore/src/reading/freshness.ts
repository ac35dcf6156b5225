import type { Dataset, Endpoint, Freshness } from '@fairfeed/contracts';
import { ageOfMost, datasetAge, partitionAge, sourceAge, timeOfAge, UNKNOWN_AGE } from './ages';
import type { Heads } from './heads';
import type { Basis, Reads } from './reads';

/** What an answer is about and rests on. */
export interface Claim {
  endpoint: Pick<Endpoint, 'datasets' | 'maxAgeSeconds'>;
  heads: Heads;
  reads: Reads;
  restsOn?: readonly Basis[];
  /** When the subject itself was last read, where its own records say so. Null: unknown. */
  asOf?: Date | null;
  /** The last moment that the answer is about, when that is not now. */
  end?: Date;
}

/** Something that the answer rests on, and how long it counts as fresh. */
interface Layer {
  age: number;
  maxAgeSeconds: number | null;
}

function ageOf(dataset: Dataset, heads: Heads, basis: Basis | undefined): number {
  const { loaded } = heads.of(dataset);
  const listed = basis?.listed?.flatMap(({ source, partition }) => {
    const head = loaded.find(({ id }) => id === source);
    return head ? partitionAge(head, dataset, partition) : [];
  });
  if (listed?.length) return ageOfMost(listed);
  const named = loaded.filter(({ id }) => basis?.sources?.includes(id) ?? Boolean(basis?.partitions));
  if (!named.length) return datasetAge(loaded, dataset);
  return Math.min(...named.map((head) => sourceAge(head, dataset, basis?.partitions)));
}

const expiry = ({ age, maxAgeSeconds }: Layer): number =>
  maxAgeSeconds === null ? Infinity : age + maxAgeSeconds * 1000;

/**
 * The route's limit applies to its quickest datasets, and every other dataset that was read has its own.
 * The answer is as fresh as the layer that lapses first, and an unknown age is stale.
 * A layer that has been read since the answer's end is settled, and has no limit.
 */
export function judgeFreshness(claim: Claim, now: Date): { freshness: Freshness; freshUntil: number } {
  const { endpoint, heads, reads, restsOn = [], end } = claim;
  const quickest = Math.min(...endpoint.datasets.map(({ maxAgeSeconds }) => maxAgeSeconds));
  const limitOf = (dataset: Dataset): number | null =>
    endpoint.maxAgeSeconds === null || (endpoint.datasets.includes(dataset) && dataset.maxAgeSeconds === quickest)
      ? endpoint.maxAgeSeconds
      : dataset.maxAgeSeconds;
  const layerOf = (age: number, limit: number | null, ageToday: number = age): Layer => ({
    age,
    maxAgeSeconds: end && end < now && ageToday >= end.getTime() && age !== UNKNOWN_AGE ? null : limit,
  });

  const layers = [
    ...[...reads.datasets].flatMap(([dataset, { judged }]) => {
      if (!(judged || endpoint.datasets.includes(dataset)) || !heads.of(dataset).loaded.length) return [];
      const basis = restsOn.find((each) => each.dataset === dataset);
      return layerOf(ageOf(dataset, heads, basis), limitOf(dataset), ageOf(dataset, heads.present, basis));
    }),
    ...reads.lookups
      .filter(({ judged }) => judged)
      .map(({ evidence }) => layerOf(Date.parse(evidence.captured_at), endpoint.maxAgeSeconds)),
    ...(claim.asOf === undefined ? [] : [layerOf(claim.asOf?.getTime() ?? UNKNOWN_AGE, endpoint.maxAgeSeconds)]),
  ];
  const deciding = layers.reduce(
    (a, b) => (expiry(b) < expiry(a) ? b : a),
    layers[0] ?? { age: UNKNOWN_AGE, maxAgeSeconds: null },
  );
  const freshUntil = expiry(deciding);
  return {
    freshness: {
      as_of: timeOfAge(deciding.age),
      max_age_seconds: deciding.maxAgeSeconds,
      fresh: now.getTime() <= freshUntil,
    },
    freshUntil,
  };
}
