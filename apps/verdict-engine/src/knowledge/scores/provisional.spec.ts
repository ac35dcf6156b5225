import { listing, marketOf, score } from '../testing/facts';
import { rankCorrelation } from './accuracy';
import { Capability } from './capability';
import { Estimator } from './estimator';
import { otherScoresOf } from './other-scores';

const anchor = (value, signals) => ({ value, signals: new Map<string, number>(Object.entries(signals)) });

describe('the estimator', () => {
  // On the line 100 + 10x, with two models at each x, one a point above and one a point below.
  const anchors = [1, 2, 3, 4].flatMap((x) =>
    [1, -1].map((error) => anchor(100 + 10 * x + error, { a: x, twin: x, noise: error * (x % 2 ? 1 : -1) })),
  );
  const estimate = (signals, known = anchors) => new Estimator(known).estimate(anchor(0, signals).signals);

  test('follows the line, and is less sure far from the models that it knows', () => {
    // The variance is 8 / (8 - 4), times 1 + 1/8 at the centre, and 1 + 1/8 + 25/10 at five from it.
    expect(estimate({ a: 2.5 })).toEqual({
      value: expect.closeTo(125),
      margin: expect.closeTo(1.645 * 1.5),
      from: ['a'],
    });
    expect(estimate({ a: 7.5 })).toMatchObject({
      value: expect.closeTo(175),
      margin: expect.closeTo(1.645 * Math.sqrt(7.25)),
    });
  });

  test('a second benchmark that errs like the first adds little', () => {
    expect(estimate({ a: 2.5, twin: 2.5 }).margin / estimate({ a: 2.5 }).margin).toBeCloseTo(
      Math.sqrt((1 + 13 / 18) / 2),
    );
  });

  test('gives nothing from a benchmark that does not predict, or that too few models share', () => {
    expect([estimate({ noise: 1 }), estimate({}), estimate({ a: 2 }, anchors.slice(1))]).toEqual([null, null, null]);
  });
});

test('rank correlation is 1 - 6 x the squared differences in rank / (n x (n x n - 1))', () => {
  expect(rankCorrelation([1, 2, 3, 4, 50], [20, 10, 30, 50, 40])).toBeCloseTo(1 - (6 * 4) / (5 * 24));
});

describe('provisional quality', () => {
  const known = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((step) => ({
    id: `known-${step + 1}`,
    eci: 140 + 2 * step + (step % 2),
    step,
  }));
  const scores = known.flatMap(({ id, eci, step }) => [score('eci', id, eci), score('swe_bench', id, 50 + 3 * step)]);
  const ids = [...known.map(({ id }) => id), 'fresh-1', 'blank-1', 'coder-1'];
  const market = (more = []) =>
    marketOf({ listings: ids.map((id) => listing('openai', id, 1)), scores: [...scores, ...more] });

  test('a model with a score but no index gets one, with a range, and one with no score gets none', () => {
    const { capability } = market([score('swe_bench', 'fresh-1', 62)]);

    // The middle run goes with the middle index, 148.4, which is 7.6 behind the best.
    const { quality, interval } = capability.anyRatingOf('fresh-1').grades.general;
    expect(quality).toBeCloseTo(0.81, 1);
    expect([interval[0] < quality, quality < interval[1]]).toEqual([true, true]);
    expect([capability.ratingOf('fresh-1'), capability.anyRatingOf('blank-1')]).toEqual([null, null]);
  });

  test('an estimate above the best indexed model moves no other model', () => {
    const { capability } = market([score('swe_bench', 'fresh-1', 95)]);

    expect([capability.anyRatingOf('fresh-1').quality.general, capability.ratingOf('known-9').quality.general]).toEqual(
      [1, 1],
    );
  });

  test('LMArena counts, under a name with its effort', () => {
    const { catalog, capability } = market();
    const rated = (model_id, overall) => ({ model_id, average: overall, license: null, scores: { overall } });
    const arena = [...known.map(({ id, step }) => rated(id, 1300 + 20 * step)), rated('fresh-1-high', 1380)];

    const rating = new Capability(capability.scorebook, [], otherScoresOf(catalog, [], arena)).anyRatingOf('fresh-1');

    expect(rating).toMatchObject({ eci: expect.closeTo(148.44), estimate: { from: ['lmarena'] } });
  });

  test('a coder with no SWE-bench run stands beside those of its index, and is marked', () => {
    const { capability } = market([score('eci', 'coder-1', 152)]);
    const [coder, peer] = ['coder-1', 'known-7'].map((id) => capability.ratingOf(id).grades);

    expect(coder.code.quality).toBeCloseTo(peer.code.quality, 1);
    expect([coder.code.interval?.length, coder.general.interval, peer.code.interval]).toEqual([2, null, null]);
  });
});
