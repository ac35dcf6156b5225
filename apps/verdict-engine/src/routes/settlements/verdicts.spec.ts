import { judgeSettlements } from './settlement-verdict';
import { setupOf } from './token-pulse';

const paid = (domain, micro) => ({ domain, count: 1, micro_usdc: String(micro) });
const judge = (current, prior = []) => judgeSettlements({ current, prior, comparable: new Set(['a']) });

test.each([
  [125, 'expanding'],
  [124, 'steady'],
  [76, 'steady'],
  [75, 'contracting'],
])('%i after 100 is %s, whatever a newly tracked publisher brings', (volume, momentum) => {
  expect(judge([paid('a', volume), paid('new', 9000)], [paid('a', 100)]).verdict.momentum).toBe(momentum);
});

test.each([
  [3, 3333, 'concentrated'],
  [4, 2500, 'moderate'],
  [7, 1429, 'diversified'],
])('%i equal publishers have an index of %i', (length, hhi, concentration) => {
  expect(judge(Array.from({ length }, (_, index) => paid(String(index), 1)))).toMatchObject({
    ecosystem: { hhi, prior_window_empty: true },
    verdict: { concentration, momentum: 'nascent' },
  });
});

test('volume is exact beyond what a float holds', () => {
  expect(judge([paid('a', 2n ** 53n), paid('b', 1)]).ecosystem.volume_usdc).toBe('9007199254.740993');
});

test.each([
  [1, -5, 'squeeze_up'],
  [1, 5, 'chase_up'],
  [-1, 5, 'squeeze_down'],
  [-1, -5, 'chase_down'],
  [0.9, -20, 'coiled'],
  [0.9, 19, 'neutral'],
  [8, 4.9, 'neutral'],
])('a move of %d with funding of %d is %s', (change, funding, setup) => {
  expect(setupOf(change, funding)).toBe(setup);
});
