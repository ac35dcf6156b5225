import { randomUUID } from 'node:crypto';
import { createTestDatabase } from '@fairfeed/local-servers/testing';
import { readRevenue } from '.';
import { withConnection } from '../migrate';

const ACCOUNT = randomUUID();
let url;
const sql = (text, values) => withConnection(url, (client) => client.query(text, values));
const revenue = (asked) => withConnection(url, (client) => readRevenue(client, asked));

const pay = (day, micro, credits, bonus, state = 'safe', taken = 0) =>
  sql(
    `INSERT INTO ledger.payment (account_id, payer, tx_hash, block_number, amount_micro_usdc, credits, bonus_credits, via, key_epoch, state, taken_credits, confirmed_at, checked_at)
     VALUES ($1, 'p', 'tx', 1, $3, $4, $5, 'confirm', 0, $6, $7, $2, $2)`,
    [ACCOUNT, `2027-01-0${day}T00:00Z`, micro, credits, bonus, state, taken],
  );
const charge = (day, route, credits, trial = 0) =>
  sql(
    `INSERT INTO ledger.call (id, account_id, form_id, credits, trial_credits, state, created_at, resolved_at, whole_receipt)
     VALUES (gen_random_uuid(), $1, ledger.form_of($3, '', '', ''), $4, $5, 'captured', $2, $2, '{}')`,
    [ACCOUNT, `2027-01-0${day}T23:59Z`, route, credits, trial],
  );

// 3 credits for 1 USD and 2 as a bonus, a payment that was dropped whole, then 10 credits for 1 USD.
beforeAll(async () => {
  ({ url } = await createTestDatabase());
  await sql('INSERT INTO ledger.account (id, paid_credits, created_at) VALUES ($1, 8, now())', [ACCOUNT]);
  await pay(1, 1_000_000, 3, 2);
  await pay(2, 9_000_000, 90, 0, 'reversed', 90);
  await pay(3, 1_000_000, 10, 0);
  await charge(1, '/a', 5, 4);
  await charge(2, '/b', 1);
  await charge(3, '/a', 5);
  await sql("INSERT INTO ledger.no_charge_day VALUES ('2027-01-02', '/b', 'stale_data', 7)");
});

test('each credit earns what it was bought for, and a gift nothing', async () => {
  const { rows, liability, now, reconciles } = await revenue({ by: 'day' });

  expect(rows.map(({ key, received, earned }) => [key, received, earned])).toEqual([
    ['2027-01-01', 1_000_000, 333_333],
    ['2027-01-02', 0, 333_333],
    ['2027-01-03', 1_000_000, 333_334 + 200_000],
  ]);
  expect([liability.closing, now, reconciles]).toEqual([
    800_000,
    { received: 2_000_000, earned: 1_200_000, unspentCredits: 8 },
    true,
  ]);
});

test('a span of days opens with what the days before it left', async () => {
  expect(await revenue({ by: 'route', from: '2027-01-02', to: '2027-01-02' })).toMatchObject({
    rows: [{ key: '/b', earned: 333_333, chargedCalls: 1, freeAnswers: { stale_data: 7 } }],
    liability: { opening: 666_667, closing: 333_334 },
  });
});

test('a balance that no charge explains does not reconcile', async () => {
  await sql('UPDATE ledger.account SET paid_credits = 7');
  expect((await revenue({ by: 'account' })).reconciles).toBe(false);
});
