import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SERVICE_NAMES } from '@fairfeed/contracts';
import { migrate, withConnection } from '@fairfeed/database/migrate';
import { acceptsConnections, findPrograms, freePort, sendSignal, Supervisor } from '@fairfeed/local-servers';
import { eventually } from '@fairfeed/local-servers/testing';
import { connectRedis } from '@fairfeed/service-kit';
import { RAISED_LIMITS, RewirableRoot, startFleet } from '../../packages/e2e/src/harness';
import { temporaryDir } from '../../packages/e2e/src/harness/launch';
import { ROOT, tool } from './tools';

const work = temporaryDir();
const supervisor = new Supervisor({ logDir: work });
const file = (name, lines) => (writeFileSync(join(work, name), lines.join('\n')), join(work, name));
afterAll(async () => {
  await supervisor.stop();
  rmSync(work, { recursive: true, force: true });
});

describe('through PgBouncer in transaction mode', () => {
  const root = new RewirableRoot();
  const SOURCES = ['cisa-kev', 'litellm', 'models-dev'];
  let fleet;
  let pooled;

  beforeAll(async () => {
    fleet = await startFleet({ root: root.dir, env: { ...RAISED_LIMITS, SOURCES: SOURCES.join() } });
    const direct = new URL(fleet.stack.database_url);
    const port = await freePort();
    const config = file('pgbouncer.ini', [
      '[databases]',
      `* = host=127.0.0.1 port=${direct.port}`,
      '[pgbouncer]',
      `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =`,
      `auth_type = scram-sha-256\nauth_user = postgres\nauth_file = ${file('users.txt', [`"postgres" "${direct.password}"`])}`,
      // Taking the server connections in turn gives each transaction another one.
      'pool_mode = transaction\nserver_round_robin = 1\nmax_client_conn = 300',
      process.getuid() === 0 ? 'user = nobody' : '',
    ]);
    const path = await tool('pgbouncer');
    const libraries = join(path, '../../lib');
    const LD_LIBRARY_PATH = (path.startsWith(ROOT) ? readdirSync(libraries) : [])
      .map((name) => join(libraries, name))
      .join(':');
    const command = () => ({ path, args: [config], env: { LD_LIBRARY_PATH } });
    await supervisor.start({ name: 'pgbouncer', command, probe: () => acceptsConnections(port) });
    pooled = Object.assign(direct, { port }).href;

    for (const service of SERVICE_NAMES) root.rewire(service, { databasePort: port });
    await Promise.all(SERVICE_NAMES.map((service) => fleet.kill(service)));
    await fleet.healthy();
  });
  afterAll(async () => {
    await fleet.stop();
    rmSync(root.dir, { recursive: true });
  });

  test('sources are captured, and leave no lock and no staged record', async () => {
    for (let runs = 0; runs < 3; runs++) await fleet.ingest(...SOURCES);

    expect(readFileSync(join(work, 'pgbouncer.log'), 'utf8')).toContain('fairfeed_ingestion');
    await eventually(async () =>
      expect(await fleet.query("SELECT FROM pg_locks WHERE locktype = 'advisory'")).toEqual([]),
    );
    expect(await fleet.query('SELECT FROM data.staged_record')).toEqual([]);
  });

  test('a buyer pays, is answered and sets a watch, and the log and the books are right', async () => {
    const buyer = await fleet.buyCredits(1);
    const answers = await Promise.all(Array.from({ length: 20 }, () => buyer.get('/api/premium/security/kev/full')));
    const spec = { type: 'digest', cadence: 'daily' };
    const watch = await buyer.post('/api/premium/watches', { spec, callback_url: 'http://127.0.0.1:9/hook' });
    const { receipt } = answers.at(-1).body;

    expect(answers.map(({ body }) => body.billing?.credits_charged ?? body)).toEqual(Array(20).fill(1));
    expect(watch.body).toMatchObject({ ok: true });
    await eventually(async () =>
      expect((await fleet.cli('lookup', receipt.id)).output).toContain('is in the public log'),
    );
    expect((await fleet.cli('audit')).output).toContain('The books balance.');
    for (const service of SERVICE_NAMES) expect(fleet.log(service)).not.toContain('"level":"error"');
  });

  test('`migrate` refuses the pooler by name', () => expect(migrate(pooled)).rejects.toThrow('PgBouncer'));

  test('`migrate` gives up on a table that a long transaction holds', async () => {
    mkdirSync(join(work, 'migrations/9999_wider'), { recursive: true });
    file('migrations/9999_wider/migration.sql', ['ALTER TABLE ledger.trial ADD note text']);

    await withConnection(fleet.stack.database_url, async (client) => {
      await client.query('BEGIN; SELECT FROM ledger.trial');
      await expect(migrate(fleet.stack.database_url, join(work, 'migrations'))).rejects.toThrow('run it again');
    });
  });
});

test('a connection through Sentinel follows a failover', async () => {
  const { path, env } = (await findPrograms(join(ROOT, '.local/programs'), () => {}))['redis-server'];
  const [primary, replica, sentinel, absent] = await Promise.all([freePort(), freePort(), freePort(), freePort()]);
  const start = (name, port, lines, ...flags) => {
    const args = [file(`${name}.conf`, ['bind 127.0.0.1', `port ${port}`, `dir ${work}`, ...lines]), ...flags];
    return supervisor.start({
      name,
      command: () => ({ path, args, env }),
      probe: () => acceptsConnections(port),
      stopSignal: 'SIGKILL',
    });
  };
  const secured = ['requirepass p@ss', 'masterauth p@ss', 'repl-diskless-sync-delay 0'];
  await start('primary', primary, secured);
  await start('replica', replica, [...secured, `replicaof 127.0.0.1 ${primary}`]);
  await eventually(() => expect(readFileSync(join(work, 'replica.log'), 'utf8')).toContain('Finished with success'));
  const watching = [`monitor main 127.0.0.1 ${primary} 1`, 'auth-pass main p@ss', 'down-after-milliseconds main 1500'];
  await start(
    'sentinel',
    sentinel,
    watching.map((line) => `sentinel ${line}`),
    '--sentinel',
  );
  const url = `redis+sentinel://:p%40ss@127.0.0.1:${absent}/main?sentinel=127.0.0.1:${sentinel}`;
  const connections = [connectRedis(url), connectRedis(url, 'worker')];
  const expectWritesAt = async (port) => {
    for (const redis of connections) {
      await eventually(
        async () => expect([await redis.set('key', 1), redis.stream.remotePort]).toEqual(['OK', port]),
        40_000,
      );
    }
  };

  try {
    await expectWritesAt(primary);
    sendSignal(supervisor.processes.find(({ name }) => name === 'primary').pid, 'SIGSTOP');
    await expectWritesAt(replica);
  } finally {
    for (const redis of connections) redis.disconnect();
  }
});
