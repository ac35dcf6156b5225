import { dayOf } from '@fairfeed/contracts';
import { modelPrices, rateCards } from '@fairfeed/contracts/models';
import { asRateListing, type RateVersion, withListPrices } from '@fairfeed/model-identity';
import type { Store } from '../../../answering';

/** Every version of some lineages' rate cards, with today's list prices for what has never had one. */
export async function loadRateVersions(store: Store, tags: readonly string[], now: Date): Promise<RateVersion[]> {
  const cards = await store.versions(rateCards, { from: dayOf(0), to: dayOf(now) }, { tags });
  const prices = await store.find(modelPrices, { tags });
  const keyed = (version: RateVersion): RateVersion & { host: string; lineage: string } => ({
    ...version,
    host: version.body.host,
    lineage: version.body.lineage,
  });
  return withListPrices(
    cards.map(keyed),
    prices.map((row) => keyed({ ...row, body: asRateListing(row.body) })),
  );
}
