import { DayRange, resolveRange } from '../core/date-input';
import { invalidRequest } from '../core/errors';
import type { AskedWindow } from '../core/window';
import { newsArticles } from './articles';

export interface AskedDays extends DayRange {
  mode: 'single' | 'range';
}

export const oneDay = (date: string): AskedDays => ({ mode: 'single', from: date, to: date, days: 1 });

/** One `date`, or a range of up to 30 days. Undefined when the request names no day. */
export function askedDays(input: { date?: string; from?: string; to?: string }, now: Date): AskedDays | undefined {
  const ranged = input.from ?? input.to;
  if (input.date && ranged)
    throw invalidRequest({ parameter: 'date', message: 'Give `date`, or `from` and `to`, but not both.' });
  if (ranged) return { mode: 'range', ...resolveRange(input, now, { maxDays: 30 }) };
  return input.date ? oneDay(input.date) : undefined;
}

export function daysOfNews(input: { date?: string; from?: string; to?: string }, now: Date): AskedWindow | undefined {
  const days = askedDays(input, now);
  return days && { ...days, of: newsArticles };
}
