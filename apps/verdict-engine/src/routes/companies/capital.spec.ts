import { rankCycles } from './capex-cycle';
import { measureExposure } from './funding-exposure';

const cycle = (id, peak_capex_pct_gdp, in_progress = false) => ({ id, name: id, peak_capex_pct_gdp, in_progress });
const PRIORS = [cycle('a', 6), cycle('b', 4), cycle('c', 3), cycle('d', 2), cycle('e', 1), cycle('shares', null)];

test.each([
  [7, 'UNPRECEDENTED', 1, 'a'],
  [6, 'EXTREME', 2, 'a'],
  [2.4, 'ELEVATED', 4, 'd'],
  [1.2, 'MODERATE', 5, 'e'],
])('at %d percent of GDP the buildout is %s', (share, verdict, current_rank, cycle_id) => {
  expect(rankCycles([cycle('ai', share, true), ...PRIORS])).toMatchObject({
    verdict,
    current_rank,
    total_ranked: 6,
    closest_analog: { cycle_id },
    sentiment_outliers: [{ id: 'shares' }],
  });
});

const deal = (investor, recipient, amount_usd_max, silicon_dependency, investor_silicon_brand = null) => ({
  investor,
  recipient,
  amount_usd_max,
  silicon_dependency,
  investor_silicon_brand,
});

test('loops are classed by count, and an unknown chip is never an own chip', () => {
  const exposure = measureExposure([
    deal('Chips', 'X', 30, 'chips', 'chips'),
    deal('CHIPS', 'Y', 20, 'chips'),
    deal('Cloud', 'X', 1, 'own', 'own'),
    deal('Cloud', 'y', 39, 'chips'),
    deal('Fund', 'X', 4, null),
    deal('Fund', 'Z', 4, null),
    deal('Angel', 'Z', 2, 'chips'),
  ]);

  expect(
    exposure.circular_exposure.map((each) => [each.investor, each.loop_classification, each.circular_ratio_by_amount]),
  ).toEqual([
    ['Chips', 'fully-circular', 1],
    ['Cloud', 'partial-loop', 0.025],
    ['Fund', 'agnostic', 0],
    ['Angel', 'insufficient-data', 0],
  ]);
  expect(exposure.silicon_concentration[0]).toMatchObject({ silicon_dependency: 'chips', share_of_total_pct: 91 });
  expect(exposure.co_investor_pairs[0]).toEqual({
    investor_a: 'Chips',
    investor_b: 'Cloud',
    shared_recipients: ['Y', 'X'],
  });
});

test.each([
  () => rankCycles(PRIORS),
  () => rankCycles([cycle('ai', 1, true), ...PRIORS.slice(0, 2)]),
  () => measureExposure([deal('A', 'B', 1, null)]),
])('too few curated rows give no verdict, for free', (judge) => {
  expect(judge).toThrow(expect.objectContaining({ code: 'insufficient_data', noCharge: 'empty_result' }));
});
