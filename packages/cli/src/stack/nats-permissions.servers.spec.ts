import { askMessages, authenticate, SERVICE_NAMES } from '@fairfeed/contracts';
import { listPausedRoutes } from '@fairfeed/contracts/payments';
import { changeUrl } from '@fairfeed/local-servers';
import { startOwnNats } from '@fairfeed/local-servers/testing';
import { Bus } from '@fairfeed/service-kit';
import { connect } from 'nats';
import { natsPermissions, natsUsers } from './nats-permissions';

let nats;
const buses: Record<string, Bus> = {};

beforeAll(async () => {
  nats = await startOwnNats(
    SERVICE_NAMES.map((user) => ({ user, password: 'test', permissions: natsPermissions(user) })),
  );
  for (const user of SERVICE_NAMES) {
    buses[user] = await Bus.connect({ url: changeUrl(nats.url, { username: user, password: 'test' }), user });
  }
});
afterAll(async () => {
  await Promise.all(Object.values(buses).map((bus) => bus.close()));
  await nats.stop();
});

test('a listed caller and the owner exchange more than one NATS message holds, both ways', async () => {
  const message = askMessages['verdict-engine'];
  const facts = { status: 200, hash: '', noCharge: null, capturedAt: null, maxAgeSeconds: null, cacheUntil: 0 };
  buses['verdict-engine'].serve(message, (ask) => ({ ...facts, bytes: ask.bytes }));
  await buses['verdict-engine'].flush();
  const bytes = Buffer.alloc(3_000_000, 7);

  const answer = await buses.gateway.request(message, {
    endpoint: '',
    requestId: '',
    query: {},
    caller: { address: '' },
    bytes,
  });

  expect(bytes.equals(answer.bytes)).toBe(true);
});

test('only the gateway may ask for a signature', () => {
  const mayAsk = natsUsers(String).filter(({ permissions }) =>
    permissions.publish.allow.some((subject) => subject === 'signer.sign' || /^(signer\.)?[*>]/.test(subject)),
  );

  expect(mayAsk.map(({ user }) => user)).toEqual(['gateway']);
});

test("no other service can send the ledger's messages or answer them", async () => {
  const heard = [];
  for (const user of ['payments-ledger', 'ingestion']) {
    buses[user].serve(authenticate, ({ tokenHash }) => (heard.push(`${user} ${tokenHash}`), { accountId: user }));
    await buses[user].flush();
  }

  await expect(buses['verdict-engine'].request(authenticate, { tokenHash: 'stranger' }, 200)).rejects.toThrow();
  await buses.gateway.request(authenticate, { tokenHash: 'gateway' });

  expect(heard).toEqual(['payments-ledger gateway']);
});

test("no other service can reply in the ledger's name, even one that knows where", async () => {
  const { host } = new URL(nats.url);
  const [ledger, engine] = await Promise.all(
    ['payments-ledger', 'verdict-engine'].map((user) => connect({ servers: host, user, pass: 'test' })),
  );
  const reply = (subject) => Buffer.from(`.[{},["${subject}"]]\n`);
  ledger.subscribe(listPausedRoutes.subject, {
    callback: async (_, request) => {
      engine.publish(request.reply, reply('forged'));
      await engine.flush().catch(() => {});
      request.respond(reply('true'));
    },
  });
  await ledger.flush();

  expect(await buses.gateway.request(listPausedRoutes, {})).toEqual(['true']);
  await Promise.all([ledger.close(), engine.close()]);
});
