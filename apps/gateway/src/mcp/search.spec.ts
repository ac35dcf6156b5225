import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rankEndpoints } from './search';

test.each([
  ['is this pypi package safe', '/api/premium/security/package-verdict'],
  ['who blocks GPTBot', '/api/premium/ai-crawler-access/full'],
  ['is openai down', '/api/status'],
  ['alert me when a price drops', '/api/premium/watches'],
  ['hiring', '/api/jobs'],
  ['research papers on agents', '/api/premium/research/topic-search'],
  ['NEWS', '/api/news'],
])('"%s" finds %s among the first three', (query, path) => {
  expect(
    rankEndpoints(query)
      .slice(0, 3)
      .map((endpoint) => endpoint.path),
  ).toContain(path);
});

test('a subject that no route covers finds none', () => {
  expect(rankEndpoints('tell me the weather')).toEqual([]);
});

// Each line is a set, a question and the routes that answer it. The `held` third was kept aside while the search was tuned.
const questions = readFileSync(join(__dirname, 'search-questions.tsv'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split('\t'));
const shortPath = ({ path }) => path.replace(/^\/api\/(premium\/)?/, '');
const missed = (set) =>
  questions
    .filter(([name]) => name === set)
    .map(([, question, right]) => ({ question, right, found: rankEndpoints(question).slice(0, 3).map(shortPath) }))
    .filter(({ right, found }) => !found.some((path) => right.split(' ').includes(path)));

test('each question that the search was tuned on finds its route among the first three', () => {
  expect(missed('tune')).toEqual([]);
});

test('so do 18 of the 20 that were kept aside', () => {
  expect(missed('held').length).toBeLessThanOrEqual(2);
});
