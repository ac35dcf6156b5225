import type { Redis } from 'ioredis';
import { BREAKERS, WINDOW_MS, type PerBreaker, type Verdict } from './rules';

// Each key is a list of the times of its last calls, at most as many as the limit. A trip replaces it with a string: the trip's end.
// A call is pushed first, and taken back if it is refused, so that one within the limits costs two commands a key.
// KEYS holds two keys a call; ARGV the time and the two limits. The reply holds a breaker (or -1) and a wait for each call.
const SCRIPT = `
local now, trips, reply = tonumber(ARGV[1]), {${BREAKERS.map(({ tripMs }) => tripMs).join(', ')}}, {}
local limits, renewed = {tonumber(ARGV[2]), tonumber(ARGV[3])}, {}

local function wait_for(key, breaker)
  local length = redis.pcall('RPUSH', key, ARGV[1])
  if type(length) == 'table' then
    local wait = tonumber(redis.call('GET', key)) - now
    if wait > 0 then return wait end
    redis.call('DEL', key)
    length = redis.call('RPUSH', key, ARGV[1])
  end
  for _ = limits[breaker] + 1, length do
    if tonumber(redis.call('LPOP', key)) > now - ${WINDOW_MS} then
      redis.call('SET', key, string.format('%d', now + trips[breaker]), 'PX', trips[breaker])
      return trips[breaker]
    end
  end
  if length == 1 or not renewed[key] then renewed[key] = redis.call('PEXPIRE', key, '${WINDOW_MS}') end
  return 0
end

for first = 1, #KEYS, 2 do
  local tripped, wait = 0, wait_for(KEYS[first], 1)
  if wait == 0 then
    tripped, wait = 1, wait_for(KEYS[first + 1], 2)
    if wait > 0 then redis.call('RPOP', KEYS[first]) else tripped = -1 end
  end
  reply[first], reply[first + 1] = tripped, wait
end
return reply`;

type WithScript = Redis & {
  countPaidCalls(keyCount: number, ...keysAndArguments: (string | number)[]): Promise<number[]>;
};

/** The breakers that all gateways share. One round trip judges a whole batch of calls by both. */
export class RedisWindows {
  constructor(
    private readonly redis: Redis,
    private readonly limits: PerBreaker<number>,
  ) {
    redis.defineCommand('countPaidCalls', { lua: SCRIPT });
    // It is a batch already, and a pipeline of one would only delay it.
    redis.options.autoPipeliningIgnoredCommands = ['countPaidCalls'];
  }

  async count(calls: readonly PerBreaker<string>[], now: number): Promise<Verdict[]> {
    const reply = await (this.redis as WithScript).countPaidCalls(
      calls.length * 2,
      ...calls.flat(),
      now,
      ...this.limits,
    );
    return calls.map((_, index) => {
      const [breaker = -1, waitMs = 0] = reply.slice(index * 2, index * 2 + 2);
      return breaker < 0 ? null : { breaker, waitMs };
    });
  }
}
