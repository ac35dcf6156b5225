import { createHash, createPublicKey, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { endpoints } from '@fairfeed/contracts/catalog';
import { canonicalJson, verifyInclusion, verifyReceipt } from '@fairfeed/receipts';
import { PaymentRequiredV1Schema, PaymentRequiredV2Schema } from '@x402/core/schemas';
import { describeRecorded, eventually, recordedFleet, samplesFleet } from '../harness';
import { paidPath, payByTransfer } from './buyer';

const sha256 = (text) => `sha256:${createHash('sha256').update(text).digest('hex')}`;
const withKey = (key) => ({ headers: { 'idempotency-key': key } });
let fleet, keys;

beforeAll(async () => {
  fleet = await samplesFleet();
  ({ keys } = (await fleet.get('/.well-known/jwks.json')).body);
});

test('from quote to a receipt that verifies by the specification, the API and the public log', async () => {
  const buyer = await fleet.buyCredits(1);

  const { body, headers } = await buyer.get('/api/premium/security/kev/series?z=a%26b&a=2&a=1', {
    headers: { 'x-agent-nonce': 'nonce-1234' },
  });

  const { billing, receipt, ...answer } = body;
  const { signature, key_id, signing_alg, signing_curve, ...signed } = receipt;
  const key = createPublicKey({ key: (await fleet.get('/.well-known/service-receipt-key.json')).body, format: 'jwk' });
  expect(billing).toEqual({ credits_charged: 1, credits_remaining: 99 });
  expect([headers.get('x-payment-token-balance'), headers.get('x-service-receipt-id')]).toEqual(['99', receipt.id]);
  expect(Object.keys(signed)).toHaveLength(14);
  expect(signed).toMatchObject({
    token_short: `${buyer.token.slice(0, 17)}...${buyer.token.slice(-8)}`,
    request_hash: sha256('GET /api/premium/security/kev/series?a=2&a=1&z=a%26b'),
    response_hash: sha256(canonicalJson(answer)),
    agent_nonce: 'nonce-1234',
  });
  expect(verify(null, Buffer.from(canonicalJson(signed)), key, Buffer.from(signature, 'base64url'))).toBe(true);

  const check = async (sent) => (await fleet.post('/api/receipt/verify', sent)).body;
  expect(await check({ receipt, response: body })).toEqual({ ok: true, valid: true, key_id });
  expect(await check({ receipt, response: { ...body, to: '' } })).toMatchObject({ error: 'response_hash_mismatch' });
  expect(await check({ receipt: { ...receipt, credits_charged: 0 } })).toMatchObject({ valid: false });
  await eventually(async () => {
    expect(verifyInclusion(receipt, (await fleet.get(`/api/receipt/${receipt.id}/proof`)).body, keys)).toBe(true);
  });
  expect((await buyer.get('/api/payment/usage')).body.recent).toMatchObject([{ receipt_id: receipt.id }]);
});

test('a statement shows a call as soon as it has been answered', async () => {
  const buyer = await fleet.buyCredits(1);

  for (let calls = 1; calls <= 3; calls++) {
    await buyer.get(paidPath());
    expect((await buyer.get('/api/payment/usage')).body.total_calls).toBe(calls);
  }
});

test('200 different calls at once on 50 credits serve exactly 50', async () => {
  const { output } = await fleet.cli('credit', '50', '--reason', 'a test', '--json');
  const buyer = fleet.as(JSON.parse(output).token);

  const replies = await Promise.all(Array.from({ length: 200 }, (_, index) => buyer.get(paidPath(index))));

  const refused = replies.filter(({ status }) => status !== 200);
  expect(refused).toHaveLength(150);
  for (const { status, body } of refused) {
    expect([status, body]).toMatchObject([402, { error: 'insufficient_credits', balance: 0, required: 1 }]);
  }
  expect(await buyer.balance()).toBe(0);
});

test('each paid route challenges a stranger, in both versions of x402 and under 4 KB of headers', async () => {
  const { resources } = (await fleet.get('/.well-known/x402')).body;
  const { wallet } = (await fleet.get('/api/payment/info')).body;

  for (const endpoint of endpoints.filter(({ access }) => access.kind === 'paid')) {
    const { query, body: sent } = endpoint.example(new Date());
    const { status, headers, body } = await fleet.anonymous.call(endpoint, {
      query: { ...query, pad: 'é'.repeat(900) },
      body: sent,
    });

    const price = String(endpoint.access.credits * 20_000);
    const challenge = JSON.parse(atob(headers.get('payment-required')));
    expect([endpoint.id, status, body.error]).toEqual([endpoint.id, 402, 'payment_required']);
    expect(PaymentRequiredV2Schema.parse(challenge).accepts).toMatchObject([{ amount: price, payTo: wallet.address }]);
    expect(PaymentRequiredV1Schema.parse(body).accepts).toMatchObject([{ maxAmountRequired: price, network: 'base' }]);
    expect(headers.get('x-payment-address')).toBe(wallet.address);
    expect([...headers].join().length).toBeLessThan(4096);
    expect(resources).toContain(fleet.baseUrl + endpoint.path);
  }
});

test('a strict route challenges before it reads the input, and another after', async () => {
  expect((await fleet.anonymous.get(`${paidPath()}&from=soon`)).status).toBe(402);
  expect((await fleet.anonymous.post('/api/premium/watches', {})).status).toBe(400);
});

test.each(['nonsense', `svc_live_${'0'.repeat(64)}`])('the token %s gets the challenge', async (token) => {
  const { status, body, headers } = await fleet.as(token).get(paidPath());

  expect([status, body.error, headers.has('payment-required')]).toEqual([402, 'invalid_token', true]);
});

test.each([
  ['from=soon', 400, 'schema_validation_failure'],
  ['from=1971-01-01&to=1971-01-02', 200, 'empty_result'],
])('%s costs nothing, with a receipt for 0', async (query, status, reason) => {
  const before = await fleet.balance();

  const { body, ...reply } = await fleet.get(`${paidPath()}&${query}`);

  expect(reply.status).toBe(status);
  expect(body.billing).toEqual({ credits_charged: 0, credits_remaining: before, no_charge_reason: reason });
  expect(body.receipt).toMatchObject({ credits_charged: 0, no_charge_reason: reason });
  expect(verifyReceipt(body.receipt, { keys, response: body }).valid).toBe(true);
  expect(await fleet.balance()).toBe(before);
  expect((await fleet.get('/api/payment/no-charge-stats')).body.by_reason[reason]).toBeGreaterThan(0);
});

test('a retry with the same Idempotency-Key is answered free, and later gets the first receipt', async () => {
  const buyer = await fleet.buyCredits(1);
  const { receipt } = (await buyer.get(paidPath(), withKey('order 1'))).body;

  const replay = await eventually(async () => {
    const reply = await buyer.get(paidPath(), withKey('order 1'));
    expect(reply.status).toBe(200);
    return reply;
  });
  expect(replay.body.billing).toEqual({ credits_charged: 0, credits_remaining: 99, no_charge_reason: 'replay' });
  expect((await buyer.get(paidPath(2), withKey('order 1'))).status).toBe(422);

  await fleet.query(`SET session_replication_role = replica;
    UPDATE ledger.call SET resolved_at = resolved_at - interval '301 s' WHERE id = '${receipt.id.slice(5)}'`);
  const late = await buyer.get(paidPath(), withKey('order 1'));
  expect([late.status, late.body]).toMatchObject([409, { error: 'already_charged', receipt }]);
  expect(late.headers.get('x-service-receipt-id')).toBe(receipt.id);
  expect(await buyer.balance()).toBe(99);
});

test('X-Payment-Tx gives its token even when the call fails, and never a 402', async () => {
  const headers = await payByTransfer(fleet.anonymous, await fleet.wallet());
  const send = (path, changes = {}) => fleet.anonymous.get(path, { headers: { ...headers, ...changes } });

  const pending = await send(paidPath(), { 'x-payment-tx': `0x${'1'.repeat(64)}` });
  const unquoted = await send(paidPath(), { 'x-payment-quote': '' });
  const failed = await send(`${paidPath()}&from=soon`);
  const served = await send(paidPath());

  expect([pending.status, pending.headers.has('retry-after')]).toEqual([503, true]);
  expect([unquoted.status, unquoted.body.issues]).toMatchObject([400, [{ parameter: 'X-Payment-Quote' }]]);
  expect([failed.status, served.status]).toEqual([400, 200]);
  expect(await fleet.as(failed.headers.get('x-payment-token')).balance()).toBe(99);
});

test('X-Payment-Signature proves the wallet for a transfer made before its quote', async () => {
  const wallet = await fleet.wallet();
  const { 'x-payment-tx': earlier } = await payByTransfer(fleet.anonymous, wallet);
  const headers = { ...(await payByTransfer(fleet.anonymous, wallet)), 'x-payment-tx': earlier };

  const refused = await fleet.anonymous.get(paidPath(), { headers });
  headers['x-payment-signature'] = await wallet.account.signMessage({ message: refused.body.message_to_sign });

  expect([refused.status, (await fleet.anonymous.get(paidPath(), { headers })).status]).toEqual([403, 200]);
});

test('a daily cap and a revocation stop the very next call', async () => {
  const buyer = await fleet.buyCredits(1);
  await buyer.post('/api/payment/spend-cap', { daily_cap: 1 });

  const [, capped] = [await buyer.get(paidPath()), await buyer.get(paidPath())];
  await buyer.post('/api/payment/revoke');

  expect([capped.status, capped.body]).toMatchObject([
    429,
    { error: 'daily_cap_exceeded', billing: { credits_remaining: 99 } },
  ]);
  expect((await buyer.get(paidPath())).body.error).toBe('invalid_token');
  expect((await buyer.get('/api/payment/balance')).status).toBe(401);
});

test('a wallet on the ingested sanctions list gets no quote', async () => {
  const order = { amount_usd: 1, sender_wallet: `0x${'BAD2'.repeat(10)}` };

  expect((await fleet.anonymous.post('/api/payment/buy-credits', order)).body.error).toBe('sanctions_block');
});

describeRecorded('on the real sanctions lists', () => {
  test('a listed wallet gets no quote', async () => {
    const list = readFileSync(
      `${process.env.FAIRFEED_RECORDING}/ofac-addresses/sanctioned_addresses_ETH.2024-09-27.txt`,
      'utf8',
    );
    const order = { amount_usd: 1, sender_wallet: list.split('\n')[0] };

    expect((await (await recordedFleet()).anonymous.post('/api/payment/buy-credits', order)).body.error).toBe(
      'sanctions_block',
    );
  });
});

test('an operator adds credits to a token, with a reason that the books keep', async () => {
  const buyer = await fleet.buyCredits(1);

  const granted = await fleet.cli('credit', '1,000', '--token', buyer.token, '--reason', 'Tuesday’s outage');
  const refused = await fleet.cli('credit', '2.5', '--reason', ' ');

  expect(granted).toMatchObject({ status: 0, output: expect.stringContaining('Its balance is 1100.') });
  expect(refused).toMatchObject({ status: 1, output: expect.stringMatching(/credits: .*reason: /) });
  expect(await fleet.query("SELECT credits FROM ledger.credit_grant WHERE reason = 'Tuesday’s outage'")).toContainEqual(
    { credits: 1000 },
  );
});
