import { createHmac } from 'node:crypto';
import { eventually, startOwnRedis, startReceiver, type Receiver } from '@fairfeed/local-servers/testing';
import { Webhook } from 'standardwebhooks';
import { CallbackGuard } from '../callbacks/callback-guard';
import { listing } from '../testing/record-store';
import { ACCOUNT, TestDispatcher } from '../testing/test-dispatcher';
import { removeWatch } from '../watches/watch-store';
import { Courier } from './courier';
import { DeliveryQueue } from './delivery-queue';
import { dueDeliveries } from './due-deliveries';

const MODEL = 'modèle-日本語-7b';
let t: TestDispatcher;
let receiver: Receiver;
let price: number;

beforeEach(async () => {
  [t, receiver, price] = [await TestDispatcher.create(), await startReceiver(), 1];
  await reprice();
});
afterEach(() => Promise.all([t.close(), receiver.stop()]));

async function reprice(times = 1) {
  for (let n = 0; n < times; n++) await t.capturePrices([listing(MODEL, price++, 10)]);
  await t.catchUp();
}

const watch = (rest = {}) =>
  t.watch(
    { type: 'price', model: MODEL, field: 'inputPrice', op: 'changes' },
    { callback_url: `${receiver.url}/hook`, ...rest },
  );
const courier = (guard = t.guard, timeoutMs?: number) => new Courier(t.database, guard, t.box, () => t.now, timeoutMs);

async function attemptDue(by = courier()) {
  for (const { id } of await dueDeliveries(t.database.pool, t.now)) await by.attempt(id);
}

test.each([
  ['whsec_c2VjcmV0LWJ5dGVz', (secret) => new Webhook(secret)],
  ['plain sécret', (secret) => new Webhook(Buffer.from(secret), { format: 'raw' })],
])('a non-ASCII payload verifies on its raw bytes by both schemes, with the secret %s', async (secret, verifier) => {
  t.now = new Date();
  const id = await watch({ secret });
  await reprice();

  await attemptDue();

  const [{ headers, body }] = receiver.requests;
  expect(body.includes(MODEL)).toBe(true);
  expect(headers['x-service-signature']).toBe(`sha256=${createHmac('sha256', secret).update(body).digest('hex')}`);
  expect(await t.deliveries(id)).toMatchObject([
    {
      id: headers['webhook-id'],
      status: 'delivered',
      attempts: 1,
      last_http_status: 200,
      payload: verifier(secret).verify(body, headers),
    },
  ]);
});

test('a receiver down for days gets eight identical attempts on the schedule, and one fire is counted', async () => {
  receiver.respond = (response) => response.writeHead(503).end();
  const id = await watch();
  await reprice();

  for (const seconds of [5, 300, 1800, 7200, 18_000, 36_000, 36_000]) {
    await attemptDue();
    t.pass(seconds * 1000 - 1);
    expect(await dueDeliveries(t.database.pool, t.now)).toEqual([]);
    t.pass(seconds * 200 + 1);
  }
  await attemptDue();
  t.pass(5 * 86_400_000);
  await attemptDue();

  expect(receiver.requests).toHaveLength(8);
  expect(new Set(receiver.requests.map(({ headers, body }) => headers['webhook-id'] + body)).size).toBe(1);
  expect(await t.deliveries(id)).toMatchObject([{ status: 'failed', attempts: 8, last_http_status: 503 }]);
  expect(await t.read(id)).toMatchObject({ status: 'active', fire_count: 1, last_delivery_status: 'failed' });
});

test('a 410 disables the watch and cancels its other deliveries', async () => {
  receiver.respond = (response) => response.writeHead(410).end();
  const id = await watch();
  await reprice();
  await reprice();

  await attemptDue();
  await reprice();

  expect(receiver.requests).toHaveLength(1);
  expect(await t.deliveries(id)).toMatchObject([{ status: 'failed', last_http_status: 410 }, { status: 'cancelled' }]);
  expect(await t.read(id)).toMatchObject({ status: 'disabled', fire_count: 2 });
});

test('deleting a watch cancels its delivery, but reaching the cap does not', async () => {
  const [deleted, capped] = [await watch(), await watch({ fire_cap: 1 })];
  await reprice();
  await removeWatch(t.database, ACCOUNT, deleted);

  await attemptDue();

  expect(receiver.requests.map(({ body }) => JSON.parse(String(body)).watch_id)).toEqual([capped]);
});

