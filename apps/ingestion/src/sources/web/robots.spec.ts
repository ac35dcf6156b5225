import { Robots } from './robots';

test.each([
  ['three agents share one rule', 'User-agent: CCBot\nUser-agent: GPTBot\nUser-agent: Other\nDisallow: /', 'blocked'],
  ['a name in lower case', 'user-agent: gptbot\ndisallow: /', 'blocked'],
  ['a byte-order mark and CRLF', '\ufeffUser-agent: GPTBot\r\nDisallow: /\r\n', 'blocked'],
  ['a version and a comment', 'User-agent: GPTBot/1.2 # OpenAI\nDisallow: /* # all', 'blocked'],
  [
    'a sitemap among the agents',
    'User-agent: GPTBot\nSitemap: https://a.example/s\n\nUser-agent: B\nDisallow: /',
    'blocked',
  ],
  ['closed by default, with an exception', 'User-agent: *\nAllow: /plus/\nAllow: /$\nDisallow: /', 'blocked'],
  ['two groups for one agent', 'User-agent: GPTBot\nAllow: /a\n\nUser-agent: GPTBot\nDisallow: /', 'blocked'],
  ['some paths closed', 'User-agent: *\nDisallow: /search', 'partial'],
  ['a wildcard rule', 'User-agent: GPTBot\nDisallow: *.pdf$', 'partial'],
  ['its own empty rule, beside a ban on all', 'User-agent: *\nDisallow: /\n\nUser-agent: GPTBot\nDisallow:', 'allowed'],
  ['equal rules, where allow wins', 'User-agent: GPTBot\nDisallow: /\nAllow: /', 'allowed'],
  ['a longer name', 'User-agent: GPTBot-Images\nDisallow: /', 'allowed'],
  ['a rule before any agent', 'Disallow: /', 'allowed'],
])('%s', (_case, text, policy) => {
  expect(new Robots(text).policyFor('GPTBot')).toBe(policy);
});
