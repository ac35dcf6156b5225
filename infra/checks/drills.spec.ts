import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sendSignal } from '@fairfeed/local-servers';
import { eventually } from '@fairfeed/local-servers/testing';
import { RAISED_LIMITS, startFleet } from '../../packages/e2e/src/harness';
import { CHART, run, tool } from './tools';

const PAID = '/api/premium/security/kev/full';

let fleet;
beforeAll(async () => {
  fleet = await startFleet({ env: { ...RAISED_LIMITS, SOURCES: 'cisa-kev', DATABASE_DISK_GB: '100' } });
});
afterAll(() => fleet.stop());

const doctor = async () => (await fleet.cli('doctor')).output;

/** Holds the chart's own rule to what would happen if the service's scrape stayed as it is now for an hour. */
async function expectAlert(alert, service, isFiring) {
  const samples = [...(await fleet.metrics(service)).matchAll(/^(fairfeed_\w+)(?:\{(.*)\})? ([\d.]+)$/gm)];
  const input_series = samples.map(([, name, labels, value]) => ({
    series: `${name}{service="${service}",${labels ?? ''}}`,
    values: `${value}+0x60`,
  }));
  const expr = `count(ALERTS{alertname="${alert}", alertstate="firing"}) or vector(0)`;
  const expected = { expr, eval_time: '60m', exp_samples: [{ labels: '{}', value: Number(isFiring) }] };
  const file = join(fleet.dataDir, 'drill.json');
  const tests = [{ interval: '1m', input_series, promql_expr_test: [expected] }];
  writeFileSync(file, JSON.stringify({ rule_files: [join(CHART, 'alerts/*.yaml')], tests }));
  expect(await run(await tool('promtool'), ['test', 'rules', file])).toContain('SUCCESS');
}

test('a healthy fleet fires none of these alerts, and each service gives its version', async () => {
  await expectAlert('RedisUnreachable', 'gateway', false);
  await expectAlert('PostgresUnreachable', 'payments-ledger', false);
  await expectAlert('DatabaseFilling', 'payments-ledger', false);
  await expectAlert('SourceFailing', 'ingestion', false);
  const versions = (await doctor()).match(/(?<=version )dev\+[0-9a-f]{8}/g);

  expect(new Set(versions).size).toBe(6);
  expect(await fleet.metrics('gateway')).toContain(`fairfeed_build_info{version="${versions[0]}"} 1`);
});

test('Redis frozen: the gateway stops waiting on it, and health, doctor and an alert name it', async () => {
  fleet.pause('redis');
  try {
    expect((await fleet.get(PAID)).body.billing.credits_charged).toBe(1);
    await eventually(() => expect(fleet.log('gateway')).toContain('Socket timeout'), 5000);
    expect((await fleet.get(PAID)).body.billing.credits_charged).toBe(1);
    expect((await fleet.get('/api/health')).body).toMatchObject({ status: 'degraded', redis: 'down', database: 'up' });
    expect(await doctor()).toMatch(/FAIL +redis +Redis does not answer/);
    await expectAlert('RedisUnreachable', 'gateway', true);
  } finally {
    fleet.resume('redis');
  }
  await eventually(async () => expect((await fleet.get('/api/health')).body.status).toBe('ok'));
});

test('Postgres frozen: health, doctor and an alert name it, and the pods stay ready', async () => {
  const backends = await fleet.query('SELECT pid FROM pg_stat_activity WHERE usename ^@ $1', ['fairfeed_']);
  fleet.pause('postgres');
  for (const { pid } of backends) sendSignal(pid, 'SIGSTOP');
  try {
    await eventually(async () => expect((await fleet.get('/api/health')).body.database).toBe('down'), 20_000);
    expect(await doctor()).toMatch(/FAIL +postgres +Postgres does not answer/);
    await expectAlert('PostgresUnreachable', 'payments-ledger', true);
    expect(await fleet.metrics('payments-ledger')).toContain('fairfeed_ready 1');
  } finally {
    for (const { pid } of backends) sendSignal(pid, 'SIGCONT');
    fleet.resume('postgres');
  }
  await fleet.healthy();
});

test('a source that fails three runs: doctor and a ticket name it', async () => {
  const manifest = JSON.parse(readFileSync(join(fleet.upstreamDir, 'manifest.json'), 'utf8'));
  for (const { url, file } of manifest)
    if (url.includes('known_exploited')) writeFileSync(join(fleet.upstreamDir, file), '<html>');
  for (let runs = 0; runs < 3; runs++) await fleet.cli('ingest', 'cisa-kev');

  expect(await doctor()).toMatch(/FAIL +sources +cisa-kev has failed 3 runs in a row/);
  await eventually(
    async () => expect(await fleet.metrics('ingestion')).toContain('failures{source="cisa-kev"} 3'),
    20_000,
  );
  await expectAlert('SourceFailing', 'ingestion', true);
});

test('a disk that fills: doctor and a ticket name it', async () => {
  await fleet.restart({ DATABASE_DISK_GB: '0.005' });

  expect(await doctor()).toMatch(/FAIL +disk +The database takes/);
  await expectAlert('DatabaseFilling', 'payments-ledger', true);
});
