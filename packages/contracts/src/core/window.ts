import type { Dataset } from './dataset';
import { openRange, resolveRange, type OpenRange } from './date-input';
import { limit } from './input';
import { addDays, dayOf } from './time';

/** The days that a request asks about, and the dataset that must have watched them. It ends today unless it says otherwise. */
export interface AskedWindow extends OpenRange {
  of: Dataset;
}

type WindowOf<Input> = (input: Input, now: Date) => AskedWindow;

/** For `from` and `to`, which are the last 30 days by default. */
export function boundedWindow(of: Dataset, maxDays: number): WindowOf<OpenRange> {
  return (input, now) => ({ of, ...resolveRange(input, now, { maxDays }) });
}

/** For `from` and `to`, where no `from` means since the dataset was first watched. */
export function openWindow(of: Dataset): WindowOf<OpenRange> {
  return (input) => ({ of, ...openRange(input) });
}

/** From the day that was `days` ago, up to today. */
export function daysBack(of: Dataset, days: number, now: Date): AskedWindow {
  return { of, from: addDays(dayOf(now), -days), to: dayOf(now) };
}

export const weekParameter = limit(7, 7).describe('How many days, up to today.');

/** For the free view of a paid series, whose `days` is a `weekParameter`. */
export function lastWeek(of: Dataset): WindowOf<{ days: number }> {
  return ({ days }, now) => daysBack(of, days - 1, now);
}

/** The least that an answer must rest on. Under it the answer is served free. `found` is what the handler counted. */
export type Floor =
  /** Two points. */
  | { kind: 'series' }
  /** Where nothing was found, nearly all of the window must have been watched. */
  | { kind: 'silence' }
  /** A reading near each end of the window. */
  | { kind: 'change' }
  /** `of` names what is counted, in the plural. */
  | { kind: 'samples'; least: number; of: string };

export function describeFloor(floor: Floor): string {
  if (floor.kind === 'samples')
    return `It is free with ${floor.least === 1 ? 'no' : `fewer than ${floor.least}`} ${floor.of}.`;
  return {
    series: 'It is free with fewer than two points.',
    silence: 'When it finds nothing, it is free unless nine tenths of the window were watched, from its start.',
    change:
      'It is free unless the data was read near both ends of the window: within a quarter of its length, or a day.',
  }[floor.kind];
}
