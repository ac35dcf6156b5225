import { modelDeprecations, type SubstrateEvent, substrateReleases } from '@fairfeed/contracts/models';
import { bodies, type Store } from '../../../answering';
import { loadPriceChanges } from '../../../knowledge/models/price-changes';
import { deprecationEvents, priceEvent, releaseEvents } from '../../../knowledge/models/events';

/** Every change to models, protocols and frameworks in a window, newest first. */
export async function loadEvents(store: Store, window: { from: Date; to: Date }): Promise<SubstrateEvent[]> {
  const [priceChanges, notices, noticeChanges, releases] = await Promise.all([
    loadPriceChanges(store, window),
    store.aside.all(modelDeprecations),
    store.aside.changes([modelDeprecations], { capturedFrom: window.from, capturedTo: window.to }),
    store.aside.all(substrateReleases),
  ]);
  const [from, to] = [window.from.toISOString(), window.to.toISOString()];
  return [
    ...priceChanges.map(priceEvent),
    ...deprecationEvents(bodies(notices), noticeChanges),
    ...releaseEvents(bodies(releases)),
  ]
    .filter(({ at }) => at >= from && at <= to)
    .sort((a, b) => b.at.localeCompare(a.at) || a.id.localeCompare(b.id));
}
