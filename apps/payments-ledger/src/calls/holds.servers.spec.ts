import { randomUUID } from 'node:crypto';
import { accountUsage, noChargeStats, readSpendCap, setSpendCap } from '@fairfeed/contracts/payments';
import { withConnection } from '@fairfeed/database/migrate';
import { digest } from '../books/digest';
import { TestLedger } from '../testing/test-ledger';
import { Holds } from './holds';

let ledger, replica, token;

beforeAll(async () => {
  ledger = await TestLedger.start();
  replica = await TestLedger.start({}, ledger);
});
beforeEach(async () => {
  // Each test has a UTC day of its own, from its noon.
  const noon = new Date(ledger.clock.now()).setUTCHours(36, 0, 0, 0);
  ledger.clock.aheadSeconds = (noon - Date.now()) / 1000;
  token = await ledger.grant(50);
});
afterEach(async () => expect(await ledger.discrepancies()).toEqual([]));
afterAll(() => Promise.all([ledger.close(), replica.close()]));

const wait = (seconds) => (ledger.clock.aheadSeconds += seconds);
const outcomesInOneGroup = async (steps) => {
  const common = {
    kind: 'hold',
    accountId: await ledger.accountOf(token),
    tokenHash: digest(token),
    endpoint: '/paid',
  };
  const results = await ledger.messages.commit(
    steps.map((step) => ({ ...common, id: randomUUID(), credits: 1, ...step })),
  );
  return results.map(({ outcome }) => outcome);
};

test('200 holds at once on 50 credits, over two replicas, give exactly 50', async () => {
  const holds = await Promise.all(
    Array.from({ length: 200 }, (_, index) => (index % 2 ? ledger : replica).hold(token)),
  );

  const balances = holds.filter(({ outcome }) => outcome === 'held').map(({ balance }) => balance);
  expect(balances.sort((a, b) => a - b)).toEqual([...Array(50).keys()]);
});

test('a refused hold does not count against those behind it in its group', async () => {
  expect(await outcomesInOneGroup([{ credits: 45 }, { credits: 10 }, { credits: 5 }])).toEqual([
    'held',
    'insufficient_credits',
    'held',
  ]);
});

test("a bad step, or another account's token, does not fail its neighbours", async () => {
  const tokenHash = digest(await ledger.grant(5));

  expect(await outcomesInOneGroup([{}, { id: 'not an id' }, { tokenHash }, { accountId: randomUUID() }, {}])).toEqual([
    'held',
    'unheld',
    'invalid_token',
    'invalid_token',
    'held',
  ]);
});

test('a hold is resolved once, however often and by whomever it is ended', async () => {
  const [kept, freed] = [await ledger.hold(token, 5), await ledger.hold(token, 7)];

  expect(await Promise.all([ledger.capture(kept), ledger.capture(kept), replica.capture(kept)])).toEqual(
    Array(3).fill('captured'),
  );
  expect([await ledger.release(kept), await ledger.release(freed), await replica.release(freed)]).toEqual([
    'captured',
    'released',
    'released',
  ]);
  expect(await ledger.capture(freed)).toBe('released');
  expect(await ledger.balance(token)).toBe(45);
});

test('a hold that nobody captures expires, and a late capture is refused', async () => {
  const [swept, late] = [await ledger.hold(token, 5), await ledger.hold(token, 7)];

  wait(29);
  await ledger.get(Holds).expire();
  expect(await ledger.balance(token)).toBe(38);
  wait(2);
  expect(await ledger.capture(late)).toBe('expired');
  await Promise.all([ledger, replica].map((each) => each.get(Holds).expire()));
  expect(await ledger.balance(token)).toBe(50);
  expect(await ledger.capture(swept)).toBe('expired');
});

