import { daysAgo, endOfDay } from '@fairfeed/contracts';
import { latencyProbes, providerIncidents, providerStatus } from '@fairfeed/contracts/providers';
import { isOff, type Store } from '@fairfeed/datastore';
import type { StatusHistory } from '@fairfeed/provider-status';
import { bodies } from '../../answering';
import { Operations } from './operations';

/** For a route that names `providerStatus` in its contract, and so goes stale with it. */
export function loadOperations(store: Store, now: Date): Promise<Operations> {
  // The day of probes moves on by the minute.
  return store.kept(`operations ${now.toISOString().slice(0, 16)}`, (own) => readOperations(own, now));
}

async function readOperations(store: Store, now: Date): Promise<Operations> {
  const [statuses, incidents, probes] = await Promise.all([
    store.aside.all(providerStatus),
    store.aside.all(providerIncidents),
    store.heads.of(latencyProbes).loaded.length > 0 ? store.aside.find(latencyProbes, { from: daysAgo(now, 1) }) : [],
  ]);
  return new Operations(
    bodies(statuses),
    bodies(incidents),
    bodies(probes),
    store.aside.about(providerStatus).capturedAt,
    isOff(providerStatus, store.heads),
  );
}

/** For a route that only shows status in passing: where it is stale, every state is unknown. */
export async function loadFreshOperations(store: Store, now: Date): Promise<Operations> {
  const operations = await loadOperations(store, now);
  if (store.aside.isFresh(providerStatus)) return operations;
  const unknown = operations.statuses.map((each) => ({
    ...each,
    status: 'unknown' as const,
    components: [],
    open_incidents: [],
  }));
  return new Operations(unknown, [], [], operations.checkedAt, operations.isOff);
}

/** The polls and states of a range of days, up to now. */
export async function loadStatusHistory(
  store: Store,
  days: { from: string; to: string },
  now: Date,
): Promise<StatusHistory> {
  const [polls, versions] = await Promise.all([
    store.captureTimes(providerStatus, days),
    store.versions(providerStatus, days),
  ]);
  return {
    from: Date.parse(days.from),
    to: Math.min(endOfDay(days.to).getTime() + 1, now.getTime()),
    polls,
    spans: versions.map(({ body: { provider, status }, validFrom, validTo }) => ({
      provider,
      status,
      from: validFrom.getTime(),
      to: validTo?.getTime() ?? null,
    })),
  };
}
