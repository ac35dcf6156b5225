import { dayOf, invalidRequest } from '@fairfeed/contracts';
import type { Store } from '../../answering';

/** The pipeline rewinds the store only for a day that has ended. */
export function requirePastDay(store: Store, now: Date): void {
  if (store.heads === store.heads.present)
    throw invalidRequest({ parameter: 'date', message: `Give a day that has ended: one before ${dayOf(now)}.` });
}
