import { hasAnyData, siteVisits, type SiteVisit } from '@fairfeed/contracts/web';
import type { Store } from '@fairfeed/datastore';
import { bodies } from '../../answering';

/** The answer is as old as the oldest site that could be read. */
export async function loadVisits(_input: unknown, store: Store): Promise<{ visits: SiteVisit[]; asOf: Date | null }> {
  const visits = bodies(await store.all(siteVisits));
  const [oldest] = visits
    .filter(hasAnyData)
    .map(({ checkedAt }) => checkedAt)
    .sort();
  return { visits, asOf: oldest ? new Date(oldest) : null };
}
