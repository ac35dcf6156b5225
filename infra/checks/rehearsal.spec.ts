import { rmSync } from 'node:fs';
import { SERVICE_NAMES } from '@fairfeed/contracts';
import { Recording, RewirableRoot, startFleet } from '../../packages/e2e/src/harness';

const root = new RewirableRoot();
let fleet;
beforeAll(async () => {
  const env = { SOURCES: 'cisa-kev', SELL_LICENCES: process.env.SELL_LICENCES || 'commercial-permitted' };
  fleet = await startFleet({ root: root.dir, upstream: Recording.empty().dir, env });
  for (const service of SERVICE_NAMES) root.rewire(service, { env: { SERVICE_MODE: 'production' } });
  await Promise.all(SERVICE_NAMES.map((service) => fleet.kill(service)));
  await fleet.healthy();
});
afterAll(async () => {
  await fleet.stop();
  rmSync(root.dir, { recursive: true });
});

test('in production mode with no network, all that doctor misses is the sanctions list', async () => {
  const [routes, doctor] = [await fleet.cli('routes'), await fleet.cli('doctor')];
  process.stdout.write(`${routes.output}\n${doctor.output}`);

  expect(routes.status).toBe(0);
  expect(doctor.output).toMatch(/ok +mode +production/);
  expect(doctor.output.match(/^FAIL +\w+/gm)).toEqual(['FAIL  sanctions']);
});

test('without that list no purchase is taken, and granted credits pay for a call', async () => {
  const { address } = await fleet.wallet();
  const quote = await fleet.anonymous.post('/api/payment/buy-credits', { amount_usd: 1, sender_wallet: address });
  const [token] = (await fleet.cli('credit', '5', '--reason', 'Rehearsal')).output.match(/svc_live_\w+/);
  const { body } = await fleet.as(token).post('/api/premium/watches', {
    spec: { type: 'digest', cadence: 'daily' },
    callback_url: 'http://127.0.0.1:9/hook',
  });

  expect(quote.body.error).toBe('screening_unavailable');
  expect(body.receipt.credits_charged).toBeGreaterThan(0);
  expect((await fleet.cli('audit')).output).toContain('The books balance.');
});
