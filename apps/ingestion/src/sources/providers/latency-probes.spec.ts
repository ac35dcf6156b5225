import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { latencyProbes } from '@fairfeed/contracts/providers';
import { collect } from '../../collecting/collect';
import { MemorySink } from '@fairfeed/datastore';
import { offReason } from '../../running/source-policy';
import { Http } from '../../collecting/upstream/http';
import { Network } from '../../collecting/upstream/network';
import { latencyProbeSources } from './latency-probes';

const sourceOf = (provider) => latencyProbeSources.find(({ id }) => id === `probe-${provider}`);

/** Probes a loopback server that stands in for the provider. */
async function probe(provider, respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, headers: request.headers, body: JSON.parse(await text(request)) });
    respond(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const prefix = `PROBE_${provider.toUpperCase()}`;
  const env = {
    [`${prefix}_KEY`]: 'secret',
    [`${prefix}_MODEL`]: 'tiny',
    [`${prefix}_URL`]: `http://127.0.0.1:${(server.address() as any).port}/`,
  };
  const [sink, { signal }] = [new MemorySink(), new AbortController()];
  const http = new Http(new Network('test'), { signal, requestGapMs: 0 });
  try {
    await collect(sourceOf(provider), {
      http,
      sink,
      now: new Date(),
      countsFrom: (time) => time,
      cursor: undefined,
      env,
      signal,
    });
  } finally {
    server.close().closeAllConnections();
  }
  return { requests, probes: sink.rowsOf(latencyProbes).map(({ body }) => body) };
}

test.each([
  [
    'anthropic',
    '/v1/messages',
    { 'x-api-key': 'secret', 'anthropic-version': '2023-06-01' },
    { model: 'tiny', max_tokens: 16 },
  ],
  ['openai', '/v1/chat/completions', { authorization: 'Bearer secret' }, { model: 'tiny', max_completion_tokens: 16 }],
  [
    'google',
    '/v1beta/models/tiny:generateContent',
    { 'x-goog-api-key': 'secret' },
    { generationConfig: { maxOutputTokens: 16 } },
  ],
  ['mistral', '/v1/chat/completions', { authorization: 'Bearer secret' }, { model: 'tiny', max_tokens: 16 }],
  ['cohere', '/v2/chat', { authorization: 'Bearer secret' }, { model: 'tiny', max_tokens: 16 }],
])('%s is asked for a tiny completion at %s', async (provider, path, headers, body) => {
  const { requests, probes } = await probe(provider, (response) => response.end('{}'));

  expect(requests).toMatchObject([{ path, headers, body }]);
  expect(probes).toMatchObject([{ provider, model: 'tiny', ok: true, http_status: 200 }]);
  expect(JSON.stringify(probes)).not.toContain('secret');
});

test('the total time runs to the end of the body', async () => {
  const { probes } = await probe('openai', (response) => {
    response.write('{');
    setTimeout(() => response.end('}'), 60);
  });

  expect(probes[0].total_ms).toBeGreaterThanOrEqual(Math.max(50, probes[0].ttfb_ms));
});

test('an error is a failed probe, and is not tried again', async () => {
  const { requests, probes } = await probe('openai', (response) => response.writeHead(503).end());

  expect([requests.length, probes]).toMatchObject([1, [{ ok: false, http_status: 503 }]]);
});

test('a dropped connection is a failed probe with no timing', async () => {
  const { probes } = await probe('openai', (response) => response.destroy());

  expect(probes).toMatchObject([{ ok: false, http_status: null, total_ms: null }]);
});

test('a provider is probed only with a key meant for it', () => {
  expect(offReason(sourceOf('openai'), {}, { OPENAI_API_KEY: 'for something else' })).toBe('set PROBE_OPENAI_KEY');
});
