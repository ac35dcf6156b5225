import { rmSync } from 'node:fs';
import { SERVICE_NAMES } from '@fairfeed/contracts';
import { eventually, startReceiver } from '@fairfeed/local-servers/testing';
import { verifyReceipt } from '@fairfeed/receipts';
import { RAISED_LIMITS, RewirableRoot, startFleet } from '../harness';
import { Api } from '../harness/api';
import { releasedRoot } from '../harness/released';

// The schema and the NATS permissions are today's throughout, as the upgrade procedure has them.
const root = new RewirableRoot();
let fleet;
let receiver;
let released = [];
beforeAll(async () => {
  Api.holdsToContracts = false;
  receiver = await startReceiver();
  fleet = await startFleet({ root: root.dir, env: { ...RAISED_LIMITS, SOURCES: 'cisa-kev,litellm' } });
});
afterAll(async () => {
  await fleet.stop();
  await receiver.stop();
  rmSync(root.dir, { recursive: true });
});

async function runAtTheRelease(services) {
  const changing = SERVICE_NAMES.filter((name) => services.includes(name) !== released.includes(name));
  released = services;
  for (const name of changing) root.rewire(name, services.includes(name) ? { root: releasedRoot() } : {});
  await Promise.all(changing.map((name) => fleet.kill(name)));
  await fleet.healthy();
}

const lastStart = (name) =>
  fleet
    .log(name)
    .match(/.*"Ready".*/g)
    .at(-1);

test.each([
  ...SERVICE_NAMES.map((name) => [`${name} is at the release`, [name]]),
  ...SERVICE_NAMES.map((name) => [
    `all but ${name} are at the release`,
    SERVICE_NAMES.filter((other) => other !== name),
  ]),
])('the fleet sells, delivers, logs and balances while %s', async (_, services) => {
  await runAtTheRelease(services);
  expect(SERVICE_NAMES.filter((name) => !lastStart(name).includes('"version"'))).toEqual(services);

  await fleet.ingest('cisa-kev', 'litellm');
  const buyer = await fleet.buyCredits(1);
  const opening = await buyer.balance();
  const { body } = await buyer.get('/api/premium/security/kev/full');
  const watch = await buyer.post('/api/premium/watches', {
    spec: { type: 'digest', cadence: 'daily' },
    callback_url: `${receiver.url}/hook`,
  });
  const { keys } = (await buyer.get('/.well-known/jwks.json')).body;

  expect([body.message, watch.body.message]).toEqual([undefined, undefined]);
  expect([body, watch.body]).toMatchObject(Array(2).fill({ ok: true, billing: { credits_charged: 1 } }));
  expect(verifyReceipt(body.receipt, { keys, response: body })).toMatchObject({ valid: true });
  expect(await buyer.balance()).toBe(opening - 2);
  const { id } = watch.body.watch;
  await fleet.query('UPDATE watch.watch SET next_digest_at = now() WHERE id = $1', [id]);
  await eventually(() => expect(receiver.requests.map((request) => request.body).join()).toContain(id), 60_000);
  await eventually(async () =>
    expect((await fleet.cli('lookup', body.receipt.id)).output).toContain('is in the public log'),
  );
  expect((await fleet.cli('audit')).output).toContain('The books balance.');
});
