import { ApiError, daysAgo } from '@fairfeed/contracts';
import { indexCoverage, publishers, TOP_PUBLISHER, type Publisher } from '@fairfeed/contracts/settlements';
import { bodies, groupBy, type Store } from '../../answering';
import { loadAmounts, volumeOf } from './amounts';

const PUBLISHERS_HINTED = 20;

export type IndexedPublisher = Publisher & { pay_to_wallets: string[]; indexed_since: string | null };

/** Since when each domain has been indexed. */
export async function loadCoverage(store: Store): Promise<Map<string, string>> {
  return new Map(bodies(await store.all(indexCoverage)).map(({ domain, since }) => [domain, since]));
}

export const earliestOf = (coverage: ReadonlyMap<string, string>): string | null =>
  [...coverage.values()].sort()[0] ?? null;

async function bestPaid(store: Store, indexed: Iterable<string>, now: Date): Promise<string | undefined> {
  const paid = groupBy(await loadAmounts(store, { from: daysAgo(now, 30) }), ({ domain }) => domain);
  return [...indexed]
    .map((domain) => ({ domain, volume: volumeOf(paid.get(domain) ?? []) }))
    .sort((a, b) => Number(b.volume - a.volume) || a.domain.localeCompare(b.domain))[0]?.domain;
}

export async function requirePublisher(store: Store, typed: string, now: Date): Promise<IndexedPublisher> {
  const [rows, coverage] = await Promise.all([store.all(publishers), loadCoverage(store)]);
  const domain = typed === TOP_PUBLISHER ? await bestPaid(store, coverage.keys(), now) : typed;
  const publisher = bodies(rows).find((each) => each.domain === domain);
  if (!publisher) {
    const names = bodies(rows).map((each) => (each.is_this_service ? `this service (${each.domain})` : each.domain));
    const hint = `Tracked publishers include ${names.sort().slice(0, PUBLISHERS_HINTED).join(', ')}.`;
    throw new ApiError('unknown_publisher', `${typed} is not in the publisher registry. ${hint}`, { hint });
  }
  return { ...publisher, pay_to_wallets: publisher.wallets, indexed_since: coverage.get(publisher.domain) ?? null };
}