test('a redirect is a failure and is not followed, and silence is cut off', async () => {
  receiver.respond = (response) => response.writeHead(307, { location: '/elsewhere' }).end();
  const id = await watch();
  await reprice();
  await attemptDue();
  expect(receiver.requests.map(({ path }) => path)).toEqual(['/hook']);
  expect(await t.deliveries(id)).toMatchObject([{ status: 'pending', last_http_status: 307 }]);

  receiver.respond = () => {};
  t.pass(6000);
  await attemptDue(courier(t.guard, 100));

  expect(await t.deliveries(id)).toMatchObject([
    { status: 'pending', attempts: 2, last_error: 'No answer (timeout).' },
  ]);
});

test('each attempt checks the address again, and dials the one that it checked', async () => {
  const id = await watch();
  await t.superuser.pool.query(
    `UPDATE watch.watch SET callback_url = replace(callback_url, '127.0.0.1', 'hooks.test')`,
  );
  await reprice();
  const dns = async () => ['127.0.0.1'];

  await attemptDue(courier(new CallbackGuard(['127.0.0.2/32'], dns)));
  expect(receiver.requests).toEqual([]);
  expect(await t.deliveries(id)).toMatchObject([{ last_error: 'callback_url must lead to a public address.' }]);

  t.pass(6000);
  await attemptDue(courier(new CallbackGuard(['127.0.0.1/32'], dns)));
  expect(receiver.requests).toMatchObject([{ headers: { host: expect.stringContaining('hooks.test:') } }]);
});

test('an attempt whose replica hangs is made again after its lease, and by only one other', async () => {
  let hung;
  receiver.respond = (response) => (hung ? response.end() : (hung = response));
  const id = await watch();
  await reprice();
  const [delivery] = await t.deliveries(id);
  const first = courier().attempt(delivery.id);
  await eventually(() => expect(receiver.requests).toHaveLength(1));

  await courier().attempt(delivery.id);
  expect(receiver.requests).toHaveLength(1);
  t.pass(20_000);
  await Promise.all([attemptDue(), attemptDue()]);
  hung.writeHead(500).end();
  await first;

  expect(receiver.requests).toHaveLength(2);
  expect(await t.deliveries(id)).toMatchObject([{ status: 'delivered', attempts: 1, last_http_status: 200 }]);
});

test('a receiver that hangs on a backlog larger than the workers delays no other, even after Redis is lost', async () => {
  const [slow, redis] = [await startReceiver(() => {}), await startOwnRedis()];
  for (let n = 0; n < 24; n++) await watch({ callback_url: slow.url });
  await reprice(25);
  await watch();
  const queue = new DeliveryQueue(redis.url, t.database, new Courier(t.database, t.guard, t.box));
  try {
    await eventually(() => expect(slow.requests).toHaveLength(16));
    redis.signal('SIGKILL');

    await reprice();

    await eventually(() => expect(receiver.requests).toHaveLength(1));
    expect(slow.requests).toHaveLength(16);
  } finally {
    await Promise.all([queue.close(), slow.stop()]);
    await redis.stop();
  }
});

test("one account's backlog at a host leaves another account's webhook there its turn", async () => {
  await watch();
  await reprice(20);
  const other = await watch();
  await t.superuser.pool.query(`UPDATE watch.watch SET account_id = 'other' WHERE id = $1`, [other]);
  await reprice();

  const due = (await dueDeliveries(t.database.pool, t.now)).map(({ id }) => id);

  const { id } = await t.database.prisma.delivery.findFirstOrThrow({ where: { watchId: other } });
  expect([due.length, due.indexOf(id)]).toEqual([17, 1]);
});

test('one account gets 64 attempts at a time, over however many hosts', async () => {
  for (let port = 1; port <= 5; port++) await watch({ callback_url: `http://127.0.0.1:${9000 + port}/never-dialled` });
  await reprice(16);

  expect(await dueDeliveries(t.database.pool, t.now)).toHaveLength(64);
});

test('a Slack watch sends a signed body with a text', async () => {
  await watch({ format: 'slack', secret: 'secret' });
  await reprice();

  await attemptDue();

  const [{ headers, body }] = receiver.requests;
  expect(JSON.parse(String(body)).text).toContain(`The inputPrice of ${MODEL} went from 1 to 2`);
  expect(headers['x-service-signature']).toBe(`sha256=${createHmac('sha256', 'secret').update(body).digest('hex')}`);
});
