import { federalAiPolicyHandler } from './federal-ai';

const agencies = ['Commerce Department', 'National Institute of Standards and Technology'];
const document = {
  id: '1',
  doc_type: 'Notice',
  agencies,
  publication_date: '2026-01-01',
  comments_close_on: '2026-02-01',
};
const decide = (input, now = '2026-01-20T12:00:00Z') =>
  (federalAiPolicyHandler as any).decide({ limit: 5, ...input }, [document], new Date(now)).body;

test('a comment period ends at midnight in Washington', () => {
  expect(decide({}, '2026-02-02T04:59:00Z').open_for_comment).toMatchObject([{ days_left: 0 }]);
  expect(decide({}, '2026-02-02T05:00:00Z').open_for_comment).toEqual([]);
});

test.each([
  ['Department of Commerce', 1],
  ['DOC', 1],
  ['n.i.s.t.', 1],
  ['standards', 1],
  ['Department of Energy', 0],
  ['of', 0],
])('agency=%s finds %i', (agency, total) => {
  expect(decide({ agency }).total).toBe(total);
});
