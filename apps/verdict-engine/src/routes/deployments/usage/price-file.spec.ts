// The records are invented, in each provider's shape. Every rate is a power of ten apart, so a sum shows how tokens were counted.
import { parseModelName } from '@fairfeed/model-identity';
import fc from 'fast-check';
import { catalogOf } from '../../../knowledge/testing/facts';
import { priceFile } from './price-file';

const NOW = new Date('2026-06-15T12:00:00Z');
const RATES = {
  input: 1,
  cache_read: 0.1,
  cache_write: 10,
  cache_write_1h: 100,
  audio_input: 50,
  output: 1000,
  web_search: 0.5,
};

function version(host: string, model: string, rates: object = RATES, from = '2026-01-01', to?: string) {
  const rules = [{ rates }, { tier: 'batch', rates: { input: 0.5, output: 500 } }];
  const lineage = parseModelName(model).lineage;
  const body: any = { source: 'litellm', host, provider: host, model, lineage, mode: 'chat', rules, features: [] };
  return { body, validFrom: new Date(from), validTo: to ? new Date(to) : null };
}

const VERSIONS = [
  version('openai', 'gpt-9', { ...RATES, input: 7 }, '2026-01-01', '2026-03-01'),
  version('openai', 'gpt-9', RATES, '2026-03-01'),
  version('openai', 'gpt-8', RATES, '2026-01-01', '2026-02-01'),
  version('azure', 'azure/gpt-9', { input: 3, output: 3 }),
  version('groq', 'groq/openai/gpt-9', { input: 4, output: 4 }),
  version('anthropic', 'claude-9'),
  version('anthropic', 'claude-10', { input: 2, output: 2 }),
  version('bedrock', 'anthropic.claude-9-v1:0'),
  version('google', 'gemini/gemini-9'),
  version('xai', 'xai/grok-9'),
];

async function bill(body: unknown, query: object = {}, charges = []) {
  const catalog = catalogOf([]);
  const text =
    typeof body === 'string'
      ? body
      : [body]
          .flat()
          .map((line) => JSON.stringify(line))
          .join('\n');
  const facts = { catalog, charges, versionsOf: async () => VERSIONS };
  return (await priceFile({ body: text, lines: true, ...query }, facts, NOW)).close(catalog, '2026-06-15');
}
const micros = (usd: number) => Number((usd * 1e6).toFixed(2));
const PLAIN = { model: 'gpt-9', usage: { prompt_tokens: 100, completion_tokens: 1 } };

