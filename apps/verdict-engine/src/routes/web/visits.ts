import { hasAnyData, siteVisits, type SiteVisit } from '@fairfeed/contracts/web';
import type { Attribution } from '@fairfeed/contracts';
import { bodies, type Store } from '../../answering';

export function creditOf(attribution: Attribution): { source_attribution: string; attribution: Attribution } {
  return { source_attribution: `${attribution.source}. This is stated policy, not enforcement.`, attribution };
}

/** The answer is as old as the oldest site that could be read. */
export async function loadVisits(
  _input: unknown,
  store: Store,
): Promise<{
  visits: SiteVisit[];
  asOf: Date | null;
  common: ReturnType<typeof creditOf> & { captured_at: string | null };
}> {
  const visits = bodies(await store.all(siteVisits));
  const [oldest = null] = visits
    .filter(hasAnyData)
    .map(({ checkedAt }) => checkedAt)
    .sort();
  const common = { captured_at: oldest, ...creditOf(store.about(siteVisits).attribution) };
  return { visits, asOf: oldest ? new Date(oldest) : null, common };
}
