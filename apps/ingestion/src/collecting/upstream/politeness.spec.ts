import { askedWaitMs, HostManners } from './politeness';

const START = Date.parse('2026-03-10T12:00:00Z');
const turn = (manners, urgent, host = 'a.test') =>
  manners.takeTurn(host, { gapMs: 0, urgent, signal: new AbortController().signal }).then(
    () => 'now',
    (error) => error.details.retryAfterMs / 1000,
  );
const refusal = (headers = {}) => ({ status: 429, headers, body: [] });

beforeEach(() => void jest.useFakeTimers({ now: START }));
afterEach(() => void jest.useRealTimers());

test.each([
  [{ 'retry-after': '120' }, 120_000],
  [{ 'retry-after': 'Tue, 10 Mar 2026 12:05:00 GMT' }, 300_000],
  [{ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(START / 1000 + 60) }, 60_000],
  [{ 'x-ratelimit-remaining': '9', 'x-ratelimit-reset': String(START / 1000 + 60) }, undefined],
])('%j asks for a wait of %s ms', (headers, waitMs) => {
  expect(askedWaitMs({ headers })).toBe(waitMs);
});

test('a refusal pauses its own host for every source, and the urgent ones come back first', async () => {
  const manners = new HostManners();
  await manners.heed('a.test', refusal({ 'retry-after': '120' }));

  expect([await turn(manners, true), await turn(manners, false), await turn(manners, false, 'b.test')]).toEqual([
    120,
    150,
    'now',
  ]);
});

test('refusals that name no time double the pause', async () => {
  const manners = new HostManners();

  expect([await manners.heed('a.test', refusal()), await manners.heed('a.test', refusal())]).toEqual([60_000, 120_000]);
});

test('after a refusal, ordinary sources leave three tenths of the limit to the urgent ones', async () => {
  const manners = new HostManners();
  for (let request = 0; request <= 20; request++) await turn(manners, false);
  await manners.heed('a.test', refusal({ 'retry-after': '600' }));
  jest.setSystemTime(START + 700_000);

  let allowed = 0;
  while ((await turn(manners, false)) === 'now') allowed++;

  expect([allowed, await turn(manners, true)]).toEqual([14, 'now']);
});

test('one replica’s pause holds for another', async () => {
  const pauses = new Map();
  const shared = { get: async (host) => pauses.get(host) ?? 0, set: async (host, until) => pauses.set(host, until) };
  await new HostManners(shared).heed('a.test', refusal({ 'retry-after': '60' }));

  expect(await turn(new HostManners(shared), true)).toBe(60);
});
