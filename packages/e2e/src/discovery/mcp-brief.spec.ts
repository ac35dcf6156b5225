import { join } from 'node:path';
import { urlFor } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { verifyReceipt } from '@fairfeed/receipts';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { samplesFleet } from '../harness';
import { ROOT } from '../paths';

const REVISION = '2026-07-28';
const USAGE = JSON.stringify({ model: 'gpt-4o', usage: { prompt_tokens: 1000, completion_tokens: 100 } });
const clients = [];
const sizeOf = (value) => Buffer.byteLength(JSON.stringify(value));
const textOf = (result) => result.content[0].text;
let fleet;

beforeAll(async () => (fleet = await samplesFleet()));
afterAll(() => Promise.all(clients.map((client) => client.close())));

async function connect(path, transport?): Promise<any> {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: { pin: REVISION } } });
  const requestInit = { headers: { authorization: `Bearer ${fleet.token}` } };
  await client.connect(transport ?? new StreamableHTTPClientTransport(new URL(fleet.baseUrl + path), { requestInit }));
  clients.push(client);
  return client;
}

test('a client of the 2026 revision alone gets a brief verdict for one charge, and the signed answer as a resource', async () => {
  const client = await connect('/mcp?detail=brief');
  const before = await fleet.balance();

  const result = await client.callTool({
    name: 'cost_projection',
    arguments: { model: '["gpt-4o"]', input_tokens_per_day: 1_000_000, output_tokens_per_day: 0 },
  });
  const [{ text }] = (await client.readResource({ uri: result._meta['fairfeed/answer'] })).contents;

  expect(client.getNegotiatedProtocolVersion()).toBe(REVISION);
  expect(textOf(result)).toContain('horizon_total=75');
  expect(textOf(result)).toContain(`credits: 1 charged, ${before - 1} left\nreceipt: ${JSON.parse(text).receipt.id}`);
  expect(verifyReceipt(text, (await fleet.get('/.well-known/jwks.json')).body).valid).toBe(true);
  expect(await fleet.balance()).toBe(before - 1);
  await expect(client.readResource({ uri: 'fairfeed://answers/none' })).rejects.toThrow('no such answer');
});

test("every verdict's example is at most 1.5 KB", async () => {
  const client = await connect('/mcp?detail=brief');
  for (const endpoint of endpoints.filter(({ path }) => /premium.*(verdict|-check)$/.test(path))) {
    const { query, body } = endpoint.example(new Date());
    const result = await client.callTool({ name: 'call_endpoint', arguments: { path: urlFor(endpoint, query), body } });
    expect([endpoint.path, result.isError, sizeOf(result) <= 1500]).toEqual([endpoint.path, false, true]);
  }
});

test('a long answer is cut to 25 KB, and the rest of it is read without another charge', async () => {
  const client = await connect('/mcp');
  const path = '/api/premium/cost/usage?lines=true&fields=lines';
  const body = `${USAGE}\n`.repeat(200);
  const first = await client.callTool({ name: 'call_endpoint', arguments: { path, body, detail: 'brief' } });
  const { uri, more, lines } = JSON.parse(textOf(first));
  const [{ pointer, offset, total }] = more.cuts;
  const balance = await fleet.balance();

  const next = await client.callTool({ name: 'read_answer', arguments: { uri, pointer, offset } });

  expect(Math.max(sizeOf(first), sizeOf(next))).toBeLessThanOrEqual(25_000);
  expect([pointer, offset, total]).toEqual(['/lines', lines.length, 200]);
  expect(JSON.parse(textOf(next)).value[0].index).toBe(offset);
  expect(await fleet.balance()).toBe(balance);
});

test('new tools start brief, and a watch is made, listed and deleted', async () => {
  const client = await connect('/mcp');
  const call = async (name, args) => textOf(await client.callTool({ name, arguments: args }));
  const spec = JSON.stringify({ type: 'status', provider: 'openai', op: 'changes' });

  const { watch, secret } = JSON.parse(
    await call('create_watch', { spec, callback_url: 'http://localhost:8500/hook' }),
  );

  expect(secret).toMatch(/^whsec_/);
  expect(await call('list_watches', {})).toContain(watch.id);
  expect(JSON.parse(await call('delete_watch', { id: watch.id })).ok).toBe(true);
  expect(await call('cost_usage', { body: USAGE })).toMatch(/^total_usd: 0.0035\n/);
  expect(await call('stack_check', { models: '["gpt-4o"]' })).toMatch(/^gate: GO\n/);
});

test('the stdio bridge carries the 2026 revision and the brief mode', async () => {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [join(ROOT, 'packages/client/dist/cli.js'), 'mcp', '--detail', 'brief'],
    env: { FAIRFEED_URL: fleet.baseUrl, FAIRFEED_TOKEN: fleet.token },
  });
  const client = await connect(null, transport);

  expect(textOf(await client.callTool({ name: 'route_verdict', arguments: { task: 'code' } }))).toMatch(/^verdict: /);
});
