import {
  addDays,
  ApiError,
  dayOf,
  daysBetween,
  endOfDay,
  type AskedWindow,
  type Coverage,
  type Dataset,
  type DayRange,
  type Endpoint,
} from '@fairfeed/contracts';
import { coverageOf, shortfall, type Reads, type Store } from '@fairfeed/datastore';
import type { Grounds } from './decision';

/** No window without a first day reaches back before this. */
const EARLIEST_DAY = '2000-01-01';
const LOOK_BACK_DAYS = 3660;

export function rangeOf(window: AskedWindow | undefined, now: Date): DayRange {
  const { to = dayOf(now), from = to } = window ?? {};
  return { from, to, days: daysBetween(from, to) + 1 };
}

/** On a day before a dataset's first capture, its silence would read as safety. */
export function refuseUnknownPast(endpoint: Endpoint, store: Store, reads: Reads, day: string): void {
  const isUnknown = (dataset: Dataset): boolean =>
    reads.datasets.has(dataset) && !store.heads.of(dataset).loaded.length;
  const unknown = endpoint.datasets.find(isUnknown);
  if (unknown)
    throw new ApiError(
      'insufficient_data',
      `No ${unknown.name} data had been captured by ${day}, so ask about a later day.`,
    );
}

/** The part of a window that the answer's own sources and partitions knew of. With no first day, it begins where they do. */
export async function measureCoverage(
  window: AskedWindow,
  store: Store,
  now: Date,
  { restsOn }: Grounds = {},
): Promise<Coverage> {
  const { of: dataset, to = dayOf(now) } = window;
  const basis = restsOn?.find((each) => each.dataset === dataset) ?? { dataset };
  const covered = await store.aside.coveredDays(basis, { from: window.from ?? EARLIEST_DAY, to });
  return coverageOf({ from: window.from ?? covered[0] ?? to, to }, covered);
}

/** Why an answer is under its contract's floor. Null when it is not. */
export async function underFloor(
  { floor }: Endpoint,
  { window, coverage, found = 0 }: { window?: AskedWindow; coverage?: Coverage; found?: number },
  store: Store,
  now: Date,
): Promise<string | null> {
  if (!floor) return null;
  const before = floor.kind === 'change' &&
    window &&
    coverage && { from: addDays(coverage.from, -LOOK_BACK_DAYS), to: coverage.from };
  const earlier = before && window ? [...(await store.aside.capturedDays(window.of, before)).keys()].at(-1) : undefined;
  return shortfall(floor, { found, coverage, earlier, today: dayOf(now) });
}

/** The last moment that a request is about, when that has passed. */
export function endOf(day: string | undefined, now: Date): Date | undefined {
  return day && day < dayOf(now) ? endOfDay(day) : undefined;
}
