export const MINUTE_SECONDS = 60;
export const HOUR_SECONDS = 3600;
export const DAY_SECONDS = 86_400;
export const DAY_MS = DAY_SECONDS * 1000;

let lastDay = { number: NaN, text: '' };

/** The UTC date of a moment, as `YYYY-MM-DD`. */
export function dayOf(time: Date | string | number): string {
  const moment = new Date(time);
  const number = Math.floor(moment.getTime() / DAY_MS);
  // Writing a date out is slow, and nearly every call is about today.
  if (number !== lastDay.number) lastDay = { number, text: moment.toISOString().slice(0, 10) };
  return lastDay.text;
}

export function startOfDay(day: string): Date {
  return new Date(`${day}T00:00:00.000Z`);
}

export function endOfDay(day: string): Date {
  return new Date(`${day}T23:59:59.999Z`);
}

export function addDays(day: string, days: number): string {
  return dayOf(startOfDay(day).getTime() + days * DAY_MS);
}

export function daysAgo(now: Date, days: number): Date {
  return new Date(now.getTime() - days * DAY_MS);
}

/** Whole days from one date to another; negative when `to` is earlier. */
export function daysBetween(from: string, to: string): number {
  return Math.round((startOfDay(to).getTime() - startOfDay(from).getTime()) / DAY_MS);
}

/** Every date from `from` to `to`, both included. */
export function eachDay({ from, to }: { from: string; to: string }): string[] {
  return Array.from({ length: daysBetween(from, to) + 1 }, (_, index) => addDays(from, index));
}
