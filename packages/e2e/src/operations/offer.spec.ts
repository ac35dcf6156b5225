import { eventually } from '@fairfeed/local-servers/testing';
import { RAISED_LIMITS, startFleet } from '../harness';

const PROJECTION = '/api/premium/cost/projection';
const OFF = '/api/premium/cost/usage';

let fleet;
let routes;
let projection;
beforeAll(async () => {
  const offer = { ROUTES_OFF: `climate, ${OFF}, /api/premium/failover-*`, ROUTE_PRICES: `${PROJECTION}=3` };
  fleet = await startFleet({ env: { ...RAISED_LIMITS, ...offer, SELL_LICENCES: 'commercial-permitted' } });
  routes = JSON.parse((await fleet.cli('routes', '--json')).output);
  projection = (await catalog()).find(({ path }) => path === PROJECTION).example;
});
afterAll(() => fleet.stop());

const catalog = async () => (await fleet.get('/api/meta/premium')).body.endpoints;
const mcp = async (method, params) => (await fleet.post('/mcp', { jsonrpc: '2.0', id: 1, method, params })).body.result;

test('`fairfeed routes` gives each price, and the reason for each route that is off', async () => {
  const at = (path) => routes.find((route) => route.path === path);

  expect(at(PROJECTION)).toMatchObject({ offered: true, credits: 3 });
  expect(at(OFF)).toMatchObject({ offered: false, why_off: expect.stringContaining('ROUTES_OFF') });
  expect(routes.filter(({ why_off }) => why_off?.includes('to SELL_LICENCES')).length).toBeGreaterThan(10);
  expect((await fleet.cli('routes')).output).toMatch(/^3 credits +models +GET \/api\/premium\/cost\/projection$/m);
});

test.each([
  '/api/meta/premium',
  '/openapi.json',
  '/llms.txt',
  '/.well-known/x402',
  '/.well-known/agent-fair-trade.json',
  '/api/freshness',
])('%s names no route that is off', async (document) => {
  const { text } = await fleet.get(document);
  const off = routes.filter(({ offered }) => !offered).map(({ path }) => path);

  expect(text).toContain(PROJECTION);
  expect(off.filter((path) => text.includes(`${path}"`) || text.includes(`${path})`))).toEqual([]);
});

test.each([
  'stack-check',
  'security/package-verdict',
  'cost-map',
  'cost/projection',
  'models/choose',
  'route-verdict',
  'stack-verdict',
])('%s still sells under the strictest licences', async (name) => {
  const { method, example, example_body, credits } = (await catalog()).find(
    ({ path }) => path === `/api/premium/${name}`,
  );
  const { body } = await fleet.send(method, example, { body: example_body });

  expect(body.billing).toMatchObject({ credits_charged: credits });
  if (/^(route|stack)-verdict/.test(name)) expect(body.not_measured.join()).toContain('Status pages are off');
});

test('MCP hides what is off, and shows the set price', async () => {
  const { tools } = await mcp('tools/list');
  const found = await mcp('tools/call', { name: 'search_endpoints', arguments: { query: 'earthquakes' } });
  const called = await mcp('tools/call', { name: 'get_recent_earthquakes', arguments: {} });

  expect(tools.filter(({ name }) => /earthquakes|failover/.test(name))).toEqual([]);
  expect(tools.find(({ name }) => name === 'cost_projection').description).toContain('(3 credits)');
  expect(found.structuredContent.results).toEqual([]);
  expect(called.structuredContent.error).toBe('not_offered');
});

test('a route that is off asks for no payment, takes none, and counts towards no objective', async () => {
  const before = await fleet.balance();
  const calls = [
    fleet.anonymous.post(OFF, 'x'),
    fleet.post(OFF, 'x'.repeat(100_000)),
    fleet.get('/api/climate/earthquakes'),
  ];
  for (const { status, body } of await Promise.all(calls)) expect([status, body.error]).toEqual([404, 'not_offered']);

  expect(await fleet.balance()).toBe(before);
  expect(await fleet.metrics('gateway')).not.toContain('area="climate"');
});

test('no paid route on offer fails for want of a licence', async () => {
  const buyer = await fleet.buyCredits(20);
  const unlicensed = [];
  for (const { method, example, example_body } of await catalog()) {
    const { text } = await buyer.send(method, example, { body: example_body });
    if (text.includes('"dataset_not_ready"')) unlicensed.push(example);
  }
  expect(unlicensed).toEqual([]);
});

test('`fairfeed revenue` agrees with the audit, and `lookup` knows its accounts', async () => {
  const json = async (...args) => JSON.parse((await fleet.cli(...args)).output);
  const buyer = await fleet.buyCredits(1);
  await buyer.get(projection);
  const [revenue, audit] = [
    await json('revenue', '--by', 'account', '--format', 'json'),
    await json('audit', '--json'),
  ];
  const row = revenue.rows.find(({ credits_spent }) => credits_spent === 3);

  expect(revenue).toMatchObject({
    reconciles: true,
    total: { received_usd: audit.received_usd, credits_spent: audit.books.earned },
  });
  expect(row).toMatchObject({ received_usd: 1, earned_usd: 0.06 });
  expect((await fleet.cli('lookup', row.account)).output).toContain('and has been charged 3.');
  expect((await fleet.cli('revenue', '--by', 'Routes', '--format', 'csv')).output).toMatch(
    /^route,received_usd,[^]*\ntotal,/,
  );
});

test('the set price is in the 402 and the receipt, and a rise is charged only a minute later', async () => {
  const asked = async () => (await fleet.anonymous.get(projection)).body.accepts[0].maxAmountRequired;
  const charged = async () => (await fleet.get(projection)).body.receipt.credits_charged;
  expect([await asked(), await charged()]).toEqual(['60000', 3]);

  await fleet.restart({ ROUTE_PRICES: `${PROJECTION}=5` });
  expect([await asked(), await charged()]).toEqual(['100000', 3]);

  await fleet.query("UPDATE ledger.advertised_prices SET binding_until = binding_until - interval '70 seconds'");
  await eventually(async () => expect(await charged()).toBe(5));
  expect((await fleet.cli('audit')).status).toBe(0);
});