test.each([
  [
    'OpenAI chat: cached is inside input, reasoning inside output',
    'gpt-9',
    60 + 4 + 5000,
    {
      prompt_tokens: 100,
      completion_tokens: 5,
      total_tokens: 105,
      prompt_tokens_details: { cached_tokens: 40 },
      completion_tokens_details: { reasoning_tokens: 3 },
    },
  ],
  [
    'OpenAI responses: a cache write is inside input',
    'gpt-9',
    40 + 4 + 200 + 5000,
    { input_tokens: 100, output_tokens: 5, input_tokens_details: { cached_tokens: 40, cache_write_tokens: 20 } },
  ],
  [
    'Anthropic: the cache is outside input, in two lifetimes',
    'claude-9',
    100 + 4 + 200 + 1000 + 5000,
    {
      input_tokens: 100,
      output_tokens: 5,
      cache_read_input_tokens: 40,
      cache_creation_input_tokens: 30,
      cache_creation: { ephemeral_5m_input_tokens: 20, ephemeral_1h_input_tokens: 10 },
    },
  ],
  [
    "Anthropic: a compaction and an advisor's turn are billed too",
    'claude-9',
    1010 + 2500 + 2 * 33,
    {
      input_tokens: 10,
      output_tokens: 1,
      iterations: [
        { input_tokens: 500, output_tokens: 2 },
        { model: 'claude-10', input_tokens: 30, output_tokens: 3 },
        { input_tokens: 10, output_tokens: 1 },
      ],
    },
  ],
  [
    'Bedrock: the cache is outside input',
    'anthropic.claude-9-v1:0',
    100 + 4 + 200 + 1000 + 5000,
    {
      inputTokens: 100,
      outputTokens: 5,
      cacheReadInputTokens: 40,
      cacheWriteInputTokens: 30,
      cacheDetails: [{ ttl: '1h', inputTokens: 10 }],
    },
  ],
  [
    'Gemini: cached and audio are inside the prompt, thoughts outside the output',
    'gemini-9',
    50 + 500 + 4 + 8000,
    {
      promptTokenCount: 100,
      cachedContentTokenCount: 40,
      candidatesTokenCount: 5,
      thoughtsTokenCount: 3,
      promptTokensDetails: [{ modality: 'AUDIO', tokenCount: 10 }],
    },
  ],
  [
    "Gemini, as Google's Python library writes it",
    'gemini-9',
    90 + 500 + 5000,
    {
      prompt_token_count: 100,
      candidates_token_count: 5,
      thoughts_token_count: null,
      prompt_tokens_details: [{ modality: 'AUDIO', token_count: 10 }],
    },
  ],
  [
    'xAI chat: reasoning is outside the completion',
    'grok-9',
    100 + 8000,
    {
      prompt_tokens: 100,
      completion_tokens: 5,
      total_tokens: 108,
      completion_tokens_details: { reasoning_tokens: 3 },
      num_sources_used: 0,
    },
  ],
  [
    'xAI responses: reasoning is inside the output',
    'grok-9',
    100 + 5000 + 500_000,
    {
      input_tokens: 100,
      output_tokens: 5,
      total_tokens: 105,
      output_tokens_details: { reasoning_tokens: 3 },
      server_side_tool_usage_details: { web_search_calls: 1 },
    },
  ],
  [
    "DeepSeek's and Mistral's names for cached",
    'gpt-9',
    60 + 4 + 5000,
    { prompt_tokens: 100, completion_tokens: 5, num_cached_tokens: 40 },
  ],
])('%s', async (_, model, expected, usage) => {
  const { total_usd, lines } = await bill({ model, usage });

  expect(micros(total_usd)).toBe(expected);
  expect(lines).toMatchObject([{ complete: true }]);
});

test('each line is priced on its own day, and says so when that is before any list or after the last', async () => {
  const { lines, by_day } = await bill([
    { ...PLAIN, at: '2026-02-28' },
    { ...PLAIN, at: 1772366400 },
    { ...PLAIN, at: '31 Dec 2025' },
    { ...PLAIN, model: 'gpt-8' },
  ]);

  expect(lines.map(({ cost_usd, complete }) => [micros(cost_usd), complete])).toEqual([
    [1700, true],
    [1100, true],
    [1700, false],
    [1100, true],
  ]);
  expect(lines[3].not_measured).toEqual([expect.stringContaining('last listed')]);
  expect(by_day.map(({ day }) => day)).toEqual(['2025-12-31', '2026-02-28', '2026-03-01', '2026-06-15']);
});

test("the host is the line's, else what its id or usage shows, else the default", async () => {
  const timed = { model: 'openai/gpt-9', usage: { ...PLAIN.usage, queue_time: 0.1 } };
  const { lines, unpriced } = await bill(
    [PLAIN, { ...PLAIN, host: 'OpenAI' }, timed, { ...PLAIN, model: 'claude-9' }],
    { host: 'azure' },
  );

  expect(lines.map(({ deployment }) => deployment.host)).toEqual(['azure', 'openai', 'groq']);
  expect(unpriced).toEqual([{ index: 3, reason: expect.stringContaining('No source lists claude-9 at azure') }]);
});

