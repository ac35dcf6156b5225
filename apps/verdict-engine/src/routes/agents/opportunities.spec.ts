import { rankOpportunities } from './opportunities';

const now = new Date('2026-03-31');
const repo = (full_name, signal, stars, updated_at = '2026-03-31') => ({
  full_name,
  signal,
  stars,
  updated_at,
  html_url: '',
  description: null,
});

test('a duplicate keeps the heavier signal, and 30 days halve a score', () => {
  const matches = ['anthropic-org', 'mcp-keyword'].map((signal) => repo('a/b', signal, 999, '2026-03-01'));

  expect(rankOpportunities(matches, now)).toMatchObject([{ signal: 'anthropic-org', composite_score: 15 }]);
});

test('a weak signal keeps a slot, and a strong one gets five', () => {
  const strong = ['anthropic-org', 'openai-org', 'mcp-org', 'microsoft-org', 'frontier-labs', 'langchain-org'];
  const matches = strong.flatMap((signal) =>
    Array.from({ length: 9 }, (_, index) => repo(`${signal}/${index}`, signal, 9999)),
  );

  const signals = rankOpportunities([...matches, repo('x/y', 'x402-keyword', 1)], now).map(({ signal }) => signal);

  expect([signals.length, signals.at(-1), signals.lastIndexOf('anthropic-org')]).toEqual([25, 'x402-keyword', 4]);
});
