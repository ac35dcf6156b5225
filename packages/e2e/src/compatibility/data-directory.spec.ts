// A data directory that the last release wrote, opened by today's code.
import { createHmac } from 'node:crypto';
import { addDays, dayOf } from '@fairfeed/contracts';
import { freePort } from '@fairfeed/local-servers';
import { startReceiver } from '@fairfeed/local-servers/testing';
import { writeSamples } from '@fairfeed/samples';
import { eventually, Recording, temporaryDir } from '../harness';
import { Fleet } from '../harness/fleet';
import { launch } from '../harness/launch';
import { releasedRoot } from '../harness/released';

const P = '/api/premium';
const PAST = `${P}/time-machine/kev?date=${addDays(dayOf(new Date()), -1)}`;
const RECORDS = 'SELECT id, dataset, key, valid_from, valid_to, body FROM data.record WHERE id <= $1 ORDER BY id';
const [dataDir, upstream] = [temporaryDir(), temporaryDir()];
let running, receiver, fleet: Fleet, before;

// The release's answers lack today's fields, so they are not held to today's contracts.
async function askRelease(path: string, body?: object) {
  const headers = { authorization: `Bearer ${fleet.token}`, 'content-type': 'application/json' };
  const init = body ? { method: 'POST', headers, body: JSON.stringify(body) } : { headers };
  return (await fetch(fleet.baseUrl + path, init)).json();
}

beforeAll(async () => {
  writeSamples(upstream);
  receiver = await startReceiver();
  const port = String(await freePort());
  running = await launch(dataDir, port, { upstream, root: releasedRoot() });
  fleet = new Fleet(dataDir);
  const spec = { type: 'status', provider: 'openai', op: 'changes' };
  before = {
    watch: await askRelease(`${P}/watches`, { spec, callback_url: `${receiver.url}/hook` }),
    past: await askRelease(PAST),
    firstPage: await askRelease(`${P}/changes?datasets=kev,model-prices&since=2000-01-01&limit=1`),
    feed: await askRelease(`${P}/changes?datasets=kev,model-prices&since=2000-01-01&limit=500`),
    balance: (await askRelease('/api/payment/balance')).balance,
    keys: (await askRelease('/.well-known/jwks.json')).keys,
  };
  await running.stop();
  running = await launch(dataDir, port, { upstream, root: releasedRoot() });
  [{ last: before.lastRecord }] = await fleet.query('SELECT max(id) AS last FROM data.record');
  before.records = await fleet.query(RECORDS, [before.lastRecord]);
  await running.stop();

  running = await launch(dataDir, port, { upstream });
  fleet = new Fleet(dataDir, fleet.token);
});
afterAll(async () => {
  await running?.stop();
  await receiver?.stop();
});

test('the balance and the keys are as they were, and the books balance', async () => {
  expect(before.balance).toBe(96);
  expect(await fleet.balance()).toBe(96);
  expect((await fleet.get('/.well-known/jwks.json')).body.keys).toEqual(before.keys);
  expect((await fleet.cli('audit')).status).toBe(0);
});

test('a receipt that the release signed still verifies, and is in the log', async () => {
  const { receipt } = before.past;

  expect((await fleet.post('/api/receipt/verify', { receipt, response: before.past })).body.valid).toBe(true);
  await eventually(async () => expect((await fleet.get(`/api/receipt/${receipt.id}/proof`)).status).toBe(200));
});

test('every stored version is still there, and a past day reads the same', async () => {
  const versions = (rows) => rows.map(({ valid_to, ...version }) => version);

  expect(before.records.length).toBeGreaterThan(1000);
  expect(versions(await fleet.query(RECORDS, [before.lastRecord]))).toEqual(versions(before.records));
  expect(before.past.records.length).toBeGreaterThan(0);
  expect((await fleet.get(PAST)).body.records).toEqual(before.past.records);
});

test('a cursor goes on where it stopped, and polling the same answers with the new code is no change', async () => {
  expect((await fleet.cli('ingest', 'cisa-kev', 'litellm', 'models-dev')).status).toBe(0);
  const { body } = await fleet.get(`${P}/changes?datasets=kev,model-prices&since=${before.firstPage.cursor}&limit=500`);

  expect(before.feed.changes.length).toBeGreaterThan(1);
  expect(body.changes).toEqual(before.feed.changes.slice(1));
});

test('a watch still fires, signed with the secret that the release gave out', async () => {
  new Recording(upstream).editJson('status.openai.com/api/v2/summary.json', (page: any) => {
    page.status.indicator = 'major';
    for (const component of page.components) component.status = 'major_outage';
  });
  await fleet.cli('ingest', 'provider-status');

  await eventually(() => expect(receiver.requests).toHaveLength(1));
  const [{ headers, body }] = receiver.requests;
  const signature = createHmac('sha256', before.watch.secret).update(body).digest('hex');
  expect(headers['x-service-signature']).toBe(`sha256=${signature}`);
});
