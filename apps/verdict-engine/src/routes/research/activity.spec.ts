import { citationVelocityHandler } from './citation-velocity';
import { researchVelocityHandler } from './velocity';

test('a week that lacks a day is left out of a trend, and a share is told from a count', () => {
  const week = (agents, vision) => ({
    counts: new Map([
      ['agents', agents],
      ['vision', vision],
    ]),
  });
  const weeks = [week(10, 30), { counts: null }, week(1, 1), week(20, 20)];

  const { body, found } = (researchVelocityHandler as any).decide({ subfield_tag: 'agents' }, weeks);

  expect(found).toBe(3);
  expect(body.topics).toEqual([
    {
      subfield_tag: 'agents',
      papers_by_week: [10, null, 1, 20],
      papers_per_week: 10.3,
      change_pct: 100,
      share_change_points: 25,
    },
  ]);
});

test('works rank by their rate since publication, until a gain can be measured', () => {
  const work = (openalex_id, published, cited_by_count) => ({ openalex_id, published, cited_by_count });
  const works = [
    work('old', '2025-01-01', 1200),
    work('young', '2025-12-25', 30),
    work('untracked', '2025-01-01', 600),
  ];
  const ranked = (earlier) =>
    (citationVelocityHandler as any)
      .decide({ limit: 5 }, { works, earlier }, new Date('2026-01-01'))
      .body.works.map((each) => [each.openalex_id, each.citations_per_month, each.gained_30d]);

  expect(ranked([])).toEqual([
    ['old', 100.1, null],
    ['untracked', 50, null],
    ['young', 30, null],
  ]);
  expect(ranked([work('old', '2025-01-01', 1190)])).toEqual([
    ['young', 30, 30],
    ['old', 100.1, 10],
    ['untracked', 50, null],
  ]);
});
