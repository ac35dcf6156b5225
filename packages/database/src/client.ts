import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { BULK_DEADLINE_MS, clientDeadline, setDeadline, STATEMENT_DEADLINE_MS } from './deadlines';
import { PrismaClient } from './generated/client';
import { isDatabaseOutage } from './outage';

export const POOL_SIZE = 10;

export type Queryable = Pick<pg.ClientBase, 'query'>;

/** One pool, used through Prisma for plain reads and writes, and directly for set-based statements. */
export class Database {
  readonly pool: pg.Pool;
  readonly prisma: PrismaClient;

  private readonly direct = new WeakSet<pg.ClientBase>();
  private bulkDatabase: Database | undefined;
  private lockDatabase: Database | undefined;

  constructor(
    private readonly url: string,
    private readonly onLostConnection: (error: Error) => void = () => {},
    deadlineMs: number = STATEMENT_DEADLINE_MS,
    poolSize: number = POOL_SIZE,
  ) {
    this.pool = new pg.Pool({
      connectionString: url,
      max: poolSize,
      connectionTimeoutMillis: 5000,
      keepAlive: true,
      ...clientDeadline(deadlineMs),
      onConnect: async (client) => {
        if (await setDeadline(client, deadlineMs)) this.direct.add(client);
      },
    });
    // A connection that dies emits an error, idle or lent out, and an unheard one ends the process.
    this.pool.on('connect', (client) => client.on('error', onLostConnection)).on('error', () => {});
    this.prisma = new PrismaClient({ adapter: new PrismaPg(this.pool) });
  }

  /** A second pool, whose statements may take long. */
  get bulk(): Database {
    return (this.bulkDatabase ??= new Database(this.url, this.onLostConnection, BULK_DEADLINE_MS));
  }

  /**
   * Runs the work while nobody else holds the name. A transaction of its own holds the lock, so that a pooler keeps it
   * with its connection. That transaction writes nothing and keeps no snapshot, so it holds nothing back.
   */
  holdingLock<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    this.lockDatabase ??= new Database(this.url, this.onLostConnection, BULK_DEADLINE_MS);
    return this.lockDatabase.transaction(async (holder) => {
      // Without parameters, since a statement that has them keeps its snapshot until the next one.
      await holder.query(`SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = ${BULK_DEADLINE_MS};
        SELECT pg_advisory_xact_lock(hashtextextended(${pg.escapeLiteral(name)}, 0))`);
      return work();
    });
  }

  /** Runs a statement that is parsed once for each connection. A pooler would lose its name, so there it has none. */
  prepared<Row extends pg.QueryResultRow>(name: string, text: string, values: unknown[]): Promise<pg.QueryResult<Row>> {
    return this.session((client) =>
      client.query<Row>({ name: this.direct.has(client) ? name : undefined, text, values }),
    );
  }

  transaction<Result>(work: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
    return this.session((client) => inTransaction(client, () => work(client)));
  }

  /** Lends one connection. Behind a pooler, nothing that the work sets on it outlives a transaction. */
  async session<Result>(work: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
    const client = await this.pool.connect();
    try {
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      // A connection that did not answer in time may still be inside the transaction, so it is closed.
      client.release(isDatabaseOutage(error));
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await this.pool.end();
    await this.bulkDatabase?.close();
    await this.lockDatabase?.close();
  }
}

export async function inTransaction<Result>(client: Queryable, work: () => Promise<Result>): Promise<Result> {
  await client.query('BEGIN');
  try {
    const result = await work();
    await client.query('COMMIT');
    return result;
  } catch (error) {
    // If the connection is gone, so is the transaction, and the first error is the one that explains it.
    const rollback = client.query('ROLLBACK').catch(() => {});
    if (!isDatabaseOutage(error)) await rollback;
    throw error;
  }
}

/** For a long reading that must see one moment, and can run while the fleet does. */
export function inSnapshot<Result>(client: Queryable, work: () => Promise<Result>): Promise<Result> {
  return inTransaction(client, async () => {
    await client.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL jit = off');
    await client.query(`SET LOCAL statement_timeout = ${BULK_DEADLINE_MS}`);
    return work();
  });
}