describe('an Idempotency-Key', () => {
  const keyed = { idempotencyKey: 'key', requestHash: 'request' };
  const retry = (fields = {}) => replica.hold(token, 1, { ...keyed, ...fields });

  test('is busy while open, free after a release or expiry, and belongs to one account', async () => {
    const first = await ledger.hold(token, 1, keyed);

    expect(await retry()).toMatchObject({ outcome: 'request_in_flight' });
    expect(await ledger.hold(await ledger.grant(1), 1, keyed)).toMatchObject({ outcome: 'held' });
    await ledger.release(first);
    expect(await retry()).toMatchObject({ outcome: 'held' });
    wait(31);
    await ledger.get(Holds).expire();
    expect(await retry()).toMatchObject({ outcome: 'held', balance: 49 });
  });

  test('holds once when it comes twice in a group', async () => {
    expect(await outcomesInOneGroup([keyed, keyed])).toEqual(['held', 'request_in_flight']);
  });

  test('once charged, replays for 5 minutes, gives the receipt for 24 hours, and is then free again', async () => {
    const first = await ledger.hold(token, 50, keyed);
    await ledger.capture(first);

    expect(await retry()).toMatchObject({ outcome: 'replay', balance: 0 });
    expect(await retry({ requestHash: 'another' })).toMatchObject({ outcome: 'idempotency_key_reused' });
    wait(301);
    expect(await retry()).toMatchObject({
      outcome: 'already_charged',
      receipt: expect.stringContaining(first.id.replaceAll('-', '')),
    });
    wait(86_400);
    await ledger.messages.grant({ credits: 1, reason: 'a test', operator: 'test', accountId: first.accountId });
    expect(await retry()).toMatchObject({ outcome: 'held' });
  });
});

test('the daily cap counts open holds, forgets released ones, and starts again each UTC day', async () => {
  await ledger.ask(setSpendCap, { daily_cap: 10 }, { token });
  const [open] = [await ledger.hold(token, 6), await ledger.capture(await ledger.hold(token, 3))];

  expect(await replica.hold(token, 2)).toMatchObject({ outcome: 'daily_cap_exceeded' });
  await ledger.release(open);
  expect(await ledger.ask(readSpendCap, {}, { token })).toMatchObject({ daily_cap: 10, daily_spent: 3, remaining: 7 });
  wait(12 * 3600 - 10);
  const overMidnight = await ledger.hold(token, 7);
  wait(15);
  expect(await ledger.hold(token, 10)).toMatchObject({ outcome: 'held' });
  await ledger.release(overMidnight);
  expect(await ledger.hold(token, 1)).toMatchObject({ outcome: 'daily_cap_exceeded' });
  expect(await ledger.ask(setSpendCap, { daily_cap: null }, { token })).toMatchObject({
    daily_spent: 10,
    remaining: null,
  });
});

test('usage lists what was charged, and the public counts what was not', async () => {
  await ledger.capture(await ledger.hold(token, 5, { endpoint: '/a' }));
  wait(1);
  const last = await ledger.hold(token, 1, { endpoint: '/a' });
  await ledger.capture(last);
  const stale = await ledger.hold(token, 1, { endpoint: '/b' });
  await Promise.all([ledger.release(stale), replica.release(stale)]);
  await ledger.messages.commit([
    { kind: 'count', id: randomUUID(), accountId: last.accountId, endpoint: '/a', reason: 'replay' },
  ]);

  expect(await ledger.ask(accountUsage, {}, { token })).toMatchObject({
    token_balance: 44,
    total_calls: 2,
    total_credits_spent: 6,
    no_charge_calls: 2,
    by_endpoint: { '/a': { calls: 2, credits: 6 } },
    recent: [{ credits: 1, receipt_id: `rcpt_${last.id.replaceAll('-', '')}` }, { credits: 5 }],
  });
  expect(await ledger.ask(noChargeStats)).toMatchObject({
    count: 2,
    by_reason: { stale_data: 1, replay: 1 },
    by_endpoint: { '/a': 1, '/b': 1 },
  });
  expect(await ledger.ask(noChargeStats, { date: '2020-01-01' })).toMatchObject({ count: 0 });
});

test.each([
  ['UPDATE ledger.account SET paid_credits = -1', /check constraint/],
  ["UPDATE ledger.call SET state = 'released'", /permission denied/],
  ['INSERT INTO ledger.call SELECT * FROM ledger.call', /duplicate key/],
  [
    `INSERT INTO ledger.call (id, account_id, created_at, resolved_at, credits, trial_credits, form_id, state)
     SELECT id, account_id, created_at, created_at, credits, 0, 1, 'captured' FROM ledger.open_hold`,
    /charged_with_receipt/,
  ],
  ['UPDATE ledger.posting SET credits = 1', /permission denied/],
  ['UPDATE ledger.open_hold SET credits = 1', /permission denied/],
  ['DELETE FROM ledger.call', /permission denied/],
  ['SELECT FROM data.record', /permission denied/],
])('Postgres itself refuses the ledger: %s', async (statement, refusal) => {
  await ledger.capture(await ledger.hold(token));
  await ledger.hold(token);

  await expect(withConnection(ledger.database.urls.ledger, (client) => client.query(statement))).rejects.toThrow(
    refusal,
  );
});
