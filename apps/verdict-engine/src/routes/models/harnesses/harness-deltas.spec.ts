import { compareHarnesses } from './harness-deltas';

const result = (model, score, benchmark = 'terminal_bench') => ({
  benchmark,
  harness: 'Droid',
  model,
  score,
  reported_at: null,
  source_url: null,
});
const then = [result('a-1_high', 70), result('b-1', 60), result('c-1', 50), result('d-1', 40)];
const now = [
  result('a-1_high', 69.5),
  result('b-1', 75),
  result('c-1', 50),
  result('e-1', 45),
  result('a-1', 80, 'aider_polyglot'),
];
const compare = (filter = {}) =>
  compareHarnesses({ days_back: 7, min_abs_delta: 0, ...filter }, now as any, then as any);

test('each row is classed by its change, and a benchmark that was not followed then is left out', () => {
  const { rows, leader_cards } = compare();

  expect(rows.map((row) => [row.model, row.change_kind, row.delta, row.rank_delta])).toEqual([
    ['b-1', 'gained', 15, 1],
    ['a-1_high', 'regressed', -0.5, -1],
    ['c-1', 'unchanged', 0, 0],
    ['e-1', 'entered', null, null],
    ['d-1', 'exited', null, null],
  ]);
  expect(leader_cards).toMatchObject([{ current_leader: { model: 'b-1' }, leader_changed: true }]);
});

test.each([
  [{ min_abs_delta: 1 }, ['b-1', 'e-1', 'd-1']],
  [{ model: 'A 1', harness: 'droid' }, ['a-1_high']],
  [{ harness: 'dro' }, []],
  [{ benchmark: 'aider_polyglot' }, []],
])('the filter %j keeps %j', (filter, models) => {
  expect(compare(filter).rows.map(({ model }) => model)).toEqual(models);
});
