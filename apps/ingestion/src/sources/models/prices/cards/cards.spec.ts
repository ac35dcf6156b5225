import { rateCards } from '@fairfeed/contracts/models';
import { collectFrom } from '../../../../testing/collect-from';
import { genaiPricesFeed } from '../genai-prices';
import { litellm } from '../litellm';
import { modelsDev } from '../models-dev';

const cardsOf = async (source, body) => (await collectFrom(source, { [source.urls[0]]: body })).records(rateCards);
const CHAT = { litellm_provider: 'openai', mode: 'chat', input_cost_per_token: 2e-6, output_cost_per_token: 8e-6 };

test("LiteLLM's field names become rules, and its embedding models and fine-tunes are kept", async () => {
  const cards = await cardsOf(litellm, {
    'a-1': {
      ...CHAT,
      cache_creation_input_token_cost: 0,
      cache_creation_input_token_cost_above_1hr: 4e-6,
      input_cost_per_token_above_200k_tokens: 4e-6,
      input_cost_per_token_above_200k_tokens_priority: 9e-6,
      output_cost_per_token_batches: 4e-6,
      search_context_cost_per_query: { search_context_size_medium: 0.01 },
      regional_processing_uplift_multiplier_eu: 1.1,
    },
    'b-1': { ...CHAT, off_peak_pricing: { hours_utc: '16:30-00:30', input_cost_per_token: 1e-6 } },
    'c-1': { ...CHAT, input_cost_per_token: 0.135 },
    embedder: { litellm_provider: 'openai', mode: 'embedding', input_cost_per_token: 2e-8 },
    'ft:a-1': CHAT,
  });

  expect(cards.map(({ model, rules }) => [model, rules])).toEqual([
    [
      'a-1',
      [
        { rates: { input: 2, output: 8, cache_write_1h: 4, web_search: 0.01 } },
        { above_tokens: 200_000, rates: { input: 4 } },
        { tier: 'batch', rates: { output: 4 } },
        { tier: 'priority', above_tokens: 200_000, rates: { input: 9 } },
      ],
    ],
    [
      'b-1',
      [{ rates: { input: 2, output: 8 } }, { hours: [{ from: '16:30', to: '00:30' }], rates: { input: 1, output: 8 } }],
    ],
    ['c-1', []],
    ['embedder', [{ rates: { input: 0.02 } }]],
    ['ft:a-1', [{ rates: { input: 2, output: 8 } }]],
  ]);
  expect(cards).toMatchObject([{ uplifts: { eu: 1.1 } }, {}, { implausible: true }, {}, { lineage: cards[0].lineage }]);
});

test("models.dev's tiers outrank its fixed 200,000, and its input limit its context", async () => {
  const dear = { input: 5, output: 20 };
  const cost = { input: 2, output: 8, context_over_200k: dear, tiers: [{ ...dear, tier: { size: 272_000 } }] };
  const [card] = await cardsOf(modelsDev, {
    openai: { models: { 'a-1': { cost, limit: { context: 400_000, input: 300_000 } } } },
  });

  expect(card).toMatchObject({
    context: 300_000,
    rules: [{ rates: { input: 2 } }, { above_tokens: 272_000, rates: dear }],
  });
});

test("genai-prices' hours belong to the dated price before them", async () => {
  const prices = (input_mtok) => ({ input_mtok, output_mtok: 9, web_searches_kcount: 10 });
  const periods = [
    { prices: prices(1) },
    { constraint: { start_date: '2026-08-01' }, prices: prices(2) },
    { constraint: { start_time: '01:00:00Z', end_time: '04:00:00Z' }, prices: prices(3) },
  ];
  const [card] = await cardsOf(genaiPricesFeed, [
    { id: 'deepseek', models: [{ id: 'a-1', match: {}, prices: periods }] },
  ]);

  expect(card.rules).toMatchObject([
    { rates: { input: 1, web_search: 0.01 } },
    { from: '2026-08-01', rates: { input: 2 } },
    { from: '2026-08-01', hours: [{ from: '01:00', to: '04:00' }], rates: { input: 3 } },
  ]);
});

test('a row whose retirement date is damaged is unreadable, and is not stored as having none', async () => {
  const body = { 'a-1': CHAT, 'azure/b-1': { ...CHAT, litellm_provider: 'azure', deprecation_date: 'soon' } };
  const { records, unreadable } = await collectFrom(litellm, { [litellm.urls[0]]: body });

  expect(records(rateCards).map(({ model }) => model)).toEqual(['a-1']);
  expect(unreadable).toMatchObject([{ key: 'azure b-1', subjects: ['azure b-1'] }]);
});
