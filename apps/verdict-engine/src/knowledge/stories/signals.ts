import { dayOf, daysAgo } from '@fairfeed/contracts';
import {
  agentTraffic,
  articleTag,
  ATTENTION_PROVIDERS,
  newsArticles,
  type StoredArticle,
  type TrafficCount,
} from '@fairfeed/contracts/news';
import { bodies, sumOf, type Store } from '../../answering';

export interface Traffic {
  counts: readonly TrafficCount[];
  /** The days on which the counts were stored. On any other, traffic is unknown. */
  days: ReadonlySet<string>;
}

/** The articles that mention these providers, from a week before `from`, newest first. */
export async function loadMentions(
  store: Store,
  { from, to }: { from: Date; to: Date },
  providers: readonly string[] = ATTENTION_PROVIDERS.map(({ id }) => id),
): Promise<StoredArticle[]> {
  const tags = providers.map((id) => articleTag('provider', id));
  return bodies(await store.find(newsArticles, { tags, from: daysAgo(from, 7), to, order: 'newest' }));
}

export async function loadTraffic(store: Store, { from, to }: { from: Date; to: Date }): Promise<Traffic> {
  const [rows, days] = await Promise.all([
    store.aside.find(agentTraffic, { from: daysAgo(from, 1), to }),
    store.aside.capturedDays(agentTraffic, { from: dayOf(daysAgo(from, 1)), to: dayOf(to) }),
  ]);
  return { counts: bodies(rows), days: new Set(days.keys()) };
}

/** Gives a provider's calls in the 24 clock hours up to a moment, or null when nothing was counting. */
export function hitsAt({ counts, days }: Traffic, at: Date): (provider: string) => number | null {
  const [from, to] = [daysAgo(at, 1).toISOString(), at.toISOString()];
  if (!days.has(dayOf(from)) && !days.has(dayOf(to))) return () => null;
  const lastDay = counts.filter(({ hour }) => hour > from && hour <= to);
  return (provider) => sumOf(lastDay, (count) => (count.provider === provider ? count.hits : 0));
}
