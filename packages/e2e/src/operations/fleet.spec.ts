import { setTimeout as sleep } from 'node:timers/promises';
import { SERVICE_NAMES } from '@fairfeed/contracts';
import { sendSignal } from '@fairfeed/local-servers';
import { connectRedis } from '@fairfeed/service-kit';
import { eventually, RAISED_LIMITS, Recording, startFleet, startReceiver } from '../harness';

const PRICES = 'https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json';
const PAID = '/api/premium/cost/projection?model=gpt-4o&input_tokens_per_day=1000000&output_tokens_per_day=1';

let recording, collector, fleet, api;

function recordPrices(usdPerMillion: Record<string, number>) {
  const row = (usd) => ({
    mode: 'chat',
    litellm_provider: 'openai',
    input_cost_per_token: usd / 1e6,
    output_cost_per_token: 0.00001,
  });
  recording.add(PRICES, Object.fromEntries(Object.entries(usdPerMillion).map(([model, usd]) => [model, row(usd)])));
}

beforeAll(async () => {
  recording = Recording.empty();
  recordPrices({ 'gpt-4o': 4, 'gpt-4.1': 2 });
  collector = await startReceiver();
  const tracing = {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    TRACE_SAMPLE_RATIO: '1',
    OTEL_BSP_SCHEDULE_DELAY: '200',
  };
  const env = { ...RAISED_LIMITS, ...tracing, SOURCES: 'litellm' };
  fleet = await startFleet({ upstream: recording.dir, replicas: 2, env });
  api = await fleet.buyCredits(500);
});
afterAll(async () => {
  await fleet?.stop();
  await collector.stop();
});

function traceOf({ headers }) {
  const spans = collector.requests
    .flatMap(({ body }) => JSON.parse(body.toString()).resourceSpans)
    .flatMap(({ resource, scopeSpans }) => {
      const service = resource.attributes.find(({ key }) => key === 'service.name').value.stringValue;
      return scopeSpans.flatMap(({ spans }) => spans.map((span) => ({ ...span, service })));
    });
  return spans.filter(({ traceId }) => `req_${traceId}` === headers.get('x-request-id'));
}

async function cli(...args: string[]) {
  const { status, output } = await fleet.cli(...args);
  if (status !== 0) throw new Error(output);
  return output;
}

const inputPrice = async () => (await api.get(PAID)).body.projections[0].rates.input_per_1m;
const captureCount = async () => (await fleet.query('SELECT FROM data.capture')).length;

test('each of several paid calls that share their batches is one trace across four services', async () => {
  const answers = await Promise.all(Array.from({ length: 8 }, (_, index) => api.get(`${PAID}${index}`)));

  await eventually(() => {
    for (const answer of answers) {
      const spans = traceOf(answer).filter(({ name }) => name !== 'ledger.identify');
      const root = spans.find(({ parentSpanId }) => !parentSpanId);
      expect(root).toMatchObject({ service: 'gateway', name: 'GET /api/premium/cost/projection' });
      // The ledger appears twice: the hold, and the capture.
      expect(spans.flatMap((span) => (span.parentSpanId === root.spanId ? span.service : [])).sort()).toEqual([
        'payments-ledger',
        'payments-ledger',
        'receipts-signer',
        'verdict-engine',
      ]);
    }
  });
});

