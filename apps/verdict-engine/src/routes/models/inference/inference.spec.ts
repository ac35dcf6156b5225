import { costProjection } from '@fairfeed/contracts/models';
import { projectCosts } from '../prices/cost-projection';
import { catalogOf, listing, notice, TODAY } from '../../../knowledge/testing/facts';
import { findArbitrage } from './arbitrage';
import { decideInferenceCost } from './cost-verdict';
import { Matrix, sortOffers } from './matrix';

const MODEL = 'llama-4-scout';
const catalog = catalogOf(
  [
    listing('deepinfra', 'deepinfra/meta-llama/Llama-4-Scout', 0.1, 0.9),
    listing('together', MODEL, 0.6, 0.6),
    listing('fireworks', MODEL, 1, 3),
    listing('openrouter', MODEL, 0.2, 0.2),
    listing('nvidia', MODEL, 0, 0),
    listing('wandb', MODEL, null),
    listing('groq', MODEL, 0.05, 0.05),
    listing('nebius', MODEL, 0.3, 0.3),
    listing('openai', 'gpt-4o', 2.5, 10),
    listing('morph', 'auto', 1),
  ],
  [notice('groq', MODEL, '2026-01-01'), notice('nebius', MODEL, null, { source: 'models-dev' })],
);
const speeds = [{ host: 'fireworks', model: 'meta-llama/Llama-4-Scout-17B-16E-Instruct', output_tps: 120 }];
const matrix = new Matrix({ catalog, hosts: new Map(), speeds }, TODAY);
const offers = (resellers) => matrix.require(MODEL, { resellers }, 'model_not_found').offers;
const hosts = (list) => list.map(({ provider }) => provider);

test('a free, unknown, retired, withdrawn or resold offer is never the cheapest, though resellers can be asked for', () => {
  expect(hosts(offers(false))).toEqual(['deepinfra', 'together', 'fireworks']);
  expect(offers(false)[0].providerModelId).toBe('meta-llama/Llama-4-Scout');
  expect(hosts(offers(true))[0]).toBe('openrouter');
});

test('offers sort by output price, or by speed with the untimed last', () => {
  expect(hosts(sortOffers(offers(false), 'output'))).toEqual(['together', 'deepinfra', 'fireworks']);
  expect(hosts(sortOffers(offers(false), 'tps_desc'))).toEqual(['fireworks', 'deepinfra', 'together']);
});

describe('a price far below the other hosts’', () => {
  const usual = [listing('together', MODEL, 0.6), listing('novita', MODEL, 0.6), listing('fireworks', MODEL, 0.9)];
  const decide = (more, input = {}) =>
    decideInferenceCost(
      { model: MODEL, resellers: false, monthly_tokens: 1e6, ...input },
      new Matrix({ catalog: catalogOf([...usual, ...more]), hosts: new Map(), speeds: [] }, TODAY),
    );
  const bargain = listing('lambda', MODEL, 0.1);
  const second = (source, price) => ({ ...listing('openrouter', MODEL, price), source });

  test.each([
    ['loses on one source’s word', [bargain], 'novita', ['lambda']],
    ['wins once another source lists a price near it', [bargain, second('models-dev', 0.14)], 'lambda', []],
    ['loses where that price is not near', [bargain, second('models-dev', 0.16)], 'novita', ['lambda']],
    ['loses where that source is the undated table', [bargain, second('genai-prices', 0.1)], 'novita', ['lambda']],
    ['wins if it is the maker’s', [listing('meta', MODEL, 0.1)], 'meta', []],
    ['gives way to the maker at the same price', [listing('gmi', MODEL, 0.3), listing('meta', MODEL, 0.3)], 'meta', []],
    ['wins at over a third of the median', [listing('lambda', MODEL, 0.21)], 'lambda', []],
  ])('%s', (_, more, cheapest, unconfirmed) => {
    const verdict = decide(more);

    expect([verdict.cheapest.provider, hosts(verdict.unconfirmed)]).toEqual([cheapest, unconfirmed]);
  });

  test('loses to a lone rival at over ten times its price', () => {
    expect(decide([listing('oci', 'other-1', 0.09), listing('gmi', 'other-1', 6)], { model: 'other-1' })).toMatchObject(
      {
        ranked: [{ provider: 'gmi' }],
        unconfirmed: [{ provider: 'oci' }],
      },
    );
  });

  test('is believed of the buyer who pays it', () => {
    expect(decide([bargain], { current_provider: 'lambda' }).recommendation).toMatch(/^Stay with lambda/);
  });
});

