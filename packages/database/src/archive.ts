import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { inTransaction, type Queryable } from './client';

const SWAP_TRIES = 60;
const LOCK_NOT_AVAILABLE = '55P03';

interface Month {
  bounds: string | null;
  /** The same bounds as a condition. */
  condition: string;
  isOver: boolean;
  tablespace: string | null;
  isKnownTablespace: boolean;
}

const READ_MONTH = `
  SELECT pg_get_expr(relpartbound, c.oid) AS bounds, pg_get_partition_constraintdef(c.oid) AS condition,
    $2::date + interval '1 month 1 day' <= now() AT TIME ZONE 'UTC' AS "isOver",
    (SELECT spcname FROM pg_tablespace WHERE oid = reltablespace) AS tablespace,
    EXISTS (SELECT FROM pg_tablespace WHERE spcname = $3) AS "isKnownTablespace"
  FROM pg_class c WHERE c.oid = to_regclass($1)`;

/** Calls queue behind this lock, so it is asked for in short tries. */
async function lockCalls(client: Queryable): Promise<void> {
  await client.query("SET LOCAL lock_timeout = '200ms'; SAVEPOINT locking");
  for (let tries = 0; tries < SWAP_TRIES; tries++) {
    try {
      await client.query('LOCK ledger.call');
      return;
    } catch (error) {
      if ((error as pg.DatabaseError).code !== LOCK_NOT_AVAILABLE) throw error;
      await client.query('ROLLBACK TO locking');
      await sleep(5000);
    }
  }
  throw new Error('A long query, such as an audit, is reading the calls. Nothing was moved; run this again after it.');
}

/**
 * Moves the calls of a month (`YYYY-MM`) to a tablespace, and resolves to their number, or to null if they were there.
 * A copy takes the table's place, since moving the table itself would lock the ledger for as long as that took.
 */
export function archiveMonth(client: Queryable, month: string, tablespace: string): Promise<number | null> {
  const name = `call_${month.replace('-', '_')}`;
  const [table, copy] = [name, `${name}_copy`].map((each) => `ledger.${pg.escapeIdentifier(each)}`);
  return inTransaction(client, async () => {
    await client.query("SELECT pg_advisory_xact_lock(hashtextextended('archive', 0))");
    const [found] = (await client.query<Month>(READ_MONTH, [table, `${month}-01`, tablespace])).rows;
    if (!found?.bounds) throw new Error(`The ledger has no table for ${month}.`);
    if (!found.isOver) throw new Error(`${month} can be archived from the second day of the next month.`);
    if (!found.isKnownTablespace) throw new Error(`Postgres has no tablespace named "${tablespace}".`);
    if (found.tablespace === tablespace) return null;

    await client.query(`SET LOCAL default_tablespace = ${pg.escapeLiteral(tablespace)}; LOCK ${table} IN SHARE MODE;
      CREATE TABLE ${copy} (LIKE ledger.call INCLUDING CONSTRAINTS INCLUDING INDEXES, CHECK (${found.condition}))`);
    const { rowCount } = await client.query(`INSERT INTO ${copy} SELECT * FROM ${table}`);
    await client.query(`ANALYZE ${copy}`);
    await lockCalls(client);
    await client.query(`DROP TABLE ${table}; ALTER TABLE ${copy} RENAME TO ${pg.escapeIdentifier(name)};
      ALTER TABLE ledger.call ATTACH PARTITION ${table} ${found.bounds}`);
    return rowCount;
  });
}
