import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SERVICE_NAMES } from '@fairfeed/contracts';
import { migrate, withConnection } from '@fairfeed/database/migrate';
import { changeUrl, findPrograms, startPostgres, Supervisor } from '@fairfeed/local-servers';
import { read, ROOT, run, tool } from './tools';

const fairfeed = (args, env = {}) => run(process.execPath, ['packages/cli/dist/main.js', ...args], { env });

test('actionlint passes the workflows, which build an image of each service', async () => {
  expect(await run(await tool('actionlint'), [])).toBe('');
  expect(JSON.parse(await run(process.execPath, ['scripts/affected-images.mjs']))).toEqual([...SERVICE_NAMES, 'cli']);
});

test.each([
  ['apps/gateway/src/main.ts', ['gateway']],
  ['packages/manifests/package.json', ['gateway', 'verdict-engine']],
  ['docs/operators/deploying.md', []],
  ['infra/Dockerfile', [...SERVICE_NAMES, 'cli']],
])('a change to %s builds only the images that it affects', async (path, images) => {
  const cwd = mkdtempSync(join(tmpdir(), 'fairfeed-affected-'));
  try {
    await run('git', ['clone', '--quiet', ROOT, cwd]);
    appendFileSync(join(cwd, path), '\n');
    await run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qam', 'Change'], {
      cwd,
    });
    const printed = await run(process.execPath, [join(ROOT, 'scripts/affected-images.mjs'), 'HEAD^'], { cwd });
    expect(JSON.parse(printed)).toEqual(images);
  } finally {
    rmSync(cwd, { recursive: true });
  }
});

test('docker-compose accepts its file, in which nothing stops a service from scaling', async () => {
  const { services } = JSON.parse(await run(await tool('docker-compose'), ['config', '--format', 'json']));

  for (const name of SERVICE_NAMES) {
    expect(services[name].build.args.SERVICE).toBe(name);
    expect([services[name].ports, services[name].container_name]).toEqual([undefined, undefined]);
  }
});

test.each(SERVICE_NAMES)('%s has one owner for its code, alerts and runbooks', (name) => {
  const owned = read('.github/CODEOWNERS').match(new RegExp(`^\\S+(?= +@fairfeed/${name}$)`, 'gm'));

  expect(owned).toContain(`/apps/${name}/`);
  expect(owned).toContain(`/docs/runbooks/${name}.md`);
  expect(owned.slice(1).map((path) => read(path).length > 0)).toEqual([true, true]);
});

test('what `fairfeed access` prints sets up servers whose administrator and owner are no superusers', async () => {
  const work = mkdtempSync(join(tmpdir(), 'fairfeed-access-'));
  const supervisor = new Supervisor({ logDir: work });
  try {
    await run('chmod', ['711', work]);
    const programs = await findPrograms(join(ROOT, '.local/programs'), () => {});
    const admin = await startPostgres(supervisor, { initdb: programs.initdb, dir: join(work, 'pg'), password: 'p' });
    const sql = await fairfeed(['access', 'postgres']);
    await withConnection(admin, (client) => client.query("CREATE ROLE managed LOGIN CREATEDB CREATEROLE PASSWORD 'p'"));
    const managed = changeUrl(admin, { username: 'managed' });
    for (const line of sql.trim().split('\n')) await withConnection(managed, (client) => client.query(line));
    const as = (username) => {
      const [, password] = sql.match(new RegExp(`${username} LOGIN PASSWORD '(\\w+)'`));
      return changeUrl(admin, { username, password, pathname: 'fairfeed' });
    };

    expect(await migrate(as('fairfeed_owner'))).toContain('0001_roles');
    const operator = { DATABASE_URL: as('fairfeed_operator') };
    expect(await fairfeed(['audit'], operator)).toContain('The books balance.');
    expect(await fairfeed(['pause', 'purchases', '--reason', 'Restore'], operator)).toContain('Paused purchases.');
    await withConnection(as('fairfeed_ingestion'), (client) => client.query('CREATE TEMP TABLE staged ()'));

    const config = join(work, 'nats.conf');
    writeFileSync(config, await fairfeed(['access', 'nats']));
    const nats = programs['nats-server'];
    await run(nats.path, ['-t', '--config', config], { env: nats.env });
  } finally {
    await supervisor.stop();
    rmSync(work, { recursive: true, force: true });
  }
});