test("a batch's results and a whole response give their tier, time and searches, and the provider's cost is only shown", async () => {
  const response = {
    ...PLAIN,
    created: 1780000000,
    usage: { ...PLAIN.usage, cost: 9 },
    output: [{ type: 'web_search_call' }],
  };
  const { lines } = await bill([{ custom_id: 'a', response: { body: PLAIN } }, response]);

  expect(lines).toMatchObject([
    { service_tier: 'batch', cost_usd: 0.00055 },
    { day: '2026-05-28', cost_usd: 0.5011, billed_usd: 9 },
  ]);
});

test("a host's own charge for a tool is billed, and is no part of any saving", async () => {
  const usage = { input_tokens: 100, output_tokens: 0, server_side_tool_usage_details: { code_interpreter_calls: 2 } };
  const { total_usd, savings } = await bill({ model: 'grok-9', usage }, {}, [
    { host: 'xai', kind: 'code_execution', usd_per_call: 0.25 },
  ]);

  expect(total_usd).toBe(0.5001);
  expect(savings).toMatchObject([{ kind: 'batch', saved_usd: 0.00005 }]);
});

test('savings are those of these very calls', async () => {
  const { savings } = await bill({ model: 'gpt-9', usage: { prompt_tokens: 2000, completion_tokens: 2 } });

  expect(savings.map(({ kind, saved_usd }) => [kind, micros(saved_usd)])).toEqual([
    ['batch', 2000],
    ['caching', 1800],
  ]);
});

test.each([
  ['an array', JSON.stringify([PLAIN, PLAIN], null, 2)],
  [
    'lines from Windows, with a byte-order mark and empty rows',
    `\uFEFF${JSON.stringify(PLAIN)}\r\n\r\n${JSON.stringify(PLAIN)}\r\n`,
  ],
  ['an array with a comma too many', `[\n${JSON.stringify(PLAIN)},\n${JSON.stringify(PLAIN)},\n]`],
])('%s reads as two calls', async (_, text) => {
  expect(await bill(text)).toMatchObject({ total_usd: 0.0022, unpriced: [] });
});

test.each([
  ['{"model":', 'not valid JSON'],
  ['{"model":"gpt-9"}', 'no usage'],
  ['{"model":"gpt-9x","usage":{"prompt_tokens":1}}', 'No source knows'],
  ['{"model":"gpt-9","usage":{"prompt_tokens":-1}}', 'usage.prompt_tokens'],
  ['{"model":"gpt-9","usage":{"prompt_tokens":0,"completion_tokens":0}}', 'no tokens'],
  ['{"model":"gpt-9","usage":{"prompt_tokens":1,"prompt_tokens_details":{"cached_tokens":2}}}', 'smaller than'],
  ['{"model":"gpt-9","usage":{"prompt_tokens":1},"at":"03/04/2026"}', 'ambiguous'],
])('%s is named, and spoils no other line', async (line, reason) => {
  expect(await bill(`${JSON.stringify(PLAIN)}\n${line}\n${JSON.stringify(PLAIN)}`)).toMatchObject({
    total_usd: 0.0022,
    unpriced: [{ index: 1, reason: expect.stringContaining(reason) }],
  });
});

test('whatever a field of a line holds, the line is priced or named, and its neighbour is untouched', async () => {
  const field = fc.constantFrom('model', 'host', 'at', 'usage', 'response', 'output', 'candidates', 'service_tier');
  const inner = fc.constantFrom(
    'prompt_tokens_details',
    'total_tokens',
    'iterations',
    'inputTokens',
    'promptTokenCount',
    'server_tool_use',
  );
  await fc.assert(
    fc.asyncProperty(field, inner, fc.jsonValue(), fc.jsonValue(), async (name, count, value, nested) => {
      const { lines, counts } = await bill([
        PLAIN,
        { model: 'gpt-9', usage: { ...PLAIN.usage, [count]: nested }, [name]: value },
      ]);
      expect([lines[0].cost_usd, counts.lines]).toEqual([0.0011, 2]);
    }),
    { seed: 15, numRuns: 300 },
  );
});
