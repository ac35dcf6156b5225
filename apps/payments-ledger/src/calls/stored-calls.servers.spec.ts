import { cpSync, mkdtempSync } from 'node:fs';
import { basename, join } from 'node:path';
import { receiptIdOf } from '@fairfeed/contracts/payments';
import { archiveMonth } from '@fairfeed/database/archive';
import { auditBooks, auditRecentBooks, LEDGER_CHECKS } from '@fairfeed/database/audit';
import { migrate, withConnection } from '@fairfeed/database/migrate';
import { sharedServers } from '@fairfeed/local-servers/testing';
import fc from 'fast-check';
import { Housekeeping } from '../books/housekeeping';
import { TestLedger } from '../testing/test-ledger';

let ledger, token;

beforeAll(async () => {
  ledger = await TestLedger.start();
  token = await ledger.grant(1000);
});
afterAll(() => ledger.close());

const bytes = (length, encoding) =>
  fc.uint8Array({ minLength: length, maxLength: length }).map((each) => Buffer.from(each).toString(encoding));
const time = fc
  .date({ min: new Date('1990-01-01'), max: new Date('2100-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString());
const usualFields = fc.record({
  endpoint: fc.constantFrom('/paid', '/paid/CVE-1991-1000'),
  method: fc.constantFrom('GET', 'POST'),
  token_short: fc.oneof(
    bytes(8, 'hex').map((hex) => `svc_live_${hex.slice(0, 8)}...${hex.slice(8)}`),
    bytes(20, 'hex').map((hex) => `0x${hex}`),
  ),
  credits_remaining: fc.maxSafeNat(),
  request_hash: bytes(32, 'hex').map((hex) => `sha256:${hex}`),
  response_hash: bytes(32, 'hex').map((hex) => `sha256:${hex}`),
  captured_at: fc.option(time),
  server_time: time,
  freshness_sla_seconds: fc.option(fc.constantFrom(0.5, 60, 129_600)),
  agent_nonce: fc.option(fc.stringMatching(/^[A-Za-z0-9._-]{8,128}$/)),
  signature: bytes(64, 'base64url'),
  key_id: fc.constantFrom('one-key', 'another_key'),
});

async function store(fields) {
  const { id, accountId } = await ledger.hold(token, 2, { endpoint: '/paid' });
  const fixed = { v: 2, no_charge_reason: null, signing_alg: 'EdDSA', signing_curve: 'Ed25519' };
  const receipt = { ...fixed, id: receiptIdOf(id), credits_charged: 2, ...fields };
  const sent = JSON.stringify(receipt, Object.keys(receipt).sort());
  await ledger.messages.commit([{ kind: 'capture', id, accountId, receipt: sent }]);
  const [row] = await ledger.database.query(
    'SELECT receipt, whole_receipt IS NULL AS "isInParts" FROM ledger.hold JOIN ledger.call USING (id) WHERE id = $1',
    [id],
  );
  return { sent, ...row };
}

test('a receipt is stored in parts, and read back byte for byte', () =>
  fc.assert(
    fc.asyncProperty(usualFields, async (fields) => {
      const { sent, ...stored } = await store(fields);
      expect(stored).toEqual({ receipt: sent, isInParts: true });
    }),
    { seed: 1, numRuns: 60 },
  ));

test.each([{ v: 3 }, { endpoint: '/paid/"\\' }, { captured_at: '2027-01-01T00:00:00Z' }, { later: 'field' }])(
  'a receipt with %j is kept whole',
  async (unusual) => {
    const { sent, ...stored } = await store({ ...fc.sample(usualFields, { seed: 1, numRuns: 1 })[0], ...unusual });
    expect(stored).toEqual({ receipt: sent, isInParts: false });
  },
);

test('a call that has ended cannot be held again', async () => {
  const first = await ledger.hold(token);
  await ledger.release(first);

  expect(await ledger.hold(token, 1, { id: first.id })).toMatchObject({ outcome: 'unheld' });
});

/** Resolves to the table that the call is stored in. */
async function chargeAt(moment) {
  const hex = Date.parse(moment).toString(16).padStart(12, '0');
  const id = `${hex.slice(0, 8)}-${hex.slice(8)}-7000-8000-000000000000`;
  await ledger.capture(await ledger.hold(token, 1, { id }));
  const sql = 'SELECT tableoid::regclass::text AS name FROM ledger.call WHERE id = $1';
  return (await ledger.database.query(sql, [id]))[0].name;
}

describe('archiving', () => {
  const archive = (month, tablespace = 'cold') =>
    withConnection(ledger.database.url, (client) => archiveMonth(client, month, tablespace));

  beforeAll(() =>
    withConnection(ledger.database.url, async (client) => {
      await client.query("SET allow_in_place_tablespaces = on; SELECT ledger.open_months('2020-03-10')");
      await client.query("SELECT ledger.open_months('2080-01-10')");
      await client.query("CREATE TABLESPACE cold LOCATION ''");
    }),
  );

  test('moves a month with its indexes, and its receipts and books stay whole and final', async () => {
    const { query } = ledger.database;
    await chargeAt('2020-03-01T00:00:00Z');
    await chargeAt('2020-04-01T00:00:00Z');
    const before = await query('SELECT * FROM ledger.captured_receipt ORDER BY id');

    expect([await archive('2020-03'), await archive('2020-03')]).toEqual([1, null]);

    expect(await query('SELECT * FROM ledger.captured_receipt ORDER BY id')).toEqual(before);
    expect(
      await query(`SELECT relkind, count(*)::int FROM pg_class JOIN pg_tablespace t ON t.oid = reltablespace
        WHERE spcname = 'cold' AND relname LIKE 'call_2020_03%' GROUP BY 1 ORDER BY 1`),
    ).toEqual([
      { relkind: 'i', count: 5 },
      { relkind: 'r', count: 1 },
    ]);
    await expect(query('DELETE FROM ledger.call_2020_03')).rejects.toThrow('is final');
    expect(await chargeAt('2020-03-02T00:00:00Z')).toBe('ledger.call_2020_03');
    expect(await ledger.discrepancies()).toEqual([]);
  });

  test.each([
    ['2019-01', 'cold', 'no table for 2019-01'],
    ['2080-01', 'cold', 'from the second day of the next month'],
    ['2020-04', 'col"d', 'no tablespace named "col"d"'],
  ])('refuses %s in %s', (month, tablespace, why) => expect(archive(month, tablespace)).rejects.toThrow(why));
});

test("a call goes to its own month's table, and a month that began without one loses nothing", async () => {
  ledger.clock.aheadSeconds = (Date.parse('2090-12-15') - Date.now()) / 1000;
  const before = await chargeAt('2090-12-15T00:00:00Z');

  await ledger.get(Housekeeping).run();

  expect([before, await chargeAt('2091-01-31T23:59:59.999Z'), await chargeAt('2091-02-01T00:00:00Z')]).toEqual([
    'ledger.call_of_no_month',
    'ledger.call_2091_01',
    'ledger.call_2091_02',
  ]);
  expect(await ledger.discrepancies()).toEqual([]);
});

test('the holds, charges and keys from before the packing still work after it', async () => {
  const all = join(__dirname, '../../../../packages/database/prisma/migrations');
  const earlier = mkdtempSync(join(sharedServers().dir, 'migrations-'));
  cpSync(all, earlier, { recursive: true, filter: (path) => !/^(00[4-9]|0[1-9])/.test(basename(path)) });
  await ledger.database.query('CREATE DATABASE before_packing');
  const url = ledger.database.url.replace(/[^/]+$/, 'before_packing');
  await migrate(url, earlier);

  await withConnection(url, async (client) => {
    const [accountId, charged, open, later] = [1, 2, 3, 4].map((n) => `00000000-0000-4000-8000-00000000000${n}`);
    const commit = async (endings, holds) => {
      const sql = "SELECT outcome, balance::int FROM ledger.commit_calls($1, $2, now(), now() + interval '1 hour')";
      return (await client.query(sql, [JSON.stringify(endings), JSON.stringify(holds)])).rows;
    };
    const hold = (id, key) => ({ id, accountId, endpoint: '/paid', credits: 3, idempotencyKey: key, requestHash: 'r' });
    const receipt = (id) => JSON.stringify({ id: receiptIdOf(id), credits_charged: 3 });
    const capture = (id) => ({ kind: 'capture', id, accountId, receipt: receipt(id) });
    const breaches = async () =>
      [...(await auditBooks(client, LEDGER_CHECKS)).findings, ...(await auditRecentBooks(client))].flatMap(
        ({ examples }) => examples,
      );
    await client.query(`
      INSERT INTO ledger.account (id, paid_credits, created_at) VALUES ('${accountId}', 10, now());
      WITH granted AS (INSERT INTO ledger.credit_grant VALUES (DEFAULT, '${accountId}', 10, 'Test', 'test', now()) RETURNING *)
      INSERT INTO ledger.entry (account_id, from_book, to_book, credits, cause_id, at)
      SELECT account_id, 'granted', 'paid', 10, id, now() FROM granted`);
    await commit([], [hold(charged, 'first'), hold(open, 'second')]);
    await commit([capture(charged)], []);

    await migrate(url, all);

    expect(await breaches()).toEqual([]);
    expect(await commit([], [hold(later, 'first')])).toEqual([{ outcome: 'replay', balance: 4 }]);
    expect(await commit([], [hold(later, 'second')])).toEqual([{ outcome: 'request_in_flight', balance: 4 }]);
    expect(await commit([capture(open), capture(charged)], [])).toMatchObject(Array(2).fill({ outcome: 'captured' }));
    expect((await client.query('SELECT receipt FROM ledger.hold ORDER BY id')).rows).toEqual(
      [charged, open].map((id) => ({ receipt: receipt(id) })),
    );
    expect(await breaches()).toEqual([]);
    expect((await auditBooks(client, [])).books).toEqual({ granted: -10, paid: 4, held: 0, earned: 6 });
  });
});
