import { dayOf, daysAgo } from '@fairfeed/contracts';
import { providersMentioned } from '@fairfeed/contracts/news';
import { trendingRepositories } from '@fairfeed/contracts/registries';
import { validAt, type Store } from '../../answering';

/** An older list no longer says what is trending. */
const MAX_AGE_DAYS = 2;

/** For a moment of the period, the providers that each trending repository mentions. Null when there was no recent list. */
export type TrendingMentions = (at: Date) => string[][] | null;

export async function loadTrendingMentions(store: Store, period: { from: Date; to: Date }): Promise<TrendingMentions> {
  const days = { from: dayOf(daysAgo(period.from, MAX_AGE_DAYS)), to: dayOf(period.to) };
  const [versions, times] = await Promise.all([
    store.aside.versions(trendingRepositories, days),
    store.aside.captureTimes(trendingRepositories, days),
  ]);
  return (at) =>
    times.some((time) => time <= at.getTime() && time >= daysAgo(at, MAX_AGE_DAYS).getTime())
      ? validAt(versions, at).map(({ body }) => providersMentioned(`${body.fullName} ${body.description ?? ''}`))
      : null;
}