test('restarting the replicas behind the gateway under paid load fails no call, and doubles no webhook', async () => {
  const receiver = await startReceiver();
  const spec = { type: 'price', model: 'gpt-4o', field: 'inputPrice', op: 'changes' };
  const watch = await api.post('/api/premium/watches', { spec, callback_url: receiver.url });
  const before = await api.balance();
  const outcomes = [];
  let running = true;
  const load = Array.from({ length: 4 }, async () => {
    while (running) {
      // A new connection for each call: an idle one that a gateway closes is the client's to retry.
      const answer = await api.get(`${PAID}${outcomes.length}`, { headers: { connection: 'close' } }).catch(String);
      outcomes.push(answer.body?.billing?.credits_charged ?? answer.text ?? answer);
      await sleep(25);
    }
  });

  // Each service loses one replica at a time, and both in turn. A gateway's restart also needs a load balancer
  // that follows readiness, which the local one does not: a connection made as it closes can be reset.
  const behindGateway = SERVICE_NAMES.filter((name) => name !== 'gateway');
  for (const [replica, usd] of [3, 2.5].entries()) {
    const stopped = behindGateway.map((name) => fleet.pids(name)[replica]);
    recordPrices({ 'gpt-4o': usd, 'gpt-4.1': 2 });
    await fleet.ingest('litellm');
    for (const pid of stopped) sendSignal(pid, 'SIGTERM');
    await eventually(
      () => expect(fleet.output.match(/ is back\n/g)).toHaveLength(behindGateway.length * (replica + 1)),
      90_000,
    );
  }
  running = false;
  await Promise.all(load);

  expect(outcomes.length).toBeGreaterThan(50);
  expect(outcomes.filter((charged) => charged !== 1)).toEqual([]);
  await eventually(async () => expect(await api.balance()).toBe(before - outcomes.length));
  await eventually(() =>
    expect(receiver.requests.map(({ body }) => JSON.parse(body).match.to).sort()).toEqual([2.5, 3]),
  );
  await eventually(() => expect(traceOf(watch).filter(({ name }) => name === 'deliver webhook')).toHaveLength(2));
  await api.delete(`/api/premium/watches/${watch.body.watch.id}`);
  await receiver.stop();
}, 240_000);

test('two replicas run a slot once, and the schedule comes back after Redis is emptied', async () => {
  const redis = connectRedis(fleet.stack.redis_url, 'worker');
  await redis.flushall();
  redis.disconnect();
  const before = await captureCount();

  await fleet.query("UPDATE data.source SET due_at = date_trunc('second', now()) WHERE id = 'litellm'");

  await eventually(async () => expect(await captureCount()).toBeGreaterThan(before));
  await sleep(2500); // One more sweep on each replica.
  expect(await captureCount()).toBe(before + 1);
});

test('a paused route is a free 503 on every gateway until it is resumed', async () => {
  const statuses = () =>
    Promise.all([1, 2, 3, 4].map(async () => (await api.get(PAID, { headers: { connection: 'close' } })).status));
  await cli('pause', 'Route', `GET ${fleet.baseUrl}${PAID}`, '--reason', 'Wrong prices');
  await eventually(async () => expect(await statuses()).toEqual([503, 503, 503, 503]));

  expect((await api.get(PAID)).body).toMatchObject({ error: 'service_unavailable', paused: true });
  expect(await cli('pause')).toMatch(/^route \/api\/premium\/cost\/projection: paused by .+: Wrong prices\n$/);

  await cli('resume', 'route', '/api/premium/cost/projection');
  await eventually(async () => expect(await statuses()).toEqual([200, 200, 200, 200]));
});

test('a bad capture is reverted, and stays so while its source is paused', async () => {
  const models = async () =>
    (await fleet.query("SELECT key FROM data.record WHERE source = 'litellm' AND valid_to IS NULL ORDER BY key")).map(
      ({ key }) => key,
    );
  const [goodPrice, goodModels] = [await inputPrice(), await models()];
  recordPrices({ 'gpt-4o': 99, o3: 1 });
  await fleet.ingest('litellm');
  const [bad] = (await cli('captures', 'litellm')).split(' ');
  expect(await inputPrice()).toBe(99);
  expect((await fleet.cli('revert', 'litellm', bad)).output).toContain('fairfeed pause source litellm');

  await cli('pause', 'source', 'LiteLLM', '--reason', 'Bad prices');
  // Each model has a price row and a rate card.
  expect(await cli('revert', 'litellm', bad)).toContain('paused; last: ok: 2 added, 2 changed, 2 removed');
  await fleet.ingest('litellm');

  expect([await inputPrice(), await models()]).toEqual([goodPrice, goodModels]);
  await cli('resume', 'source', 'litellm');
});

test('the doctor passes a sound fleet, and names a chain that has gone', async () => {
  expect(await cli('doctor')).toMatch(/ok +chain RPC 1 +chain id 8453.+USD Coin.+version 2 and 1.+signs the log/s);

  fleet.pause('chain');
  const { status, output } = await fleet.cli('doctor').finally(() => fleet.resume('chain'));

  expect(status).toBe(1);
  expect(output).toMatch(/FAIL +chain RPC 1/);
});

test('lookup tells what became of a receipt, and the books balance', async () => {
  const { receipt } = (await api.get(PAID)).body;

  await eventually(async () => expect(await cli('lookup', receipt.id)).toContain('charged, and is in the public log'));
  expect(await cli('audit')).toContain('The books balance.');
});
