import { join } from 'node:path';
import { verifyReceipt } from '@fairfeed/receipts';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ExactEvmScheme } from '@x402/evm/exact/client';
import { x402Client } from '@x402/fetch';
import { samplesFleet } from '../harness';
import { ROOT } from '../paths';

const projection = {
  name: 'cost_projection',
  arguments: { model: ['gpt-4o'], input_tokens_per_day: 1_000_000, output_tokens_per_day: 0 },
};
const clients = [];
let fleet;

beforeAll(async () => (fleet = await samplesFleet()));
afterAll(() => Promise.all(clients.map((client) => client.close())));

async function connect(token?, transport?): Promise<any> {
  const client = new Client({ name: 'test', version: '1' });
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  await client.connect(
    transport ?? new StreamableHTTPClientTransport(new URL(`${fleet.baseUrl}/mcp`), { requestInit: { headers } }),
  );
  clients.push(client);
  return client;
}

test('the official client lists the tools, and only a paid call moves the balance', async () => {
  const client = await connect(fleet.token);
  const names = (await client.listTools()).tools.map(({ name }) => name);
  const before = await fleet.balance();

  const free = await client.callTool({ name: 'get_recent_earthquakes', arguments: { limit: 1 } });
  const paid = (await client.callTool(projection)).structuredContent;

  expect(names).toEqual(expect.arrayContaining(['route_verdict', 'create_watch', 'call_endpoint']));
  expect(free.structuredContent.count).toBe(1);
  expect(paid.projections[0].daily.total).toBe(2.5);
  expect(
    verifyReceipt(paid.receipt, { keys: (await fleet.get('/.well-known/jwks.json')).body.keys, response: paid }).valid,
  ).toBe(true);
  expect(await fleet.balance()).toBe(before - 1);
});

test('opportunities are narrowed by their signal', async () => {
  const client = await connect();
  const ask = async (signal) =>
    (await client.callTool({ name: 'get_agent_opportunities', arguments: { signal } })).structuredContent;

  expect([...new Set((await ask('MCP org')).opportunities.map(({ signal }) => signal))]).toEqual(['mcp-org']);
  expect((await ask('nothing')).error).toBe('invalid_request');
});

test('search finds a route, and call reaches it with a path parameter or a body', async () => {
  const client = await connect(fleet.token);
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
  const [found] = (await call('search_endpoints', { query: 'check a lockfile' })).results;

  expect(await call('call_endpoint', { path: found.path, body: 'langflow==1.2.0' })).toMatchObject({
    gate: 'HOLD',
    billing: { credits_charged: 10 },
  });
  expect((await call('call_endpoint', { path: '/api/security/cve/CVE-1990-1001' })).cve_id).toBe('CVE-1990-1001');
  expect(
    (await call('call_endpoint', { path: '/api/security/cve/{id}', params: { id: 'CVE-1990-1001' } })).cve_id,
  ).toBe('CVE-1990-1001');
  expect((await call('call_endpoint', { path: `${fleet.baseUrl}/api/security/cve/CVE%2D1990-1001` })).cve_id).toBe(
    'CVE-1990-1001',
  );
  expect((await call('call_endpoint', { path: '/api/today?sections=news&sections=status' })).sections_included).toEqual(
    ['news', 'status'],
  );
  expect((await call('call_endpoint', { path: '/nowhere' })).error).toBe('not_found');
  expect(await call('cost_projection', {})).toMatchObject({
    error: 'invalid_request',
    billing: { credits_charged: 0 },
  });
});

test('with no token, a paid tool gives an x402 challenge, and takes the payment in _meta', async () => {
  const [client, wallet] = [await connect(), await fleet.wallet(1_000_000n)];
  const challenge = await client.callTool(projection);
  const payment = await new x402Client()
    .register('eip155:8453', new ExactEvmScheme(wallet.account))
    .createPaymentPayload(challenge.structuredContent);

  const paid = await client.callTool({ ...projection, _meta: { 'x402/payment': payment } });

  expect(challenge.isError).toBe(true);
  expect(paid._meta['x402/payment-response'].success).toBe(true);
  expect(paid.structuredContent.billing.credits_charged).toBe(1);
  expect(await wallet.balance()).toBe(980_000n);
});

test('the stdio bridge carries the token', async () => {
  const env = { FAIRFEED_URL: fleet.baseUrl, FAIRFEED_TOKEN: fleet.token };
  const client = await connect(
    null,
    new StdioClientTransport({
      command: process.execPath,
      args: [join(ROOT, 'packages/client/dist/cli.js'), 'mcp'],
      env,
    }),
  );

  expect((await client.callTool({ name: 'get_balance' })).structuredContent.balance).toBe(await fleet.balance());
});

test('stack_check takes lists of packages and models, as lists or as strings of JSON', async () => {
  const client = await connect(fleet.token);
  const packages = [{ ecosystem: 'PyPI', name: 'sample-llm-proxy', version: '1.0.1' }];
  for (const given of [packages, JSON.stringify(packages)]) {
    const result = await client.callTool({
      name: 'stack_check',
      arguments: { packages: given, models: ['gpt-4o'], detail: 'full' },
    });
    expect(result.structuredContent).toMatchObject({ gate: 'BLOCK', counts: { packages: 1, models: 1 } });
  }
});
