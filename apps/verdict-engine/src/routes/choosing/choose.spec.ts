import { chooseModel } from '@fairfeed/contracts/choosing';
import { parse } from 'yaml';
import { verbosityOf } from '../../knowledge/choosing/verbosity';
import { card, listingsOf, marketOf, notice, score, TODAY } from '../../knowledge/testing/facts';
import { decideChoice } from './choose';

const CLAUDE_RULES = [
  { rates: { input: 4, output: 20, cache_read: 0.4 } },
  { above_tokens: 200_000, rates: { input: 8, output: 30, cache_read: 0.8 } },
  { tier: 'batch' as const, rates: { input: 2, output: 10 } },
];
const CARDS = [
  card('anthropic', 'claude-9', 0, 0, { rules: CLAUDE_RULES, context: 1_000_000, features: ['tools', 'vision'] }),
  card('bedrock', 'anthropic.claude-9', 4, 20),
  card('bedrock', 'eu.anthropic.claude-9', 4.4, 22),
  card('bedrock', 'global.anthropic.claude-9', 4, 20),
  card('openai', 'gpt-9', 2, 10),
  card('azure', 'azure/eu/gpt-9', 2.2, 11),
  card('openrouter', 'openrouter/openai/gpt-9', 2, 10),
  card('openrouter', 'openrouter/anthropic/claude-9', 4, 20),
  card('google', 'gemini/gemini-9-preview', 1, 5),
  card('deepseek', 'deepseek-v9', 0.2, 1, { open_weights: true }),
  card('openai', 'gpt-10', 2, 10),
];
// Quality 1, 0.95, 1 and 0.6.
const SCORES = Object.entries({ 'claude-9': 160, 'gpt-9': 158, 'gemini-9-preview': 160, 'deepseek-v9': 144 }).map(
  ([model, eci]) => score('eci', model, eci),
);

function market({ cards = [], ...more }: any = {}) {
  const all = [...CARDS, ...cards];
  return marketOf({ listings: listingsOf(all), cards: all, scores: SCORES, ...more });
}
const choose = (query = '', facts = market()) =>
  decideChoice(chooseModel.query.parse(Object.fromEntries(new URLSearchParams(query))), facts, TODAY).body;
const picks = (query?, facts?) => {
  const { choice, fallbacks } = choose(query, facts);
  return (choice ? [choice, ...fallbacks] : []).map(({ deployment }) => deployment.id);
};

describe('the bill', () => {
  test.each([
    // 3,000 requests a month.
    ['input_tokens=10000&output_tokens=1000', 30 * 4 + 3 * 20],
    ['input_tokens=10000&output_tokens=1000&cached_share=0.9', 3 * 4 + 27 * 0.4 + 3 * 20],
    ['input_tokens=10000&output_tokens=1000&batch=true', 30 * 2 + 3 * 10],
    ['input_tokens=300,000&output_tokens=1000', 900 * 8 + 3 * 30],
  ])('for %s is %d USD', (query, usd) => {
    expect(choose(`${query}&requests_per_day=100&hosts=anthropic`).choice.monthly_usd).toBeCloseTo(usd);
  });

  test('a cheap model that writes at length is billed for it, where that is measured', () => {
    const facts = market();
    const runs = Object.entries({ 'claude-9': 500, 'gpt-9 (high)': 1000, 'deepseek-v9': 30_000 }).map(
      ([model, output_tokens]) => ({ model, output_tokens, score: 50 }),
    );
    const measured = { ...facts, verbosity: verbosityOf(runs as any, facts.capability) };

    expect(picks('task=code&prefer=cost', facts)[0]).toBe('deepseek/deepseek-v9');
    expect(picks('task=code&prefer=cost', measured)[0]).toBe('openai/gpt-9');
    expect(choose('task=code&open_weights=1', measured).choice).toMatchObject({
      output_factor: 30,
      monthly_usd: 12 + 450,
    });
    expect(choose('open_weights=1', measured).not_measured).toContainEqual(
      expect.stringMatching(/^No source gives how many tokens deepseek/),
    );
  });
});

test.each([
  ['', 'openai/gpt-9'],
  ['prefer=quality', 'anthropic/claude-9'],
  ['prefer=cost', 'deepseek/deepseek-v9'],
  ['allow_preview=true', 'gemini/gemini-9-preview'],
  ['needs=Vision', 'anthropic/claude-9'],
  ['input_tokens=199900', 'anthropic/claude-9'],
  ['hosts=AWS', 'bedrock/global.anthropic.claude-9'],
  ['hosts=bedrock,azure&region=Europe', 'azure/eu/gpt-9'],
  ['region=eu-west-1&exclude_hosts=azure', 'bedrock/eu.anthropic.claude-9'],
  ['hosts=openrouter', 'openrouter/openai/gpt-9'],
])('with "%s" the choice is %s', (query, id) => {
  expect(picks(query)[0]).toBe(id);
});

test('fallbacks are at other hosts, with another maker among them, and `why` has the numbers', () => {
  expect(picks()).toEqual([
    'openai/gpt-9',
    'azure/eu/gpt-9',
    'anthropic/claude-9',
    'bedrock/global.anthropic.claude-9',
  ]);
  expect(choose().why).toBe(
    'openai/gpt-9 gives quality 0.95 at 270 USD a month, the best value within 90% of the top quality of the 6 that qualify; ' +
      'the better claude-9 gives quality 1 at 540 USD a month, and the cheaper deepseek-v9 gives quality 0.6 at 27 USD a month.',
  );
});

