import type { RateRule } from '@fairfeed/contracts/models';
import fc from 'fast-check';
import { priceUsage, toUsd } from './price-usage';
import { RateCard } from './rate-card';

const row = (source, ...rules: RateRule[]) => ({ source, rules });
const DAY = { day: '2026-06-15', time: null };
const PLAIN = { rates: { input: 2, output: 10 } };
const M = 1_000_000;

function price(card: RateCard, counts, { tier = 'standard', promptTokens = 0, when = DAY }: any = {}) {
  const { total, gaps } = priceUsage(card.at(when), { counts, tier, promptTokens });
  return { usd: toUsd(total), gaps };
}

describe('one source', () => {
  const card = new RateCard([
    row(
      'litellm',
      { rates: { input: 2, cache_read: 0.2, cache_write: 2.5, output: 10, reasoning: 10, web_search: 0.01 } },
      { above_tokens: 200_000, rates: { input: 4, output: 15 } },
      { tier: 'batch', rates: { input: 1, output: 5 } },
    ),
  ]);

  test('each kind is billed at its own rate', () => {
    expect(price(card, { input: M, cache_read: M, cache_write: M, output: M, web_search: 3 })).toEqual({
      usd: 14.73,
      gaps: [],
    });
  });

  test('a prompt over the threshold reprices the whole request, and one at it does not', () => {
    expect(price(card, { input: M, output: M }, { promptTokens: 200_000 }).usd).toBe(12);
    expect(price(card, { input: M, output: M }, { promptTokens: 200_001 }).usd).toBe(19);
  });

  test('reasoning at the output rate takes the batch discount too', () => {
    expect(price(card, { reasoning: M }, { tier: 'batch' })).toEqual({ usd: 5, gaps: [] });
  });

  test.each([
    ['an hour-long cache write', { cache_write_1h: M }, {}, 2.5, 'cache_write_1h'],
    ['a cache read in a batch', { cache_read: M }, { tier: 'batch' }, 0.2, 'batch cache_read'],
    ['a long prompt in a batch', { input: M }, { tier: 'batch', promptTokens: 300_000 }, 4, 'over 200000'],
    ['flex', { input: M }, { tier: 'flex' }, 2, 'flex input'],
    ['a file search', { file_search: 1 }, {}, 0, 'file_search'],
  ])('the missing rate of %s is named', (_, counts, options, usd, named) => {
    expect(price(card, counts, options)).toEqual({ usd, gaps: [expect.stringContaining(named)] });
  });

  test('calls priced one by one add up to exactly their sum priced at once', () => {
    const sheet = card.at(DAY);
    const totalOf = (input: number) =>
      priceUsage(sheet, { counts: { cache_read: input }, tier: 'standard', promptTokens: 0 }).total;
    fc.assert(
      fc.property(fc.array(fc.nat(1e9)), (counts) => {
        expect(counts.reduce((sum, count) => sum + totalOf(count), 0n)).toBe(
          counts.reduce((sum, count) => sum + BigInt(count), 0n) * 200_000_000n,
        );
      }),
      { seed: 15 },
    );
  });
});

describe('several sources', () => {
  const cached = (input: number) => ({ rates: { input, output: 10, cache_read: 0.5 } });

  test('one that agrees on the price adds its rates, and one that does not adds nothing', () => {
    expect(price(new RateCard([row('litellm', PLAIN), row('models-dev', cached(2))]), { cache_read: M }).usd).toBe(0.5);
    expect(price(new RateCard([row('litellm', PLAIN), row('models-dev', cached(3))]), { cache_read: M }).usd).toBe(2);
  });

  test('a long-context surcharge that the speaker does not list is not added', () => {
    const card = new RateCard([
      row('litellm', PLAIN),
      row('models-dev', PLAIN, { above_tokens: 1000, rates: { input: 9 } }),
    ]);

    expect(price(card, { input: M }, { promptTokens: 5000 }).usd).toBe(2);
  });

  test('dated rules count from their day, unless the speaker has since been seen to disagree', () => {
    const rows = [
      row('litellm', PLAIN),
      row('genai-prices-feed', PLAIN, { from: '2026-06-10', rates: { input: 1, output: 5 } }),
    ] as const;
    const on = (day: string, knownOn: string) =>
      price(new RateCard(rows, knownOn), { input: M }, { when: { day, time: null } }).usd;

    expect([on('2026-06-09', '2026-06-01'), on('2026-06-10', '2026-06-01'), on('2026-06-15', '2026-06-15')]).toEqual([
      2, 1, 2,
    ]);
  });
});

test('hours run past midnight and keep to their weekdays, and a call with no time is priced at the dearest', () => {
  const hours = [{ from: '22:00', to: '06:00', weekdays: [1] }];
  const card = new RateCard([row('litellm', PLAIN, { hours, rates: { input: 1, output: 5 } })]);
  const at = (day: string, time: string | null) => price(card, { input: M }, { when: { day, time } });

  expect(
    [at('2026-06-15', '05:59'), at('2026-06-15', '06:00'), at('2026-06-15', '22:00'), at('2026-06-16', '22:00')].map(
      ({ usd }) => usd,
    ),
  ).toEqual([1, 2, 1, 2]);
  expect(at('2026-06-15', null)).toEqual({ usd: 2, gaps: [expect.stringContaining('time of day')] });
});

test("a region's uplift raises the token rates and not a search", () => {
  const card = new RateCard([row('litellm', { rates: { input: 2, output: 10, web_search: 0.01 } })], undefined, 1.1);

  expect(price(card, { input: M, web_search: 1 }).usd).toBe(2.21);
});
