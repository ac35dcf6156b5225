import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, startFleet } from '../harness';
import { paidPath, x402Fetch } from './buyer';

let fleet, buyer;

beforeAll(async () => void (fleet = await startFleet({ env: { SOURCES: 'cisa-kev', PAID_CALLS_IN_FLIGHT: '4' } })));
beforeEach(async () => {
  await fleet.healthy();
  buyer = await fleet.buyCredits(1);
});
afterAll(() => fleet?.stop());

const holdStates = async () => {
  const sql = `SELECT state FROM ledger.hold JOIN ledger.token USING (account_id)
    WHERE hash = encode(sha256(convert_to($1, 'UTF8')), 'hex') ORDER BY hold.created_at`;
  return (await fleet.query(sql, [buyer.token])).map(({ state }) => state);
};
const holdsBecome = (...states) => eventually(async () => expect(await holdStates()).toEqual(states));

/** Starts a call, and resolves once it has its hold and is waiting for a paused engine. */
async function callInProgress(signal) {
  fleet.pause('verdict-engine');
  const reply = fetch(fleet.baseUrl + paidPath(), { headers: { authorization: `Bearer ${buyer.token}` }, signal });
  await holdsBecome('open');
  return { reply };
}

test('the 21st identical call trips the breaker, free and unsigned, and other calls go on', async () => {
  for (let calls = 1; calls <= 20; calls++) {
    await buyer.get(`${paidPath()}&a=1`);
    // A capture that is still to be sent counts among this fleet's four calls in flight.
    await holdsBecome(...Array(calls).fill('captured'));
  }

  const { status, headers, body } = await buyer.get('/api/premium/security/kev/series?a=1&call=0');

  expect([status, headers.get('retry-after'), body.receipt]).toEqual([429, '120', undefined]);
  expect(body).toMatchObject({
    error: 'infinite_loop_detected',
    trip_kind: 'identical_request',
    billing: { credits_charged: 0, credits_remaining: 80, no_charge_reason: 'circuit_breaker' },
  });
  expect((await buyer.get(paidPath(1))).body.billing.credits_remaining).toBe(79);
});

test('work begins beside the hold only for a token that has just shown that it can pay, and waits for the hold', async () => {
  const asked = async () =>
    Number(/handled_seconds_count\{subject="engine\.ask".*\} (\d+)/.exec(await fleet.metrics('verdict-engine'))[1]);
  const newcomer = await fleet.buyCredits(1);
  await buyer.get(paidPath(101));
  const before = await asked();
  let replies = 0;

  fleet.pause('payments-ledger');
  const calls = [newcomer.get(paidPath(102)), buyer.get(paidPath(103))].map((call) => call.finally(() => replies++));
  await eventually(async () => expect(await asked()).toBe(before + 1));
  const whileUnheld = [replies, await asked()];
  fleet.resume('payments-ledger');

  expect(whileUnheld).toEqual([0, before + 1]);
  expect((await Promise.all(calls)).map(({ body }) => body.billing.credits_remaining)).toEqual([99, 98]);
});

test('a stopped engine costs nothing, and the 503 is signed', async () => {
  await fleet.kill('verdict-engine');

  const { status, body } = await buyer.get(paidPath());

  expect([status, body.receipt]).toMatchObject([503, { credits_charged: 0, no_charge_reason: '5xx' }]);
  expect([await buyer.balance(), await holdStates()]).toEqual([100, ['released']]);
});

test('a signer that does not answer costs nothing, gives no answer away, and leaves no watch', async () => {
  const wallet = await fleet.wallet(20_000n);
  fleet.pause('receipts-signer');

  const [data, watch, x402] = await Promise.all([
    buyer.get(paidPath()),
    buyer.post('/api/premium/watches', {
      spec: { type: 'digest', cadence: 'daily' },
      callback_url: 'http://127.0.0.1:9/',
    }),
    x402Fetch(wallet)(fleet.baseUrl + paidPath()),
  ]).finally(() => fleet.resume('receipts-signer'));

  expect([data.status, watch.status, x402.status]).toEqual([503, 503, 503]);
  expect(Object.keys(data.body).sort()).toEqual(['billing', 'error', 'message', 'ok', 'request_id']);
  expect([await buyer.balance(), await wallet.balance()]).toEqual([100, 20_000n]);
  expect((await buyer.get('/api/premium/watches')).body.count).toBe(0);
});

