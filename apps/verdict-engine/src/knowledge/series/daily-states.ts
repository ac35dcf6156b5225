import { addDays, dayOf, eachDay, type Dataset, type DayRange } from '@fairfeed/contracts';
import type { Store } from '@fairfeed/datastore';
import { billable, validAt, type Decision } from '../../answering';

const SAMPLE_SIZE = 10;

/** A day of a series: what was held at its last capture, and at the captured day before it. */
export interface DayState<Body> {
  date: string;
  /** Null on a day with no capture. */
  held: ReadonlyMap<string, Body> | null;
  before: { date: string; held: ReadonlyMap<string, Body> } | null;
}

export function linkDays<Body>(
  range: DayRange,
  captured: ReadonlyMap<string, ReadonlyMap<string, Body>>,
): DayState<Body>[] {
  const oldestFirst = [...captured]
    .map(([date, held]) => ({ date, held }))
    .sort((a, b) => a.date.localeCompare(b.date));
  return eachDay(range).map((date) => {
    const held = captured.get(date) ?? null;
    return { date, held, before: (held && oldestFirst.findLast((day) => day.date < date)) ?? null };
  });
}

export async function loadDailyStates<Body>(
  store: Store,
  dataset: Dataset<Body>,
  range: DayRange,
): Promise<DayState<Body>[]> {
  const earlier = await store.at(addDays(range.from, -1)).lastCapturedAt(dataset);
  const days = { from: earlier && dayOf(earlier) < range.from ? dayOf(earlier) : range.from, to: range.to };
  const [times, versions] = await Promise.all([store.capturedDays(dataset, days), store.versions(dataset, days)]);
  const heldAt = (time: Date): Map<string, Body> =>
    new Map(validAt(versions, time).map(({ key, body }) => [key, body]));
  return linkDays(range, new Map([...times].map(([date, time]) => [date, heldAt(time)])));
}

/** The keys that came and went. Counts are null where there is nothing to compare with. */
export function turnover({ held, before }: DayState<unknown>): {
  added: number | null;
  removed: number | null;
  added_sample: string[];
  removed_sample: string[];
} {
  if (!held || !before) return { added: null, removed: null, added_sample: [], removed_sample: [] };
  const added = [...held.keys()].filter((key) => !before.held.has(key));
  const removed = [...before.held.keys()].filter((key) => !held.has(key));
  return {
    added: added.length,
    removed: removed.length,
    added_sample: sampleOf(added),
    removed_sample: sampleOf(removed),
  };
}

export const sampleOf = (keys: readonly string[]): string[] => keys.toSorted().slice(0, SAMPLE_SIZE);

/** The keys held on both days whose records differ in some way. Null where there is nothing to compare with. */
export function keysThatChanged<Body>(
  { held, before }: DayState<Body>,
  differ: (was: Body, is: Body) => boolean,
): string[] | null {
  if (!held || !before) return null;
  return [...held].flatMap(([key, is]) => {
    const was = before.held.get(key);
    return was !== undefined && differ(was, is) ? key : [];
  });
}

export function pointOf({ date, held, before }: DayState<unknown>): {
  date: string;
  has_data: boolean;
  compared_with: string | null;
} {
  return { date, has_data: held !== null, compared_with: before?.date ?? null };
}

export function windowTotals(
  start: number | null = null,
  end: number | null = null,
): Record<'start_total' | 'end_total' | 'net', number | null> {
  return { start_total: start, end_total: end, net: start === null || end === null ? null : end - start };
}

/** A series with a note on its missing days, and its points counted for the floor. */
export function seriesDecision<Body extends { points: { has_data: boolean }[] }>(
  range: DayRange,
  body: Body,
): Decision<Body & DayRange & { notes: string[] }> {
  const missing = body.points.filter(({ has_data }) => !has_data).length;
  const notes = missing ? [`${missing} of ${range.days} days have no data. They are missing, not zero.`] : [];
  return billable({ ...range, ...body, notes }, { found: range.days - missing });
}
