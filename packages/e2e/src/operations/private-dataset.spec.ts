import { appendFileSync, cpSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addDays, dayOf } from '@fairfeed/contracts';
import { eventually } from '@fairfeed/local-servers/testing';
import { verifyReceipt } from '@fairfeed/receipts';
import { RAISED_LIMITS, startFleet, temporaryDir } from '../harness';
import { ROOT } from '../paths';

const SOURCE = 'private-gpu-prices';
const PATH = '/api/premium/private/gpu-prices';
const directory = temporaryDir();
const file = (name) => join(directory, 'gpu-prices', name);
const edit = (name, from, to) => writeFileSync(file(name), readFileSync(file(name), 'utf8').replace(from, to));

let fleet;
beforeAll(async () => {
  cpSync(join(ROOT, 'examples/private-datasets'), directory, { recursive: true });
  const env = { ...RAISED_LIMITS, SOURCES: `${SOURCE},cisa-kev`, PRIVATE_DATASETS_DIR: directory };
  fleet = await startFleet({ env });
  await eventually(async () => expect((await fleet.anonymous.get(PATH)).status).toBe(402));
});
afterAll(() => fleet.stop());

const get = async (path) => (await fleet.get(path)).body;
const mcp = async (name, given) =>
  (await fleet.post('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: given } })).body
    .result.structuredContent;

test('a folder is a paid route, with filters and a receipt', async () => {
  const body = await get(`${PATH}?GPU=otter 80&spot=yes`);
  const { keys } = await get('/.well-known/jwks.json');

  expect(body).toMatchObject({ total: 2, billing: { credits_charged: 3 }, evidence: [{ source: SOURCE }] });
  expect(body.rows[0]).toEqual({
    cloud: 'Example Compute, Inc.',
    gpu: 'Otter 80',
    usd_per_hour: 2.2,
    in_stock: 16_400,
    spot: true,
    listed_on: '2026-04-21',
  });
  expect(verifyReceipt(body.receipt, { keys, response: body })).toMatchObject({ valid: true });
  expect(await get(`${PATH}?limit=3&offset=2`)).toMatchObject({ total: 4, returned: 2, next_offset: null });
  expect((await fleet.anonymous.get(PATH)).body.accepts[0].maxAmountRequired).toBe('60000');
});

test('no match, bad input and an unknown dataset are free', async () => {
  const before = await fleet.balance();

  expect((await get(`${PATH}?gpu=none`)).billing.no_charge_reason).toBe('empty_result');
  expect((await get(`${PATH}?in_stock=many`)).error).toBe('invalid_request');
  expect((await get('/api/premium/private/other')).error).toBe('not_offered');
  expect(await fleet.balance()).toBe(before);
});

test.each(['/api/meta/premium', '/openapi.json', '/llms.txt', '/.well-known/x402', '/api/freshness'])(
  '%s lists it',
  async (document) => expect((await fleet.get(document)).text).toContain(`${PATH}/changes`),
);

test('MCP finds and calls it, a child token can be held to it, and `routes` lists it', async () => {
  const child = await fleet.post('/api/payment/tokens', { label: 'buyer', budget: 3, routes: [PATH] });

  expect((await mcp('search_endpoints', { query: 'gpu prices' })).results[0].path).toBe(PATH);
  expect((await mcp('call_endpoint', { path: `${PATH}?spot=no` })).total).toBe(2);
  expect((await fleet.as(child.body.token).get(PATH)).body.billing.credits_charged).toBe(3);
  expect((await fleet.cli('routes')).output).toMatch(/^3 credits +private +GET \/api\/premium\/private\/gpu-prices$/m);
});

test('an edit is a change after the cursor, and the day before still reads as it was', async () => {
  const { cursor, billing } = await get(`${PATH}/changes`);
  await fleet.query(
    `WITH moved AS (UPDATE data.capture SET captured_at = captured_at - interval '2 days' WHERE source = $1)
     UPDATE data.record SET valid_from = valid_from - interval '2 days' WHERE source = $1`,
    [SOURCE],
  );
  edit('rows.csv', '2.49', '1.99');
  edit('rows.csv', /Modèle.*/, 'New Cloud,Lynx 20,0.5,1,no,2026-05-01');
  await fleet.ingest(SOURCE);
  const feed = await get(`${PATH}/changes?since=${cursor}`);
  const priceOn = async (day) => (await get(`${PATH}?key=Sample Cloud|Otter 80&as_of=${day}`)).rows[0].usd_per_hour;

  expect(billing.no_charge_reason).toBe('no_new_since_cursor');
  expect(feed.billing.credits_charged).toBe(3);
  expect(
    feed.changes.map(({ kind, before, after }) => [kind, before?.usd_per_hour, after?.usd_per_hour]).sort(),
  ).toEqual([
    ['added', undefined, 0.5],
    ['changed', 2.49, 1.99],
    ['removed', 1234.5, undefined],
  ]);
  expect([await priceOn(addDays(dayOf(new Date()), -1)), await priceOn(dayOf(new Date()))]).toEqual([2.49, 1.99]);
});

test('the cheaper routes of history do not sell it', async () => {
  const refusal = await get(`/api/premium/time-machine/${SOURCE}?date=${addDays(dayOf(new Date()), -1)}`);

  expect(refusal).toMatchObject({ error: 'invalid_request', message: expect.stringContaining(PATH) });
  expect((await fleet.get('/api/premium/changes?since=2000-01-01&limit=500')).text).not.toContain('Lynx 20');
});

test('a bad file is reported by line, and the last good rows are still sold', async () => {
  edit('rows.csv', '1.99', 'ask us');
  const { status, output } = await fleet.cli('ingest', SOURCE);
  edit('rows.csv', 'ask us', '1.99');

  expect([status, output]).toEqual([1, expect.stringContaining('rows.csv: At line 2, column usd_per_hour')]);
  expect(await get(PATH)).toMatchObject({ total: 4, billing: { credits_charged: 3 } });
});

test('saving the same rows again makes them no newer, and old rows are free', async () => {
  const { as_of } = (await get(PATH)).freshness;
  utimesSync(file('rows.csv'), new Date(), new Date());
  await fleet.ingest(SOURCE);
  expect((await get(PATH)).freshness.as_of).toBe(as_of);

  appendFileSync(file('dataset.yaml'), 'as_of: 2020-01-01\n');
  await fleet.ingest(SOURCE);
  expect(await get(PATH)).toMatchObject({ stale: true, billing: { credits_charged: 0 } });
  edit('dataset.yaml', /as_of.*/, '');
});

test('a rise in its price is shown at once, and charged a minute later', async () => {
  const charged = async () => (await get(PATH)).receipt.credits_charged;
  edit('dataset.yaml', 'price: 3', 'price: 5');
  await fleet.ingest(SOURCE);

  await eventually(async () => expect((await fleet.anonymous.get(PATH)).body.message).toContain('5 credits'));
  expect(await charged()).toBe(3);
  await fleet.query("UPDATE ledger.advertised_prices SET binding_until = binding_until - interval '70 seconds'");
  await eventually(async () => expect(await charged()).toBe(5));
  expect((await fleet.cli('audit')).status).toBe(0);
});

test('it goes off sale with its folder', async () => {
  rmSync(file(''), { recursive: true });
  await fleet.kill('ingestion');

  await eventually(async () => expect((await get(PATH)).error).toBe('not_offered'), 60_000);
});
