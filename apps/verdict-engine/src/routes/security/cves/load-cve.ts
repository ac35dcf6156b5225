import { ApiError } from '@fairfeed/contracts';
import { cveRecordLookup, epssScoresLookup, type CveFacts, type EpssWithSeries } from '@fairfeed/contracts/security';
import type { Store } from '@fairfeed/datastore';
import type { z } from 'zod';

export async function loadCveRecord(
  store: Store,
  id: string,
): Promise<{ record: Record<string, unknown>; facts: CveFacts }> {
  const found = await store.lookUp(cveRecordLookup, id);
  if (found) return found;
  throw new ApiError('cve_not_found', `The CVE list has no record of ${id}.`, {
    hint: 'An id that is only reserved has no record yet.',
  });
}

export async function loadEpss(store: Store, id: string): Promise<z.infer<typeof EpssWithSeries>> {
  const [score] = await store.lookUp(epssScoresLookup, { cves: [id], series: true });
  if (score) return score;
  throw new ApiError('cve_not_found', `EPSS has no score for ${id}.`, {
    hint: 'Only published CVEs are scored, from the day after.',
  });
}
