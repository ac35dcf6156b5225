import { policyTimelineHandler } from './policies';

const now = new Date('2026-06-15T12:00:00Z');
const policy = (id, effective_date, jurisdiction = 'EU', status = 'active') => ({
  id,
  effective_date,
  enacted_date: null,
  jurisdiction,
  status,
});
const records = [
  policy('far', '2028-06-15'),
  policy('soon', '2026-06-25', 'UK'),
  policy('dropped', '2026-06-20', 'EU', 'vetoed'),
  policy('today', '2026-06-15'),
  { ...policy('old', null), enacted_date: '2026-06-05' },
  policy('undated', null),
];
const timeline = (input) => policyTimelineHandler.decide({ days_back: 10, days_forward: 10, ...input }, records, now);

test.each([
  [{}, ['old', 'today', 'dropped', 'soon', 'undated']],
  [{ days_back: 9 }, ['today', 'dropped', 'soon', 'undated']],
  [{ days_forward: 9 }, ['old', 'today', 'dropped', 'undated']],
  [{ jurisdiction: 'UK' }, ['soon']],
])('%j lists %j', (input, ids) => {
  expect(timeline(input).body.entries.map(({ id }) => id)).toEqual(ids);
});

test('each entry is placed against today, and a vetoed one is no milestone', () => {
  const { totals, next_milestones } = timeline({ days_forward: 1825 }).body;

  expect(totals).toEqual({ in_window: 5, past: 1, today: 1, upcoming: 2, far_future: 1, no_date: 1 });
  expect(next_milestones.map(({ id, days_until_effective }) => [id, days_until_effective])).toEqual([
    ['today', 0],
    ['soon', 10],
    ['far', 731],
  ]);
});

test('a window with nothing in it is free', () => {
  expect(timeline({ jurisdiction: 'China' }).noCharge).toBe('empty_result');
});
