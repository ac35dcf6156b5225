import type { Dataset } from '@fairfeed/contracts';
import type { LoadedHead } from './heads';

/** An age is the epoch milliseconds that it counts from. One that is unknown is older than any other. */
export const UNKNOWN_AGE = -Infinity;

export function partitionAge({ success }: LoadedHead, dataset: Dataset, partition: string): number {
  const missed = success.parts?.[dataset.name]?.missed ?? {};
  const lastRead = Object.hasOwn(missed, partition) ? Date.parse(missed[partition] as string) : Infinity;
  return Math.min(success.asOf?.getTime() ?? UNKNOWN_AGE, lastRead);
}

/** A list is as old as most of its members are. */
export function ageOfMost(ages: readonly number[]): number {
  return ages.toSorted((a, b) => (a < b ? -1 : Number(a > b)))[Math.floor(ages.length / 2)] ?? UNKNOWN_AGE;
}

/** Of some partitions, the oldest's. Of all that a source has, that of most. */
export function sourceAge(head: LoadedHead, dataset: Dataset, partitions?: readonly string[]): number {
  if (partitions?.length) return Math.min(...partitions.map((name) => partitionAge(head, dataset, name)));
  const own = head.success.asOf?.getTime() ?? UNKNOWN_AGE;
  const { read = 1, missed = {} } = head.success.parts?.[dataset.name] ?? {};
  const lagging = Object.keys(missed).map((name) => partitionAge(head, dataset, name));
  return lagging.length > read ? ageOfMost([...lagging, ...Array<number>(read).fill(own)]) : own;
}

export function datasetAge(loaded: readonly LoadedHead[], dataset: Dataset): number {
  const ages = loaded.map((head) => sourceAge(head, dataset));
  return dataset.freshWhen === 'every-source' && ages.length ? Math.min(...ages) : Math.max(...ages);
}

export const timeOfAge = (age: number): string | null => (Number.isFinite(age) ? new Date(age).toISOString() : null);
