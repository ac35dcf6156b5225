import { ApiError, dayOf, endOfDay, type Dataset } from '@fairfeed/contracts';
import type { Store } from './store';

/** The store as it stood at the end of a day. A day before a dataset's first capture is refused: its silence would read as safety. */
export async function knownOn(
  store: Store,
  day: string | undefined,
  datasets: readonly Dataset[],
  now: Date,
): Promise<{ store: Store; moment: Date; settled: boolean }> {
  if (!day || day >= dayOf(now)) return { store, moment: now, settled: false };
  const then = store.at(day);
  for (const dataset of datasets) {
    if (!(await then.lastCapturedAt(dataset))) {
      throw new ApiError(
        'insufficient_data',
        `No ${dataset.name} data had been captured by ${day}. Ask about a later day.`,
      );
    }
  }
  return { store: then, moment: endOfDay(day), settled: true };
}