test('past its bound of calls in progress, a gateway sheds at once and for free', async () => {
  fleet.pause('verdict-engine');
  const admitted = [1, 2, 3, 4].map((call) => buyer.get(paidPath(call)));
  await holdsBecome('open', 'open', 'open', 'open');

  const shed = await buyer.get(paidPath(5)).finally(() => fleet.resume('verdict-engine'));

  expect([shed.status, shed.headers.has('retry-after')]).toEqual([503, true]);
  expect(await Promise.all(admitted)).toMatchObject(Array(4).fill({ status: 200 }));
  expect(await buyer.balance()).toBe(96);
});

test('a client that leaves before the reply is not charged', async () => {
  const leaving = new AbortController();
  const { reply } = await callInProgress(leaving.signal);

  leaving.abort();
  await expect(reply).rejects.toThrow();
  await fleet.get('/api/payment/balance');
  fleet.resume('verdict-engine');

  await holdsBecome('released');
});

test('a capture is sent again until a ledger that died acknowledges it', async () => {
  const { reply } = await callInProgress();

  await fleet.kill('payments-ledger');
  fleet.resume('verdict-engine');

  expect((await reply).status).toBe(200);
  await holdsBecome('captured');
});

test('a call in progress at SIGTERM is answered and charged', async () => {
  const { reply } = await callInProgress();
  const [gateway] = fleet.pids('gateway');

  process.kill(gateway, 'SIGTERM');
  await eventually(() => expect(fleet.log('gateway')).toContain('Draining'));
  fleet.resume('verdict-engine');

  expect((await reply).status).toBe(200);
  await holdsBecome('captured');
  await eventually(() => expect(fleet.pids('gateway')).not.toContain(gateway));
});

test('data that goes stale behind a warm cache is served free, and moves no USDC', async () => {
  const wallet = await fleet.wallet(20_000n);
  const staleAt = Date.now() + 7000;
  const asOf = new Date(staleAt - 36 * 3_600_000);
  await fleet.query('UPDATE data.capture SET as_of = $1', [asOf]);
  let call = 0;
  const warming = await eventually(async () => {
    const { body } = await buyer.get(paidPath(++call));
    expect(body.freshness.as_of).toBe(asOf.toISOString());
    return body.billing;
  });

  await sleep(staleAt + 1000 - Date.now());
  const { status, body } = await buyer.get(paidPath(call));
  const x402 = await x402Fetch(wallet)(fleet.baseUrl + paidPath(call));

  expect([warming.credits_charged, status, body.stale]).toEqual([1, 200, true]);
  expect(body.billing).toEqual({ ...warming, credits_charged: 0, no_charge_reason: 'stale_data' });
  expect([x402.status, await wallet.balance()]).toEqual([200, 20_000n]);
});

test('the audit passes after all of that, no token is in a log, and a forged balance fails it', async () => {
  await eventually(async () => expect(await fleet.cli('audit')).toMatchObject({ status: 0 }));
  expect(['gateway', 'payments-ledger', 'receipts-signer'].map((name) => fleet.log(name)).join()).not.toContain(
    'svc_live_',
  );

  await fleet.query('UPDATE ledger.account SET paid_credits = paid_credits + 1');

  expect(await fleet.cli('audit')).toMatchObject({ status: 1, output: expect.stringContaining('do not balance') });
});

test('a frozen Postgres shows in the health check', async () => {
  fleet.pause('postgres');
  try {
    await eventually(async () =>
      expect((await fleet.anonymous.get('/api/health')).body).toMatchObject({ status: 'degraded', database: 'down' }),
    );
  } finally {
    fleet.resume('postgres');
  }
});