test('an answer does not depend on what was asked before it', () => {
  const queries = ['', 'input_tokens=300000', 'input_tokens=199900', 'batch=true', 'min_quality=0.97', 'region=eu', ''];
  const asked = market();

  expect(queries.map((query) => choose(query, asked))).toEqual(queries.map((query) => choose(query)));
});

test('a fallback that would more than treble the bill comes last', () => {
  const facts = (input) =>
    market({ cards: [card('xai', 'grok-9', input, 5 * input)], scores: [...SCORES, score('eci', 'grok-9', 160)] });

  expect(picks('hosts=openai,xai,deepseek', facts(5))).toEqual(['openai/gpt-9', 'xai/grok-9', 'deepseek/deepseek-v9']);
  expect(picks('hosts=openai,xai,deepseek', facts(7))).toEqual(['openai/gpt-9', 'deepseek/deepseek-v9', 'xai/grok-9']);
});

test.each([
  ['is retiring', { notices: [notice('openai', 'gpt-9', '2027-01-01')] }],
  ['is shut down', { notices: [notice('openai', 'gpt-9', '2026-01-01')] }],
])('a closed model that %s at its maker is chosen at no host', (_, facts) => {
  expect(picks('', market(facts)).filter((id) => id.includes('gpt-9'))).toEqual([]);
});

test('a deployment with a notice that could not be read is not chosen', () => {
  expect(picks('', { ...market(), doubts: new Set(['openai gpt-9']) })).not.toContain('openai/gpt-9');
});

test('one host’s claim that a blind model sees is not believed', () => {
  const hosted = (host, features) => card(host, `${host}/deepseek-v9`, 0.2, 1, { open_weights: true, features });
  const cards = [hosted('novita', ['vision']), hosted('groq', ['tools']), hosted('nebius', ['tools'])];

  expect(picks('needs=vision&prefer=cost', market({ cards }))).toEqual(['anthropic/claude-9']);
});

test('an empty result names the limit that excluded the most, and the nearest miss', () => {
  expect(choose('min_quality=0.9&max_monthly_usd=100&format=litellm')).toMatchObject({
    choice: null,
    config: null,
    excluded: { max_monthly_usd: 6, min_quality: 1, preview: 1, other_host: 2 },
    nearest_miss: { unmet: ['min_quality'] },
    why: 'Nothing qualifies: max_monthly_usd=100 excluded the most, 6 of 7, and the nearest miss is deepseek/deepseek-v9, which has quality 0.6.',
  });
});

test.each([
  ['exclude_hosts=deepsek', '"deepsek" is not a known host'],
  ['hosts=azure&format=openrouter', 'Use format=litellm'],
  ['batch=true&service_tier=priority', 'contradicts'],
  ['current=groq/gpt-9', 'groq'],
])('%s is refused', (query, message) => {
  expect(() => choose(query)).toThrow(message);
});

describe('against the current deployment', () => {
  test.each([
    ['current=gpt-9', 'stay', 'openai/gpt-9'],
    ['current=azure/eu/gpt-9', 'stay', 'azure/eu/gpt-9'],
    ['current=claude-9', 'switch', 'openai/gpt-9'],
    ['current=claude-9&prefer=quality', 'stay', 'anthropic/claude-9'],
    ['current=gpt-9&needs=vision', 'switch', 'anthropic/claude-9'],
    ['current=deepseek-v9', 'switch', 'openai/gpt-9'],
    ['current=gpt-10', 'unknown', 'openai/gpt-9'],
  ])('%s is told %s, and the choice is %s', (query, verdict, id) => {
    expect(choose(query)).toMatchObject({ versus_current: { verdict }, choice: { deployment: { id } } });
  });

  test('the changes are the choice’s less its own', () => {
    expect(choose('current=claude-9').versus_current).toMatchObject({
      monthly_usd: 540,
      monthly_usd_change: -270,
      quality_change: -0.05,
    });
  });
});

describe('the config', () => {
  test('for LiteLLM pins the region, and holds keys only as references', () => {
    expect(parse(choose('region=eu-west-1&format=litellm').config)).toEqual({
      model_list: [
        {
          model_name: 'primary',
          litellm_params: {
            model: 'azure/gpt-9',
            api_key: 'os.environ/AZURE_API_KEY_EU',
            api_base: 'os.environ/AZURE_API_BASE_EU',
          },
        },
        {
          model_name: 'fallback-1',
          litellm_params: {
            model: 'bedrock/eu.anthropic.claude-9',
            aws_access_key_id: 'os.environ/AWS_ACCESS_KEY_ID',
            aws_secret_access_key: 'os.environ/AWS_SECRET_ACCESS_KEY',
            aws_region_name: 'eu-west-1',
          },
        },
      ],
      router_settings: { num_retries: 1, fallbacks: [{ primary: ['fallback-1'] }] },
    });
  });

  test('for OpenRouter names its own ids, and keeps the needs and exclusions', () => {
    expect(JSON.parse(choose('format=openrouter&needs=tools&exclude_hosts=aws').config)).toEqual({
      model: 'openai/gpt-9',
      models: ['anthropic/claude-9'],
      provider: { allow_fallbacks: true, require_parameters: true, ignore: ['amazon-bedrock'] },
    });
  });
});