describe('the cost verdict', () => {
  const decide = (input) => decideInferenceCost({ model: MODEL, resellers: false, ...input }, matrix);

  test('splits a monthly total evenly, and states the saving', () => {
    expect(decide({ monthly_tokens: 100e6, current_provider: 'Fireworks AI' })).toMatchObject({
      cheapest: { provider: 'deepinfra', monthly_cost_usd: 50 },
      current: { provider: 'fireworks', monthly_cost_usd: 200 },
      savings: { vs_current_usd: 150, vs_current_pct: 75 },
      fastest: { provider: 'fireworks', output_tps: 120 },
    });
  });

  test('an exact split can change the winner', () => {
    expect(decide({ input_tokens: 10e6, output_tokens: 90e6 }).cheapest).toMatchObject({
      provider: 'together',
      monthly_cost_usd: 60,
    });
  });

  test('a buyer at a cheaper reseller is told to stay, and one at an unpriced host is told so', () => {
    expect(decide({ monthly_tokens: 1e6, current_provider: 'openrouter' }).recommendation).toMatch(/^Stay/);
    expect(decide({ monthly_tokens: 1e6, current_provider: 'wandb' })).toMatchObject({
      current: null,
      savings: { vs_current_usd: null },
    });
  });

  test.each([[{}], [{ monthly_tokens: 1, input_tokens: 1 }]])('a workload of %j is refused', (input) => {
    expect(() => decide(input)).toThrow(expect.objectContaining({ code: 'invalid_request' }));
  });
});

test('arbitrage measures the spread against the dearest paid offer', () => {
  const find = (min_savings_pct) =>
    findArbitrage({ min_savings_pct }, matrix.openRows({ all: true, resellers: false }));

  expect(find(75).models).toMatchObject([
    { spread_usd: 1.5, savings_pct: 75, median_paid_blended: 0.6, free_tier_offers: ['nvidia'] },
  ]);
  expect(find(76).models).toEqual([]);
  expect(find(0).provider_rollup.map(({ provider, value_score }) => [provider, value_score])).toEqual([
    ['deepinfra', 100],
    ['fireworks', 50],
    ['together', 0],
  ]);
});

describe('a projection', () => {
  const project = (...model) =>
    projectCosts(
      costProjection.query.parse({
        model,
        input_tokens_per_day: 1_000_000,
        output_tokens_per_day: 33,
        horizon: 'weekly',
      }),
      catalog,
      TODAY,
    );

  test('rounds once, at the end, and says which model each spelling is', () => {
    const { projections, ranked_cheapest_monthly } = project('gpt-4o', 'openai/GPT-4o', 'auto-review');

    expect(projections).toMatchObject([
      { daily: { total: 2.5003 }, horizon_total: 17.5023, monthly_total: 75.0099, yearly_total: 912.6205 },
      { model: 'gpt-4o', requested: 'openai/GPT-4o' },
      { model: 'auto-review', matched: false, reason: 'model_not_found', suggestions: ['auto'] },
    ]);
    expect(ranked_cheapest_monthly).toHaveLength(1);
  });

  test('of nothing known is a refusal that suggests near names', () => {
    expect(() => project('gpt-4p')).toThrow('Did you mean gpt-4o?');
  });
});
