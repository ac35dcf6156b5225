import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { BULK_DEADLINE_MS, clientDeadline, isPooled, setDeadline } from './deadlines';

export const databaseRoles = {
  ledger: 'fairfeed_ledger',
  ingestion: 'fairfeed_ingestion',
  engine: 'fairfeed_engine',
  dispatcher: 'fairfeed_dispatcher',
  signer: 'fairfeed_signer',
  operator: 'fairfeed_operator',
} as const;

export type DatabaseRole = (typeof databaseRoles)[keyof typeof databaseRoles];

// Resolves alike from here and from the command line's bundle in packages/cli/dist.
const MIGRATIONS_DIR = fileURLToPath(new URL('../../database/prisma/migrations', import.meta.url));

// The lock and the table are Prisma's own, so that `prisma migrate deploy` stays usable on the same database.
const PRISMA_LOCK_ID = 72_707_369;
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS public._prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;
const READ_HISTORY = `SELECT migration_name, checksum FROM public._prisma_migrations
  WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`;
const ADD_HISTORY = `INSERT INTO public._prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, clock_timestamp(), 1)`;

const LOCK_TIMEOUT_MS = 3000;
const LOCK_NOT_AVAILABLE = '55P03';

type Migration = { name: string; sql: string; checksum: string };

export async function withConnection<T>(
  url: string,
  use: (client: pg.Client) => Promise<T>,
  deadlineMs: number = BULK_DEADLINE_MS,
): Promise<T> {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: 10_000,
    ...clientDeadline(deadlineMs),
  });
  client.on('error', () => undefined); // The query in flight rejects with the same error.
  await client.connect();
  try {
    await setDeadline(client, deadlineMs);
    return await use(client);
  } finally {
    await client.end();
  }
}

function readMigrations(dir: string): Migration[] {
  const names = readdirSync(dir, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
  return names.sort().map((name) => {
    const sql = readFileSync(join(dir, name, 'migration.sql'), 'utf8');
    return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
  });
}

/** Applies what is missing, each migration whole or not at all, and returns their names. Safe to run twice at once. */
export function migrate(url: string, dir: string = MIGRATIONS_DIR): Promise<string[]> {
  return withConnection(url, async (client) => {
    if (await isPooled(client))
      throw new Error(
        'DATABASE_URL leads to a pooler, such as PgBouncer. Migrations need a direct connection to Postgres.',
      );
    await client.query('SELECT pg_advisory_lock($1)', [PRISMA_LOCK_ID]);
    await client.query(CREATE_HISTORY);
    const history = await client.query<{ migration_name: string; checksum: string }>(READ_HISTORY);
    const applied = new Map(history.rows.map((row) => [row.migration_name, row.checksum]));
    const migrations = readMigrations(dir);
    const edited = migrations.find(({ name, checksum }) => applied.has(name) && applied.get(name) !== checksum);
    if (edited) throw new Error(`Migration ${edited.name} was changed after it was applied to this database.`);

    const pending = migrations.filter(({ name }) => !applied.has(name));
    for (const { name, sql, checksum } of pending) {
      // Every call queues behind a migration that waits for a table, so it must not wait long.
      await client.query(`BEGIN; SET LOCAL lock_timeout = ${LOCK_TIMEOUT_MS}`);
      await client.query(sql).catch((cause: pg.DatabaseError) => {
        const advice =
          cause.code === LOCK_NOT_AVAILABLE ? '. A long transaction holds a table that it needs; run it again.' : '';
        throw new Error(`Migration ${name} failed and changed nothing: ${cause.message}${advice}`, { cause });
      });
      await client.query(ADD_HISTORY, [randomUUID(), checksum, name]);
      await client.query('COMMIT');
    }
    return pending.map(({ name }) => name);
  });
}

/** Lets each service's role log in. */
export function allowLogins(url: string, passwordOf: (role: DatabaseRole) => string): Promise<void> {
  return withConnection(url, async (client) => {
    for (const role of Object.values(databaseRoles)) {
      await client.query(`ALTER ROLE ${role} LOGIN PASSWORD ${pg.escapeLiteral(passwordOf(role))}`);
    }
  });
}
