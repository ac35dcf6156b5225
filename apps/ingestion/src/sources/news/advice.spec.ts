import { advice } from './advice';

test.each([
  ['Province of Sample uses Claude to find vulnerabilities in its systems', null],
  ['Sample Bank and Anthropic partner to bring Claude to regulated industries', null],
  ['Introducing Claude for Gardeners', null],
  ['A framework for thinking about minds', null],
  ['Vulnerability in Sample SDK lets attackers read API keys', 'safety'],
  ['Introducing Claude Sample 9', 'model'],
])('%s gives the card %s', (title, capability) => {
  expect(advice.byRules({ title, snippet: '' })?.affected_capability ?? null).toBe(capability);
});
