// npm run bench:fairness -- [--rounds 3] [--seconds 10]
// What other buyers notice while one account sends 24 lockfiles of 8 MB at once, without pause. Exits 1 if they are harmed.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { SERVICE_NAMES } from '@fairfeed/contracts';
import { parse } from 'yaml';
import { z } from 'zod';
import { startFleet } from '../harness/own-fleet';
import { ROOT } from '../paths';
import { percentile, runLoad, served, type Measured } from './load';
import { residentMb } from './processes';

const SENDERS = 24;
const BODY_BYTES = 8 * 1024 * 1024;
const OTHERS = { accounts: 8, perSecond: 50, connections: 32 };
const WORST_RATIO = 5;

/** Invented packages. With too many of them to check it is refused, free, once it has been read. */
function lockfile(entryBytes: number): Buffer {
  const entry = { version: '1.0.0', integrity: 'x'.repeat(entryBytes - 70) };
  const names = Array.from({ length: BODY_BYTES / entryBytes }, (_, index) => `node_modules/invented-${index}`);
  return Buffer.from(
    JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(names.map((name) => [name, entry])) }),
  );
}

/** In a process of its own, so that sending does not delay the measured calls. */
function flood(url: string, token: string, entryBytes: number): void {
  const body = lockfile(entryBytes);
  const send = (index: number): void => {
    const headers = { authorization: `Bearer ${token}`, 'content-length': body.length };
    const upload = request(`${url}?call=${index}`, { method: 'POST', headers, agent: false }, (response) => {
      process.send?.(response.statusCode ?? 0);
      response.resume();
    });
    upload.on('error', () => {}).once('close', () => send(index + SENDERS));
    upload.end(body);
  };
  for (let index = 0; index < SENDERS; index++) send(index);
  process.on('disconnect', () => process.exit());
}

function chartLimitMb(service: string): number {
  const Resources = z.object({
    resources: z.object({ limits: z.object({ memory: z.string() }).optional() }).optional(),
  });
  const values = z
    .object({ defaults: Resources, services: z.record(z.string(), Resources) })
    .parse(parse(readFileSync(join(ROOT, 'infra/helm/fairfeed/values.yaml'), 'utf8')));
  const memory = (values.services[service]?.resources?.limits ?? values.defaults.resources?.limits)?.memory ?? '';
  return parseInt(memory) * (memory.endsWith('Gi') ? 1024 : 1);
}

async function measure({ rounds, seconds }: { rounds: number; seconds: number }): Promise<void> {
  const fleet = await startFleet();
  try {
    const tokens: string[] = [];
    while (tokens.length < OTHERS.accounts) tokens.push((await fleet.buyCredits(200)).token as string);
    const target = {
      port: Number(new URL(fleet.baseUrl).port),
      request: (index: number) => ({
        path: `/api/premium/security/kev/series?call=${index}`,
        token: tokens[index % tokens.length],
      }),
    };
    const others = (): Promise<Measured> => runLoad(target, { seconds, ...OTHERS });
    const p99 = (measured: Measured): number => Math.round(percentile(served(measured), 0.99));
    await others();

    const results = [];
    for (let round = 0; round < rounds; round++) {
      const quiet = await others();
      // A new account each time, whose allowance for uncharged bodies is whole.
      const args = [
        'flood',
        `${fleet.baseUrl}/api/premium/cve-check`,
        (await fleet.buyCredits(200)).token as string,
        round % 2 ? '2048' : '128',
      ];
      const replies: Record<number, number> = {};
      const flooder = fork(import.meta.filename, args).on(
        'message',
        (status: number) => (replies[status] = (replies[status] ?? 0) + 1),
      );
      await once(flooder, 'message');
      const flooded = await others();
      flooder.kill();
      const failed = flooded.sent - served(flooded).length;
      results.push({
        quiet_p99_ms: p99(quiet),
        flooded_p99_ms: p99(flooded),
        others_failed: failed,
        flood_replies: replies,
      });
      await sleep(2000);
    }

    const ratios = results.map((round) => round.flooded_p99_ms / round.quiet_p99_ms).sort((a, b) => a - b);
    const memory = SERVICE_NAMES.map((name) => ({
      name,
      peak_mb: residentMb(fleet.pids(name)[0] as number, 'VmHWM'),
      limit_mb: chartLimitMb(name),
    }));
    const ratio = percentile(ratios, 0.5);
    const isFair =
      ratio <= WORST_RATIO &&
      results.every((round) => !round.others_failed) &&
      memory.every((each) => each.peak_mb <= each.limit_mb);
    console.log(
      JSON.stringify({ fair: isFair, p99_ratio: Number(ratio.toFixed(1)), rounds: results, memory }, null, 2),
    );
    process.exitCode = isFair ? 0 : 1;
  } finally {
    await fleet.stop();
  }
}

const [role, url = '', token = '', entryBytes] = process.argv.slice(2);
if (role === 'flood') flood(url, token, Number(entryBytes));
else {
  const count = z.coerce.number().int().positive();
  const { values } = parseArgs({ options: { rounds: { type: 'string' }, seconds: { type: 'string' } } });
  await measure(z.object({ rounds: count.default(3), seconds: count.default(10) }).parse(values));
}
