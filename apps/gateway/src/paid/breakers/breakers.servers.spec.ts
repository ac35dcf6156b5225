import { once } from 'node:events';
import { startOwnRedis } from '@fairfeed/local-servers/testing';
import { connectRedis } from '@fairfeed/service-kit';
import { Breakers } from './breakers';
import { MemoryWindows } from './memory-windows';
import { RedisWindows } from './redis-windows';

const START = Date.parse('2026-01-01');
let server, redis;

beforeAll(async () => {
  server = await startOwnRedis();
  redis = connectRedis(server.url);
  await once(redis, 'ready');
});
beforeEach(() => redis.flushall());
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});

describe.each(['Redis', 'memory'])('with limits of 3 identical and 5 in all, counted in %s', (where) => {
  let windows;
  beforeEach(() => void (windows = where === 'Redis' ? new RedisWindows(redis, [3, 5]) : new MemoryWindows([3, 5])));

  /** One call for each letter, at that second. Gives "." for a call that passes, else its breaker and wait. */
  async function callsAt(seconds, requests, account = 'one') {
    const keys = [...requests].map((request) => [`${account}:${request}`, account]);
    const now = START + seconds * 1000;
    const verdicts = where === 'Redis' ? await windows.count(keys, now) : keys.map((pair) => windows.count(pair, now));
    return verdicts
      .map((verdict) => (verdict ? `${['loop', 'burn'][verdict.breaker]}:${verdict.waitMs / 1000}` : '.'))
      .join(' ');
  }

  test('the fourth identical call trips that request alone, for 120 s', async () => {
    expect(await callsAt(0, 'aaaaab')).toBe('. . . loop:120 loop:120 .');
    expect(await callsAt(119, 'a')).toBe('loop:1');
    expect(await callsAt(120, 'aaaa')).toBe('. . . loop:120');
  });

  test('the sixth call trips that account alone, for 60 s', async () => {
    expect(await callsAt(0, 'abcde')).toBe('. . . . .');
    expect(await callsAt(30, 'f')).toBe('burn:60');
    expect(await callsAt(30, 'a', 'another')).toBe('.');
    expect(await callsAt(89, 'g')).toBe('burn:1');
    expect(await callsAt(90, 'g')).toBe('.');
  });

  test('a call that one breaker refuses does not count towards the other', async () => {
    expect(await callsAt(0, 'abcde')).toBe('. . . . .');
    expect(await callsAt(1, 'f')).toBe('burn:60');
    expect(await callsAt(60, 'ffff')).toBe('burn:1 burn:1 burn:1 burn:1');
    expect(await callsAt(61, 'ffffgh')).toBe('. . . loop:120 . .');
  });

  test('the minute slides', async () => {
    expect(await callsAt(0, 'a')).toBe('.');
    expect(await callsAt(59, 'aa')).toBe('. .');
    expect(await callsAt(61, 'aa')).toBe('. loop:120');
  });
});

describe('gateways', () => {
  const gateway = () => new Breakers({ BREAKER_IDENTICAL_PER_MINUTE: 2, BREAKER_CALLS_PER_MINUTE: 100 }, { redis });
  const tripped = {
    code: 'infinite_loop_detected',
    fields: { trip_kind: 'identical_request' },
    retryAfterSeconds: 120,
  };

  test('share their counts, and leave no key that never expires', async () => {
    const verdicts = [];
    for (let call = 0; call < 3; call++) verdicts.push(await gateway().count('account', 'request'));

    expect(verdicts).toMatchObject([null, null, tripped]);
    const lifetimes = await Promise.all((await redis.keys('*')).map((key) => redis.ttl(key)));
    expect(lifetimes.sort((a, b) => a - b).map((seconds) => Math.ceil(seconds / 60))).toEqual([1, 2]);
  });

  test('each count alone while Redis hangs', async () => {
    const breakers = gateway();
    server.signal('SIGSTOP');
    const verdicts = await Promise.all([1, 2, 3].map(() => breakers.count('account', 'request')));
    server.signal('SIGCONT');

    expect(verdicts).toMatchObject([null, null, tripped]);
  });
});
