// What particular upstreams do when they are live.
import { sanctionedAddresses } from '@fairfeed/contracts/payments';
import { kevEntries } from '@fairfeed/contracts/security';
import { offReasons } from '../running/source-policy';
import { answer, collectFrom, httpOver } from '../testing/collect-from';
import { ofacAddresses } from './payments/ofac-addresses';
import { sources } from './registry';
import { cisaKev } from './security/cisa-kev';

test('KEV is read from its mirror when cisa.gov refuses, unless the mirror is behind', async () => {
  const [site, mirror] = cisaKev.urls;
  const words = Object.fromEntries(
    ['vendorProject', 'product', 'vulnerabilityName', 'shortDescription', 'requiredAction'].map((name) => [
      name,
      'Sample',
    ]),
  );
  const feed = (dateReleased) => ({
    catalogVersion: '1',
    dateReleased,
    vulnerabilities: [{ ...words, cveID: 'CVE-1990-0001', dateAdded: '2026-01-01', dueDate: '2026-01-22' }],
  });
  const read = (released, sink?) =>
    collectFrom(cisaKev, { [site]: answer(403), [mirror]: feed(released) }, { live: true, sink });

  const { records, sink } = await read('2026-02-02T00:00:00Z');

  expect(records(kevEntries)).toMatchObject([{ cveID: 'CVE-1990-0001' }]);
  await expect(read('2026-02-01T00:00:00Z', sink)).rejects.toThrow('mirror is behind');
});

test('an address that is only on the USDT list is sanctioned, and a list that is missing stops nothing', async () => {
  const [eth, usdc, usdt] = ofacAddresses.urls;
  const [one, other] = [`0x${'1'.repeat(40)}`, `0x${'A'.repeat(40)}`];

  const { records, problems } = await collectFrom(
    ofacAddresses,
    {
      [eth]: one,
      [usdc]: '',
      [usdt]: `T${'x'.repeat(33)}\n${other}\n`,
    },
    { live: true },
  );

  expect(records(sanctionedAddresses)).toEqual([{ address: one }, { address: other.toLowerCase() }]);
  expect(problems).toHaveLength(3);
});

test('a feed is read in the encoding that it declares', async () => {
  const xml = '<?xml version="1.0" encoding="ISO-8859-1"?><rss><title>Modèle</title></rss>';
  const http = await httpOver({ 'https://feed.test/': Buffer.from(xml, 'latin1') });

  expect(await http.xml('https://feed.test/')).toBe(xml);
});

test('a source whose input is off is off too, and says which to turn on', () => {
  const reasons = offReasons(sources, { SOURCES: ['x402-settlements'] }, { CHAIN_RPC_URL: 'http://127.0.0.1:1' });

  expect(reasons.get('x402-settlements')).toBe('turn on its input x402-publishers: add "x402-publishers" to SOURCES');
});
