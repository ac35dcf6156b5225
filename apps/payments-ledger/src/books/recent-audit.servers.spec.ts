import { auditRecentBooks, claimAudit } from '@fairfeed/database/audit';
import { withConnection } from '@fairfeed/database/migrate';
import { eventually, fundedWallet, sharedServers } from '@fairfeed/local-servers/testing';
import { TestLedger } from '../testing/test-ledger';

let ledger;
let token;
const connected = (use) => withConnection(ledger.database.url, use);
const failed = (findings) => findings.filter(({ breaches }) => breaches).map(({ check }) => check);
const audit = async () => failed(await connected(auditRecentBooks));
const unsettled = async () =>
  (await ledger.database.query('SELECT FROM ledger.entry e, ledger.audit_checkpoint WHERE e.id > settled_entry'))
    .length;

beforeAll(async () => {
  ledger = await TestLedger.start();
  ({ token } = await ledger.buy(await fundedWallet(sharedServers().rpcUrl), 5));
  await ledger.capture(await ledger.hold(token, 2));
});
afterAll(() => ledger.close());

test('one of two replicas gets the turn', async () => {
  const claims = await Promise.all([1, 2].map(() => connected((client) => claimAudit(client, 3600))));
  expect(claims.sort()).toEqual([false, true]);
});

test('the checkpoint passes sound entries, and a hold may end after it', async () => {
  const hold = await ledger.hold(token, 3);
  await eventually(async () => expect([await audit(), await unsettled()]).toEqual([[], 0]));
  await ledger.capture(hold);
  await ledger.buy(await fundedWallet(sharedServers().rpcUrl), 1);

  expect([await audit(), await unsettled()]).toEqual([[], 3]);
});

test.each([
  ['UPDATE ledger.account SET paid_credits = paid_credits + 1', ['balances']],
  ['UPDATE ledger.call SET credits = 4 WHERE credits = 3', ['balances', 'receipts']],
  ['DELETE FROM ledger.transfer_claim', ['prices']],
  ["UPDATE ledger.call SET whole_receipt = replace(whole_receipt, ':2', ':1') WHERE credits = 2", []],
])('after "%s" it finds %j, since it reads no charge behind the checkpoint', (tampering, checks) =>
  connected(async (client) => {
    await client.query(`BEGIN; SET LOCAL session_replication_role = replica; ${tampering}`);
    const query = (sql, values) => (/^(BEGIN|COMMIT|SET)/.test(sql) ? Promise.resolve() : client.query(sql, values));
    expect(failed(await auditRecentBooks({ query }))).toEqual(checks);
  }),
);

test('a breach is found again, however many audits pass', async () => {
  await ledger.database.query(
    'SET session_replication_role = replica; UPDATE ledger.call SET credits = 4 WHERE credits = 3',
  );
  for (let audits = 0; audits < 3; audits++) expect(await audit()).toEqual(['balances', 'receipts']);
});
