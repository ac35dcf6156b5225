import { createTestDatabase } from '@fairfeed/local-servers/testing';
import { databaseRoles } from './migrate';

test('each role can write its own schema and no other, and reads little else', async () => {
  const database = await createTestDatabase();
  const reach = async (role: string, privileges: string) => {
    const rows = await database.query(
      `SELECT DISTINCT CASE relkind WHEN 'v' THEN nspname || '.' || relname ELSE nspname END AS name
       FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
       WHERE relkind IN ('r', 'v') AND nspname !~ '^(pg_|information_schema)'
         AND (has_table_privilege($1, c.oid, $2) OR ($2 <> 'SELECT' AND has_any_column_privilege($1, c.oid, 'UPDATE')))`,
      [role, privileges],
    );
    const names = rows.map(({ name }) => name as string);
    return names.filter((name) => !name.includes('.') || !names.includes(name.split('.')[0])).sort();
  };

  const found = {};
  for (const [name, role] of Object.entries(databaseRoles)) {
    found[name] = { writes: await reach(role, 'INSERT, UPDATE, DELETE, TRUNCATE'), reads: await reach(role, 'SELECT') };
  }

  expect(found).toEqual({
    ledger: { writes: ['ledger'], reads: ['data.sanctioned_address', 'data.sanctions_list', 'ledger', 'operations'] },
    ingestion: { writes: ['data'], reads: ['data', 'ledger.account_usage', 'operations'] },
    engine: { writes: [], reads: ['data', 'operations'] },
    dispatcher: { writes: ['watch'], reads: ['data', 'watch'] },
    signer: { writes: ['receipts'], reads: ['ledger.captured_receipt', 'receipts'] },
    operator: { writes: ['operations'], reads: ['data', 'ledger', 'operations', 'receipts'] },
  });
});
