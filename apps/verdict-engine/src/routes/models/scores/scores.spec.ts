import { benchmark, listing, marketOf, score } from '../../../knowledge/testing/facts';
import { judgeBenchmark } from './benchmark-trust';

const capabilityOf = (scores, more = {}) => marketOf({ listings: [], scores, ...more }).capability;

test('quality falls by a fortieth for each point behind the best, and the index is discounted', () => {
  const registry = [benchmark('eci', { contamination_risk: 'medium' })];

  const { ratings } = capabilityOf([score('eci', 'b-1', 150), score('eci', 'a-1', 160), score('eci', 'c-1', 100)], {
    registry,
  });

  expect(ratings.map(({ quality, index, rank }) => [rank, quality.general, index])).toEqual([
    [1, 1, 92],
    [2, 0.75, 69],
    [3, 0, 0],
  ]);
});

describe('for code', () => {
  // SWE-bench's 60 and 80 become 140 and 150, the ECI's own mean and deviation.
  const both = [
    score('eci', 'a-1', 150),
    score('swe_bench', 'a-1', 80),
    score('eci', 'b-1', 140),
    score('swe_bench', 'b-1', 60),
  ];

  test('SWE-bench counts for half, on the ECI’s scale', () => {
    expect(capabilityOf(both).ratingOf('b-1').quality.code).toBeCloseTo(0.75);
  });

  test('a model with no run is judged by its index alone, where too few runs are known to estimate one', () => {
    const capability = capabilityOf([...both, score('eci', 'c-1', 146)]);

    expect(capability.ratingOf('c-1').quality.code).toBeCloseTo(0.9);
  });
});

test('a model’s variants are ranked once and share their runs, and a rolling name is not ranked', () => {
  const capability = capabilityOf([
    score('eci', 'gemini-3-pro', 150, { name: 'Gemini 3 Pro' }),
    score('eci', 'gemini-3-pro-customtools', 150, { name: 'Gemini 3 Pro' }),
    score('swe_bench', 'gemini-3-pro-customtools', 75),
    score('eci', 'deepseek-chat', 146),
  ]);

  expect(capability.ratings.map(({ variants, swe }) => [variants[0].id, swe])).toEqual([['gemini-3-pro', 75]]);
});

test('an undated name takes its newest scored snapshot’s scores, but a snapshot never takes another’s', () => {
  const listings = ['gpt-4o', 'gpt-4o-2024-05-13', 'gpt-4o-2024-08-06', 'gpt-4o-2024-11-20'].map((id) =>
    listing('openai', id, 1),
  );
  const { scorebook } = capabilityOf([score('eci', 'gpt-4o-2024-05-13', 128), score('eci', 'gpt-4o-2024-08-06', 129)], {
    listings,
  });

  expect([scorebook.find('gpt-4o')?.id, scorebook.find('gpt-4o-2024-11-20')]).toEqual(['gpt-4o-2024-08-06', null]);
});

test('an independent run outranks a higher score that the maker reports', () => {
  const reported = score('human_eval', 'a-1', 95, { source: 'llm-stats', self_reported: true });

  const { scorebook } = capabilityOf([reported, score('human_eval', 'A 1', 88, { source: 'evalplus' })]);

  expect(scorebook.find('a-1').scores.get('human_eval').score).toBe(88);
});

test('models on sale that came out after the newest scored one are named', () => {
  const listings = [
    { ...listing('openai', 'gpt-6', 1), released: '2026-05-01' },
    { ...listing('openai', 'gpt-4', 1), released: '2023-03-14' },
  ];

  expect(marketOf({ listings, scores: [score('eci', 'gpt-5', 150, { released: '2025-08-07' })] }).coverage).toEqual({
    scores_as_of: '2025-08-07',
    unscored_newer: [{ model_id: 'gpt-6', provider: 'openai', released: '2026-05-01' }],
  });
});

test('a model with no release date is named too, unless its version or name shows it to be old', () => {
  const listings = ['gpt-7-nova', 'gpt-4-mega', 'gpt-5-mini-2025-01-01', 'gpt-7-tts'].map((id) =>
    listing('openai', id, 1),
  );

  const { coverage } = marketOf({ listings, scores: [score('eci', 'gpt-5', 150, { released: '2025-08-07' })] });

  expect(coverage.unscored_newer).toEqual([{ model_id: 'gpt-7-nova', provider: 'openai', released: null }]);
});

test.each([
  [{}, [60, 50, 40], 100, 'reliable'],
  [{}, [80, 76, 74, 74, 73, 10], 76.5, 'use_with_caution'],
  [{}, [95, 94, 93], 42, 'saturated'],
  [{ contamination_risk: 'medium' }, [50], 70, 'use_with_caution'],
  [{ contamination_risk: 'high', status: 'saturated' }, [], 20, 'contaminated'],
  [{ contamination_risk: 'high', status: 'deprecated' }, [], 8, 'deprecated'],
])('a benchmark that is %j with scores %j is trusted %d: %s', (entry, scores, trust_score, trust_band) => {
  expect(judgeBenchmark(benchmark('b', entry as any), scores)).toMatchObject({ trust_score, trust_band });
});
