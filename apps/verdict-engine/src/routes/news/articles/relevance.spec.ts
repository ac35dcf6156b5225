import { rankArticles, searchTerms } from './relevance';

const articles = ['A Series C round', 'Agents in C++', 'Agents in C#', 'New policies', 'A patch for the process'].map(
  (title) => ({
    title,
    snippet: '',
    publishedAt: '2026-01-01T00:00:00.000Z',
  }),
);

test.each([
  ['"C++",', ['Agents in C++']],
  ['c#', ['Agents in C#']],
  ['policy', ['New policies']],
  ['patches', ['A patch for the process']],
  ['processes', ['A patch for the process']],
  ['(rounds)', ['A Series C round']],
])('%s finds %j', (query, titles) => {
  expect(rankArticles(articles, searchTerms(query)).map(({ title }) => title)).toEqual(titles);
});

test('words that the index leaves out do not dilute a question', () => {
  expect(searchTerms('What about their agents?')).toEqual(['agents']);
});
