import { closedJobs, openJobs } from '@fairfeed/contracts/agents';
import { collectFrom } from '../../testing/collect-from';
import { jobCategory } from './job-category';
import { jobBoards } from './jobs';

const board = (ids, total = ids.length) => ({
  'https://boards-api.greenhouse.io/v1/boards/anthropic/jobs?content=true': {
    jobs: ids.map((id) => ({ id, title: 'Engineer', absolute_url: `https://example.com/${id}` })),
    meta: { total },
  },
});

test.each([
  ['a whole board closes the job that left', board([1]), ['greenhouse:anthropic:2']],
  ['part of a board closes nothing', board([1], 2), []],
  ['a row that cannot be read closes nothing', board([1, 'two']), []],
])('%s', async (_case, later, closed) => {
  const { sink, records } = await collectFrom(jobBoards, board([1, 2]));
  expect(records(openJobs)).toHaveLength(2);

  await collectFrom(jobBoards, later, { sink });

  expect(records(closedJobs).map(({ id }) => id)).toEqual(closed);
});

test.each([
  ['Software Engineer, Sales Tools', null, 'engineering'],
  ['Sales Engineer', null, 'sales'],
  ['Research Engineer', 'Engineering', 'research'],
  ['Lead', 'Legal', 'policy'],
  ['Chef', null, 'other'],
])('%s in %s is %s', (title, team, category) => {
  expect(jobCategory(title, team)).toBe(category);
});
