import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { verifyReceipt } from '@fairfeed/receipts';
import { samplesFleet } from '../harness';
import { paidPath, x402Fetch } from './buyer';

const PATH = '/api/premium/cve-check';
const lockfile = `${'# padding\n'.repeat(20_000)}litellm==1.82.6\n`;
let fleet, keys;

beforeAll(async () => {
  fleet = await samplesFleet();
  keys = (await fleet.get('/.well-known/jwks.json')).body.keys;
});

test("a large body's price is held before it is read, and its receipt is of all its bytes", async () => {
  const buyer = await fleet.buyCredits(1);
  const upload = request(fleet.baseUrl + PATH, { method: 'POST', headers: { authorization: `Bearer ${buyer.token}` } });
  upload.write(lockfile.slice(0, 100_000));
  while ((await buyer.balance()) === 100);
  upload.end(lockfile.slice(100_000));

  const answer = await text((await once(upload, 'response'))[0]);

  expect(
    verifyReceipt(answer, { keys, request: { method: 'POST', path: PATH, query: [], body: lockfile } }).valid,
  ).toBe(true);
  expect(await buyer.balance()).toBe(100 - JSON.parse(answer).billing.credits_charged);
});

test('a retry is answered free even when the first call took the last credit', async () => {
  const price = (await fleet.post(PATH, lockfile)).body.billing.credits_charged;
  const child = fleet.as((await fleet.post('/api/payment/tokens', { label: 'once', budget: price })).body.token);
  const send = async (key) => (await child.post(PATH, lockfile, { headers: { 'idempotency-key': key } })).body;

  expect((await send('first')).billing).toEqual({ credits_charged: price, credits_remaining: 0 });
  expect((await send('first')).billing.no_charge_reason).toBe('replay');
  expect(await send('second')).toEqual(expect.not.objectContaining({ ok: true, receipt: expect.anything() }));
});

test('the stock x402 client pays for a large body', async () => {
  const response = await x402Fetch(await fleet.wallet())(fleet.baseUrl + PATH, { method: 'POST', body: lockfile });

  expect([response.status, response.headers.has('payment-response')]).toEqual([200, true]);
});

test('an MCP tool takes a large body, and nothing else that is large', async () => {
  const call = (given) =>
    fleet.post('/mcp', {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'call_endpoint', arguments: given },
    });

  expect((await call({ path: PATH, body: lockfile })).body.result.structuredContent.ok).toBe(true);
  expect((await call({ path: PATH, params: { lockfile } })).body.error).toBe('body_too_large');
});

test('the verifier takes a whole answer at any size, and names what is not covered', async () => {
  const { text: answer } = await fleet.get(paidPath());
  const check = async (sent) => (await fleet.anonymous.post('/api/receipt/verify', sent)).body;

  for (const space of ['', ' '.repeat(3_000_000)]) {
    expect(await check(space + answer)).toMatchObject({ valid: true });
    expect(await check(space + answer.replace('{', '{"ok":false,'))).toMatchObject({
      valid: false,
      error: 'duplicate_key',
    });
  }
  expect((await check(answer.replace('"credits_charged":1', '"credits_charged":0'))).error).toBe('billing_mismatch');
  expect((await check(answer.replace('"receipt":{', '"receipt":{"vip":true,'))).error).toBe('unknown_field');
});
