import {
  FEWEST_SETTLEMENTS,
  hourOf,
  settledHours,
  settlements,
  type SettledHour,
} from '@fairfeed/contracts/settlements';
import type { Store } from '@fairfeed/datastore';
import { bodies, sumOf } from '../../answering';

const HOUR_MS = 3_600_000;

export type Amount = Omit<SettledHour, 'hour'>;

export const volumeOf = (amounts: readonly Amount[]): bigint =>
  amounts.reduce((sum, { micro_usdc }) => sum + BigInt(micro_usdc), 0n);

export const countOf = (amounts: readonly Amount[]): number => sumOf(amounts, ({ count }) => count);

/** The count, or none where it is too small to tell anything by itself. */
export const tellingCount = (amounts: readonly Amount[]): number =>
  countOf(amounts) >= FEWEST_SETTLEMENTS ? countOf(amounts) : 0;

export const formatUsdc = (micro: bigint): string =>
  `${micro / 1_000_000n}.${String(micro % 1_000_000n).padStart(6, '0')}`;

export function totalsOf(amounts: readonly Amount[]): { volume_usdc: string; count: number } {
  return { volume_usdc: formatUsdc(volumeOf(amounts)), count: countOf(amounts) };
}

/** All that settled from one moment until just before another, or until now: whole hours by their sums, and the ends one by one. */
export async function loadAmounts(
  store: Store,
  period: { from: Date; until?: Date },
  domain?: string,
): Promise<Amount[]> {
  const { from, until } = period;
  const tags = domain ? [domain] : undefined;
  const before = (time: Date): Date => new Date(time.getTime() - 1);
  const firstHour = new Date(Date.parse(hourOf(from)) + HOUR_MS);
  const lastHour = until && new Date(hourOf(until));
  const [hours, start, end] = await Promise.all([
    store.find(settledHours, { tags, from: firstHour, to: lastHour && before(lastHour) }),
    store.find(settlements, { tags, from, to: before(firstHour) }),
    until ? store.find(settlements, { tags, from: lastHour, to: before(until) }) : [],
  ]);
  return [...bodies(hours), ...bodies([...start, ...end]).map((transfer) => ({ ...transfer, count: 1 }))];
}
