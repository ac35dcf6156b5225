import { auditBooks } from '@fairfeed/database/audit';
import { withConnection } from '@fairfeed/database/migrate';
import { fundedWallet, sharedServers } from '@fairfeed/local-servers/testing';
import { TestLedger } from '../testing/test-ledger';

let ledger;

beforeAll(async () => {
  ledger = await TestLedger.start();
  const { token } = await ledger.buy(await fundedWallet(sharedServers().rpcUrl), 5);
  await ledger.capture(await ledger.hold(token, 3));
  await ledger.release(await ledger.hold(token, 4));
  await ledger.hold(token, 5);
  await ledger.database.query(`
    UPDATE ledger.payment SET state = 'safe';
    INSERT INTO ledger.arrival SELECT chain_id, payer, key, amount_micro_usdc, 'hash', 1 FROM ledger.transfer_claim;
    INSERT INTO receipts.log_leaf SELECT 0, id, sha256('\\x00'::bytea || log_entry) FROM ledger.captured_receipt`);
});
afterAll(() => ledger.close());

/** Audits books that a superuser has tampered with, inside a transaction that is never committed. */
const failedChecksAfter = (tampering) =>
  withConnection(ledger.database.url, async (client) => {
    await client.query(`BEGIN; SET LOCAL session_replication_role = replica; ${tampering}`);
    const query = (sql) => (/^(BEGIN|COMMIT|SET)/.test(sql) ? Promise.resolve() : client.query(sql));
    return (await auditBooks({ query })).findings.filter(({ breaches }) => breaches).map(({ check }) => check);
  });

test('sound books pass, and sum to zero', async () => {
  expect(await failedChecksAfter('')).toEqual([]);
  expect(await ledger.audit()).toMatchObject({
    received_usd: 5,
    books: { sold: -275, bonus: -50, paid: 317, held: 5, earned: 3 },
  });
});

test.each([
  ['UPDATE ledger.account SET paid_credits = paid_credits + 1', ['balances']],
  ["DELETE FROM ledger.call WHERE state = 'captured'", ['balances', 'log']],
  ['DELETE FROM ledger.open_hold', ['balances']],
  ["DELETE FROM ledger.posting WHERE from_book = 'bonus'", ['balances', 'causes']],
  [
    `UPDATE ledger.account SET paid_credits = paid_credits + 9;
     INSERT INTO ledger.posting (account_id, from_book, to_book, credits, cause_id, at) SELECT id, 'sold', 'paid', 9, id, now() FROM ledger.account`,
    ['causes'],
  ],
  ['DELETE FROM ledger.transfer_claim', ['prices']],
  ['UPDATE ledger.arrival SET amount_micro_usdc = 1', ['chain']],
  ["UPDATE ledger.call SET whole_receipt = replace(whole_receipt, ':3', ':2')", ['receipts', 'log']],
  ["DELETE FROM receipts.log_leaf; UPDATE ledger.call SET resolved_at = now() - interval '11 s'", ['log']],
  ['UPDATE receipts.log_leaf SET index = 1', ['log-size']],
])('the audit notices: %s', async (tampering, checks) => {
  expect(await failedChecksAfter(tampering)).toEqual(checks);
});
