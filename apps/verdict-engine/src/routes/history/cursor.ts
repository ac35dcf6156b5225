import { daysAgo, invalidRequest, readDay, startOfDay } from '@fairfeed/contracts';
import type { ChangePosition } from '@fairfeed/datastore';
import { z } from 'zod';

export function writeCursor({ capture, row }: ChangePosition): string {
  return row === undefined ? `cur_${capture}` : `cur_${capture}_${row}`;
}

/** Where the feed starts: after a position in the order of commits, or at a time. */
export function readSince(since: string | undefined, now: Date): { after?: ChangePosition; capturedFrom?: Date } {
  if (since === undefined) return { capturedFrom: daysAgo(now, 1) };
  const [, capture, row] = /^cur_(\d{1,15})(?:_(\d{1,15}))?$/i.exec(since) ?? [];
  if (capture) return { after: { capture: Number(capture), row: row === undefined ? undefined : Number(row) } };

  // An unescaped "+" in a query string arrives as a space, and a time with no zone is in UTC.
  const stamp = since
    .toUpperCase()
    .replace(/^(.{10}) /, '$1T')
    .replace(' ', '+')
    .replace(/T[\d:.]+$/, '$&Z');
  const day = z.iso.date().safeParse(readDay(since)).data;
  const moment = day && /T\d/.test(stamp) ? new Date(stamp) : day && startOfDay(day);
  if (moment && !Number.isNaN(moment.getTime())) return { capturedFrom: moment };
  throw invalidRequest({
    parameter: 'since',
    message: 'Give the cursor of an earlier answer, a date as YYYY-MM-DD, or a timestamp.',
  });
}
