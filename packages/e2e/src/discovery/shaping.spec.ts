import { verifyReceipt } from '@fairfeed/receipts';
import { samplesFleet } from '../harness';

const KEV = '/api/premium/security/kev/full';
let fleet;

beforeAll(async () => (fleet = await samplesFleet()));

test('fields keeps what it names, through lists and in any letter case, and the receipt signs what is sent', async () => {
  const whole = (await fleet.get(KEV)).body;

  const { body, text } = await fleet.get(`${KEV}?fields=total_entries, Vulnerabilities.cveid`);

  expect(Object.keys(body).sort()).toEqual([
    'billing',
    'freshness',
    'ok',
    'receipt',
    'total_entries',
    'vulnerabilities',
  ]);
  expect(body.vulnerabilities).toEqual(whole.vulnerabilities.map(({ cveID }) => ({ cveID })));
  expect(verifyReceipt(text, (await fleet.get('/.well-known/jwks.json')).body).valid).toBe(true);
});

test.each([
  [`${KEV}?fields=vulnerabilities.cve`, 400, 'schema_validation_failure'],
  [`${KEV}?limit=0`, 400, 'schema_validation_failure'],
  [`${KEV}?offset=100000`, 200, 'empty_result'],
  ['/api/premium/cost-map?fields=map.no-such-model', 200, 'empty_result'],
])('%s is a free %i', async (path, status, reason) => {
  expect(await fleet.get(path)).toMatchObject({
    status,
    body: { billing: { credits_charged: 0, no_charge_reason: reason } },
  });
});

test.each([
  [KEV, 'vulnerabilities'],
  ['/api/premium/ai-cves/ai-stack-cves', 'advisories'],
  ['/api/status', 'services'],
])('the pages of %s add up to its list', async (path, list) => {
  const whole = (await fleet.get(path)).body[list];
  const limit = Math.ceil(whole.length / 3);
  const pages = [];

  for (let offset = 0; offset !== null; offset = pages.at(-1).page.next_offset)
    pages.push((await fleet.get(`${path}?limit=${limit}&offset=${offset}`)).body);

  expect(pages[0].page).toEqual({ list, offset: 0, returned: limit, total: whole.length, next_offset: limit });
  expect(pages.flatMap((page) => page[list])).toEqual(whole);
});

test.each([
  [/openai/i, 'openai'],
  [/google/i, 'google'],
])("the first status that matches %s is the provider's own, and not a reseller's", async (name, provider) => {
  const { services } = (await fleet.get('/api/status')).body;

  expect(services.find((each) => name.test(each.name)).provider).toBe(provider);
});
