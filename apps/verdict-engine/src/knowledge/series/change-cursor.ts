import { daysAgo, invalidRequest, readDay, startOfDay } from '@fairfeed/contracts';
import type { Change, ChangePosition, Store } from '@fairfeed/datastore';
import { z } from 'zod';

type FeedStart = { after?: ChangePosition; capturedFrom?: Date };

function writeCursor({ capture, row }: ChangePosition): string {
  return row === undefined ? `cur_${capture}` : `cur_${capture}_${row}`;
}

/** Where the feed starts: after a position in the order of commits, or at a time. */
function readSince(since: string | undefined, now: Date): FeedStart {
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

/** The same, for a cursor that this store has given. */
export async function startOfFeed(since: string | undefined, store: Store, now: Date): Promise<FeedStart> {
  const start = readSince(since, now);
  if (!start.after || (await store.hasNumbered(start.after.capture))) return start;
  throw invalidRequest({
    parameter: 'since',
    message: 'This cursor is ahead of the feed, so it is from another one. Start again from a date.',
  });
}

/**
 * Cuts a page from the changes found, of which one more than `limit` were asked for.
 * Captures are numbered in the order of their commits, so nothing at or below `upToCapture` can still appear.
 */
export function pageOfFeed<Body>(
  { start: { after }, upToCapture, found }: { start: FeedStart; upToCapture: number; found: Change<Body>[] },
  limit: number,
): { changes: (Omit<Change<Body>, 'at'> & { at: string })[]; cursor: string; has_more: boolean } {
  const page = found.slice(0, limit);
  const cutAt = found.length > limit ? page.at(-1)?.position : undefined;
  const end = after && after.capture > upToCapture ? after : { capture: upToCapture };
  return {
    changes: page.map((change) => ({ ...change, at: change.at.toISOString() })),
    cursor: writeCursor(cutAt ?? end),
    has_more: cutAt !== undefined,
  };
}
