import { dayOf } from '@fairfeed/contracts';
import type { FeedDay, FeedTally } from '@fairfeed/contracts/news';
import type { Feed } from './feed-list';

export interface FeedPoll {
  feed: Feed;
  items: number;
  error: string | null;
}

/** The day's tally with one more poll in it. */
export function tallyPolls(before: FeedDay | undefined, polls: readonly FeedPoll[], now: Date): FeedDay {
  const tallies = new Map<string, FeedTally>(before?.sources.map((tally) => [tally.id, tally]));
  for (const { feed, items, error } of polls) {
    const earlier = tallies.get(feed.id);
    const status = error ? 'error' : items ? 'ok' : 'empty';
    tallies.set(feed.id, {
      id: feed.id,
      name: feed.name,
      polls: (earlier?.polls ?? 0) + 1,
      polls_ok: (earlier?.polls_ok ?? 0) + Number(status === 'ok'),
      polls_empty: (earlier?.polls_empty ?? 0) + Number(status === 'empty'),
      polls_error: (earlier?.polls_error ?? 0) + Number(status === 'error'),
      articles_total: (earlier?.articles_total ?? 0) + items,
      last_status: status,
      last_error: error ?? earlier?.last_error ?? null,
      last_seen_at: items ? now.toISOString() : (earlier?.last_seen_at ?? null),
    });
  }
  return { date: dayOf(now), updated_at: now.toISOString(), sources: [...tallies.values()] };
}
