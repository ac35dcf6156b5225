import { kevCatalog, kevEntries } from '@fairfeed/contracts/security';
import { collectFrom } from '../../testing/collect-from';
import { cisaKev } from './cisa-kev';

const entry = {
  cveID: 'CVE-1990-0001',
  vendorProject: 'Acme ',
  product: 'Widget',
  vulnerabilityName: 'n',
  dateAdded: '2026-01-02',
  shortDescription: 'd',
  requiredAction: 'a',
  dueDate: '2026-01-23',
};
const feed = (vulnerabilities) => ({
  [cisaKev.urls[0]]: { catalogVersion: '2026.01.02', dateReleased: '2026-01-02T17:00:00.1234Z', vulnerabilities },
});

test('names are trimmed, absent fields are null, and a bad row costs only itself', async () => {
  const run = await collectFrom(cisaKev, feed([entry, { ...entry, cveID: 'none' }]));

  expect(run.records(kevEntries)).toEqual([
    { ...entry, vendorProject: 'Acme', knownRansomwareCampaignUse: null, notes: null, cwes: [] },
  ]);
  expect(run.records(kevCatalog)).toEqual([
    { catalogVersion: '2026.01.02', dateReleased: '2026-01-02T17:00:00.1234Z' },
  ]);
  expect(run.dropped).toBe(1);
});

test('an empty catalog is a failure, not a catalog', async () => {
  await expect(collectFrom(cisaKev, feed([]))).rejects.toMatchObject({ kind: 'malformed' });
});
