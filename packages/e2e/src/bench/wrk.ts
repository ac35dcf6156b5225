// Drives load with wrk, which leaves nearly all of the cores to what is measured.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { temporaryDir } from '../harness/launch';

const TICKS_PER_SECOND = 100;

const SCRIPT = `
local tokens, pattern, count = {}, nil, 0
function init(args)
  for token in io.lines(args[1]) do
    if #tokens < tonumber(args[4]) then tokens[#tokens + 1] = token end
  end
  pattern, count = args[2], tonumber(args[3])
end
function request()
  count = count + 1
  local path = pattern:gsub('#', string.format('%d', count))
  return wrk.format('GET', path, { authorization = 'Bearer ' .. tokens[count % #tokens + 1] })
end
function done(summary, latency)
  local errors = summary.errors
  local failed = errors.status + errors.connect + errors.read + errors.write + errors.timeout
  print(string.format('{"calls":%d,"micros":%d,"failed":%d,"p50":%d,"p99":%d}',
    summary.requests, summary.duration, failed, latency:percentile(50), latency:percentile(99)))
end`;

const Summary = z.object({
  calls: z.number(),
  micros: z.number(),
  failed: z.number(),
  p50: z.number(),
  p99: z.number(),
});

export interface Drive {
  seconds: number;
  connections: number;
  /** How many of the tokens take turns. By default, all. */
  tokens?: number;
}

export interface Driven {
  calls: number;
  perSecond: number;
  p50Micros: number;
  p99Micros: number;
  /** Of all the machine's cores. */
  generatorShare: number;
}

/** Linux adds a child's CPU time to its parent's once it has ended. */
function childTicks(): number {
  const [user, system] = (readFileSync('/proc/self/stat', 'utf8').split(') ')[1] ?? '').split(' ').slice(13, 15);
  return Number(user) + Number(system);
}

export class Wrk {
  private readonly directory = temporaryDir();
  private runs = 0;

  constructor(tokens: readonly string[]) {
    writeFileSync(join(this.directory, 'script.lua'), SCRIPT);
    writeFileSync(join(this.directory, 'tokens'), tokens.join('\n'));
  }

  /** Each `#` in the path becomes a number that no earlier call has used. Throws if any call fails. */
  async run(port: number, path: string, load: Drive): Promise<Driven> {
    const flags = ['-t1', `-c${load.connections}`, `-d${Math.ceil(load.seconds)}s`, '--timeout=30s', '-sscript.lua'];
    const before = childTicks();
    const { stdout } = await promisify(execFile)(
      'wrk',
      [
        ...flags,
        `http://127.0.0.1:${port}`,
        '--',
        'tokens',
        path,
        String(++this.runs * 100_000),
        String(load.tokens ?? 1e9),
      ],
      { cwd: this.directory },
    );
    const { calls, micros, failed, p50, p99 } = Summary.parse(JSON.parse(stdout.trim().split('\n').at(-1) ?? ''));
    if (failed) throw new Error(`${failed} of ${calls} calls to ${path} failed.`);
    const seconds = micros / 1e6;
    const generatorShare = (childTicks() - before) / TICKS_PER_SECOND / seconds / availableParallelism();
    return { calls, perSecond: calls / seconds, p50Micros: p50, p99Micros: p99, generatorShare };
  }
}
