import { modelDeprecations, modelPrices } from '@fairfeed/contracts/models';
import { PriceBook } from '@fairfeed/model-identity';
import { collectFrom } from '../../../testing/collect-from';
import { genaiPrices } from './genai-prices';
import { litellm } from './litellm';
import { modelsDev } from './models-dev';

const chat = (input, output, more = {}) => ({
  litellm_provider: 'together_ai',
  mode: 'chat',
  input_cost_per_token: input,
  output_cost_per_token: output,
  ...more,
});
const fromLitellm = (body) => collectFrom(litellm, { [litellm.urls[0]]: body });

describe('LiteLLM', () => {
  test('prices are scaled to a million without floating-point noise, under the row’s own key', async () => {
    const { rows } = await fromLitellm({ 'together_ai/a-1': chat(4e-7, 1.1e-6, { max_input_tokens: 128000.0 }) });

    expect(rows(modelPrices)).toMatchObject([
      { key: 'together together_ai/a-1', body: { host: 'together', input: 0.4, output: 1.1, context_window: 128000 } },
    ]);
  });

  test.each([
    ['-1', chat(-1, -1)],
    ['absent', chat(undefined, undefined)],
    ['0.135 per token', chat(0.135, 0.54)],
    ['text', chat('free', 1e-6)],
    ['in the wrong unit on one side', chat(5e-4, 2e-3)],
  ])('a price that is %s is unknown, and the model stays listed', async (_, row) => {
    const { records } = await fromLitellm({ 'a-1': row });

    expect(records(modelPrices)).toMatchObject([{ model: 'a-1', input: null, output: null }]);
  });

  test('only stock text models are kept, and a tiered one at its first tier', async () => {
    const tiered_pricing = [chat(1e-6, 2e-6), chat(5e-6, 9e-6)];
    const { records } = await fromLitellm({
      sample_spec: chat(0, 0, { mode: 'one of: chat, embedding' }),
      last_updated: '2026-01-01',
      embedder: chat(1e-7, 0, { mode: 'embedding' }),
      'ft:a-1': chat(1e-6, 1e-6),
      'together-ai-up-to-4b': chat(1e-7, 1e-7),
      tiered: chat(undefined, undefined, { tiered_pricing, deprecation_date: '2027-02-01' }),
    });

    expect(records(modelPrices)).toMatchObject([{ model: 'tiered', input: 1, output: 2 }]);
    expect(records(modelDeprecations)).toMatchObject([{ host: 'together', model: 'tiered', sunset_on: '2027-02-01' }]);
  });

  test.each([[{}], ['<html></html>']])('an answer of %j fails the capture', async (body) => {
    await expect(fromLitellm(body)).rejects.toMatchObject({ kind: 'malformed' });
  });
});

test('models.dev gives names and dates, and a model with no cost has no price', async () => {
  const models = {
    'a-1': {
      name: 'A 1',
      release_date: '2026-03',
      open_weights: true,
      cost: { input: 1, output: 2 },
      limit: { context: 0 },
    },
    'a-2': { name: 'A 2' },
    painter: { cost: { input: 1, output: 2 }, modalities: { input: ['text'], output: ['image'] } },
  };

  const { records } = await collectFrom(modelsDev, {
    [modelsDev.urls[0]]: { togetherai: { name: 'Together', models } },
  });

  expect(records(modelPrices)).toMatchObject([
    { host: 'together', name: 'A 1', released: '2026-03', open_weights: true, input: 1, context_window: null },
    { model: 'a-2', input: null },
  ]);
});

test('a model is withdrawn from a host once models.dev marks all its rows there as deprecated', async () => {
  const gone = { status: 'deprecated' };

  const { records } = await collectFrom(modelsDev, {
    [modelsDev.urls[0]]: {
      togetherai: { models: { 'Acme/A-1': gone, 'a-2-free': gone, 'a-2': {}, 'a-3': { status: 'beta' } } },
      openrouter: { models: { 'a-4': gone } },
    },
  });

  expect(records(modelDeprecations)).toMatchObject([{ host: 'together', model: 'a-1', sunset_on: null }]);
});

describe('the bundled table', () => {
  const priceAt = async (now, name) => {
    const book = new PriceBook((await collectFrom(genaiPrices, {}, { now: new Date(now) })).records(modelPrices));
    return book.priceOf(book.resolve(name));
  };

  test('prices gpt-4o at its maker’s rate, apart from its dearer first snapshot', async () => {
    expect(await priceAt('2026-12-01', 'gpt-4o')).toMatchObject({ input: 2.5, output: 10, basis: 'maker' });
    expect(await priceAt('2026-12-01', 'gpt-4o-2024-05-13')).toMatchObject({ input: 5, output: 15 });
  });

  test('applies a dated price only from its date', async () => {
    expect([(await priceAt('2025-06-09', 'o3')).input, (await priceAt('2025-06-10', 'o3')).input]).toEqual([10, 2]);
  });

  test('is current only in a sandbox on a recording', async () => {
    const now = new Date();
    const asOf = async (options) => (await collectFrom(genaiPrices, {}, { now, ...options })).asOf;

    expect([await asOf({}), await asOf({ live: true }), await asOf({ sandbox: false })]).toEqual([now, null, null]);
  });
});
