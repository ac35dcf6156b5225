// Postgres, Redis and NATS behind TLS from a CA that only NODE_EXTRA_CA_CERTS makes known, as the chart mounts it.
import { chownSync, copyFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withConnection } from '@fairfeed/database/migrate';
import { acceptsConnections, findPrograms, freePort, startPostgres, Supervisor } from '@fairfeed/local-servers';
import { eventually } from '@fairfeed/local-servers/testing';
import { temporaryDir } from '../../packages/e2e/src/harness/launch';
import { ROOT, run } from './tools';

const work = temporaryDir();
const supervisor = new Supervisor({ logDir: work });
const [ca, caKey, cert, key] = ['ca.crt', 'ca.key', 'server.crt', 'server.key'].map((name) => join(work, name));
const urls: Record<string, string> = {};

async function makeCertificates() {
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '1'];
  await run('openssl', [...request, '-subj', '/CN=Sample CA', '-keyout', caKey, '-out', ca]);
  const server = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost', '-CA', ca, '-CAkey', caKey];
  await run('openssl', [...request, ...server, '-keyout', key, '-out', cert]);
}

beforeAll(async () => {
  await makeCertificates();
  const programs = await findPrograms(join(ROOT, '.local/programs'), () => {});
  const plain = await startPostgres(supervisor, { initdb: programs.initdb, dir: join(work, 'pg'), password: 'p' });
  const { uid, gid } = statSync(join(work, 'pg/data'));
  for (const name of ['server.crt', 'server.key']) {
    copyFileSync(join(work, name), join(work, 'pg/data', name));
    chownSync(join(work, 'pg/data', name), uid, gid);
  }
  await withConnection(plain, async (client) => {
    await client.query('ALTER SYSTEM SET ssl = on');
    await client.query('SELECT pg_reload_conf()');
  });

  const [redis, nats] = await Promise.all([freePort(), freePort()]);
  const start = (name, port, args) =>
    supervisor.start({ name, command: () => ({ ...programs[name], args }), probe: () => acceptsConnections(port) });
  const config = [`port 0\ntls-port ${redis}\ntls-auth-clients no`, `tls-cert-file ${cert}\ntls-key-file ${key}`];
  writeFileSync(join(work, 'redis.conf'), [`bind 127.0.0.1\ndir ${work}`, ...config].join('\n'));
  await start('redis-server', redis, [join(work, 'redis.conf')]);
  await start('nats-server', nats, ['-a', '127.0.0.1', '-p', `${nats}`, '--tls', '--tlscert', cert, '--tlskey', key]);
  urls.DATABASE_URL = `${plain.replace('127.0.0.1', 'localhost')}?sslmode=verify-full`;
  urls.REDIS_URL = `rediss://localhost:${redis}`;
  urls.NATS_URL = `tls://localhost:${nats}`;
});
afterAll(async () => {
  await supervisor.stop();
  rmSync(work, { recursive: true, force: true });
});

const migrate = (env) => run(process.execPath, ['packages/cli/dist/main.js', 'migrate'], { env: { ...urls, ...env } });

test('`migrate` refuses the server until it is given the CA', async () => {
  await expect(migrate({})).rejects.toThrow(/certificate/);
  expect(await migrate({ NODE_EXTRA_CA_CERTS: ca })).toContain('0001_roles');
});

test('a service that is given the CA reaches all three servers', async () => {
  const port = await freePort();
  const settings = { ADMIN_PORT: `${port}`, LISTEN_HOST: '127.0.0.1', WATCH_SECRET_KEY: 'ab'.repeat(32) };
  const env = { ...urls, ...settings, NODE_EXTRA_CA_CERTS: ca };
  const command = () => ({ path: process.execPath, args: [join(ROOT, 'apps/watch-dispatcher/dist/main.js')], env });
  await supervisor.start({ name: 'watch-dispatcher', command, probe: () => acceptsConnections(port) });

  await eventually(async () => {
    const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    expect(metrics.match(/^fairfeed_(ready|server_up).*/gm).sort()).toEqual([
      'fairfeed_ready 1',
      'fairfeed_server_up{server="postgres"} 1',
      'fairfeed_server_up{server="redis"} 1',
    ]);
  }, 60_000);
});
