import { z } from 'zod';
import {
  choice,
  commaList,
  day,
  decimal,
  defineEndpoint,
  flag,
  free,
  ignoredParameters,
  integer,
  limit,
  parseInput,
  resolveRange,
  text,
} from '..';

const endpoint = defineEndpoint({
  path: '/x',
  summary: '',
  access: free,
  aliases: { models: 'ids' },
  query: z.object({
    ecosystem: choice(['PyPI', 'npm', 'go_mod'], { pip: 'PyPI' }).optional(),
    ids: commaList(text(), { max: 3 }).optional(),
    strict: flag().optional(),
    tokens: integer().optional(),
    budget: decimal().optional(),
    limit: limit(25, 100),
    from: day().optional(),
  }),
  response: z.object({}),
});
const parse = (query) => parseInput(endpoint, { query });

test.each([
  [{ ecosystem: ' pypi ' }, { ecosystem: 'PyPI' }],
  [{ Ecosystem: 'PIP' }, { ecosystem: 'PyPI' }],
  [{ ecosystem: 'Go-Mod' }, { ecosystem: 'go_mod' }],
  [{ ids: ['a, b,', 'c'], models: 'a' }, { ids: ['a', 'b', 'c'] }],
  [{ strict: 'FALSE' }, { strict: false }],
  [{ tokens: '1,000,000' }, { tokens: 1_000_000 }],
  [{ tokens: '2e6' }, { tokens: 2_000_000 }],
  [{ budget: '1,250.5' }, { budget: 1250.5 }],
  [{ limit: '5000' }, { limit: 100 }],
  [{ limit: '', unknown: 'x', constructor: 'x' }, { limit: 25 }],
])('%j reads as %j', (query, expected) => {
  expect(parse(query)).toMatchObject(expected);
});

test.each([
  '2026-06-21',
  '2026/6/21',
  '20260621',
  '21 June 2026',
  'Jun 21, 2026',
  '21.06.2026',
  '6/21/2026',
  '2026-06-21T23:59:00Z',
  '2026-06-22T01:00:00 02:00',
])('%s is 21 June 2026', (from) => expect(parse({ from }).from).toBe('2026-06-21'));

test.each([
  [{ ecosystem: 'cargo' }, 'ecosystem: Unknown value. Use one of: PyPI, npm, go_mod.'],
  [{ from: '01/02/2026' }, 'could be day first or month first'],
  [{ from: '2026-02-30' }, 'real date'],
  [{ from: '2026-02-30T10:00:00Z' }, 'real date'],
  [{ tokens: '1.000' }, 'whole number'],
  [{ tokens: '-1' }, '0 or more'],
  [{ budget: '1,500' }, 'a point before any decimals'],
  [{ tokens: ['100', '200'] }, 'one value, not several'],
  [{ ids: 'a,b,c,d' }, '1 to 3 items'],
  [{ ids: 'a\0' }, 'NUL'],
])('%j is refused, with the cause', (query, message) => {
  expect(() => parse(query)).toThrow(message);
});

test.each([
  ['{"name": ', 'Send a JSON object'],
  ['', 'name: This is required.'],
  ['{"name": "\\ud83d"}', 'broken Unicode'],
])('the body %j is refused, with the cause', (body, message) => {
  const post = defineEndpoint({
    path: '/x',
    summary: '',
    access: free,
    body: z.object({ name: z.string() }),
    response: z.object({}),
  });
  expect(() => parseInput(post, { query: {}, bytes: Buffer.from(body) })).toThrow(message);
});

test('a range is inclusive, and is the last 30 days by default', () => {
  const now = new Date('2026-03-01T12:00:00Z');

  expect(resolveRange({}, now, { maxDays: 90 })).toEqual({ from: '2026-01-31', to: '2026-03-01', days: 30 });
  expect(resolveRange({ from: '2026-01-01', to: '2026-03-31' }, now, { maxDays: 90 }).days).toBe(90);
  expect(() => resolveRange({ from: '2026-01-01', to: '2026-04-01' }, now, { maxDays: 90 })).toThrow('91 days');
  expect(() => resolveRange({ from: '2026-03-02' }, now, { maxDays: 90 })).toThrow('is after');
});

describe('parameter names', () => {
  const gate = defineEndpoint({
    path: '/gate',
    summary: '',
    access: free,
    gate: true,
    query: z.object({
      packages: commaList(text(), { max: 9 }),
      since_days: integer().optional(),
      model: text().optional(),
    }),
    response: z.object({}),
  });

  test('singular, plural, brackets and camel case are the parameter itself', () => {
    const query = { package: 'a', 'packages[]': ['b', 'c'], sinceDays: '3', models: 'm' };

    expect(parseInput(gate, { query })).toEqual({ packages: ['a', 'b', 'c'], since_days: 3, model: 'm' });
    expect(ignoredParameters(gate, query)).toEqual([]);
  });

  test('an unknown one is reported, and a near miss is refused on a gate alone', () => {
    expect(ignoredParameters(gate, { trace: '1', __proto__x: '' })).toEqual(['__proto__x', 'trace']);
    expect(() => ignoredParameters(gate, { pakages: 'a' })).toThrow('Did you mean packages?');
    expect(ignoredParameters({ ...gate, gate: false }, { pakages: 'a' })).toEqual(['pakages']);
  });
});
