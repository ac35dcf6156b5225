// npm run bench:fairness -- [--rounds 3] [--seconds 10] [--flood lockfile]
// What other buyers notice while one account sends 24 large bodies at once, without pause. Exits 1 if they are harmed.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request, type ClientRequest } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { SERVICE_NAMES } from '@fairfeed/contracts';
import { parse } from 'yaml';
import { z } from 'zod';
import { startFleet } from '../harness/own-fleet';
import { ROOT } from '../paths';
import { FLOODS, type Flood } from './floods';
import { percentile, runLoad, served, type Measured } from './load';
import { cpuMicroseconds, residentMb } from './processes';

const SENDERS = 24;
const OTHERS = { accounts: 8, perSecond: 50, connections: 32 };
const WORST_RATIO = 5;

const FloodName = z.enum(Object.keys(FLOODS));
const count = z.coerce.number().int().positive();
const Options = z.object({
  rounds: count.default(3),
  seconds: count.default(10),
  flood: z.array(FloodName).default(FloodName.options),
});

interface Round {
  flood: string;
  quiet_p99_ms: number;
  flooded_p99_ms: number;
  others_failed: number;
  flood_replies: Record<number, number>;
}

/** In a process of its own, so that sending does not delay the measured calls. */
function sendFlood(baseUrl: string, token: string, { path, body: text }: Flood): void {
  const body = Buffer.from(text());
  const uploads = new Set<ClientRequest>();
  const send = (index: number): void => {
    const headers = { authorization: `Bearer ${token}`, 'content-length': body.length };
    const upload = request(`${baseUrl}${path}?call=${index}`, { method: 'POST', headers, agent: false }, (response) => {
      if (process.connected) process.send?.(response.statusCode ?? 0);
      response.resume();
    });
    uploads.add(upload);
    upload.on('error', () => {});
    upload.once('close', () => {
      uploads.delete(upload);
      send(index + SENDERS);
    });
    upload.end(body);
  };
  for (let index = 0; index < SENDERS; index++) send(index);
  process.on('disconnect', () => {
    // After a plain close the kernel would go on sending, into the next quiet round.
    for (const { socket } of uploads) socket?.resetAndDestroy();
    process.exit();
  });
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

/** Until the process has used under a tenth of a core for two seconds. */
async function untilIdle(pid: number): Promise<void> {
  for (let before = -Infinity; cpuMicroseconds(pid) - before > 200_000; await sleep(2000))
    before = cpuMicroseconds(pid);
}

async function measure({ rounds, seconds, flood: floods }: z.infer<typeof Options>): Promise<void> {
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

    const results: Round[] = [];
    for (const flood of Array.from({ length: rounds }, () => floods).flat()) {
      const quiet = await others();
      // A new account each time, whose allowance for uncharged bodies is whole.
      const args = ['send', fleet.baseUrl, (await fleet.buyCredits(200)).token as string, flood];
      const replies: Record<number, number> = {};
      const flooder = fork(import.meta.filename, args).on(
        'message',
        (status: number) => (replies[status] = (replies[status] ?? 0) + 1),
      );
      await once(flooder, 'message');
      const flooded = await others();
      flooder.disconnect();
      const failed = flooded.sent - served(flooded).length;
      results.push({
        flood,
        quiet_p99_ms: p99(quiet),
        flooded_p99_ms: p99(flooded),
        others_failed: failed,
        flood_replies: replies,
      });
      // The bodies that were already in must be done with, or they would slow the next quiet round and flatter it.
      await untilIdle(fleet.pids('verdict-engine')[0] as number);
    }

    const medianRatio = (flood: string): number => {
      const ratios = results.flatMap((round) =>
        round.flood === flood ? round.flooded_p99_ms / round.quiet_p99_ms : [],
      );
      return percentile(
        ratios.sort((a, b) => a - b),
        0.5,
      );
    };
    const memory = SERVICE_NAMES.map((name) => ({
      name,
      peak_mb: residentMb(fleet.pids(name)[0] as number, 'VmHWM'),
      limit_mb: chartLimitMb(name),
    }));
    const medians = floods.map((flood) => ({ flood, ratio: medianRatio(flood) }));
    const ratio = Math.max(...medians.map((each) => each.ratio));
    const byFlood = Object.fromEntries(medians.map((each) => [each.flood, Number(each.ratio.toFixed(1))]));
    const isFair =
      ratio <= WORST_RATIO &&
      results.every((round) => !round.others_failed) &&
      memory.every((each) => each.peak_mb <= each.limit_mb);
    console.log(
      JSON.stringify(
        { fair: isFair, p99_ratio: Number(ratio.toFixed(1)), by_flood: byFlood, rounds: results, memory },
        null,
        2,
      ),
    );
    process.exitCode = isFair ? 0 : 1;
  } finally {
    await fleet.stop();
  }
}

const [role, baseUrl = '', token = '', flood] = process.argv.slice(2);
if (role === 'send') sendFlood(baseUrl, token, FLOODS[FloodName.parse(flood)] as Flood);
else {
  const { values } = parseArgs({
    options: { rounds: { type: 'string' }, seconds: { type: 'string' }, flood: { type: 'string', multiple: true } },
  });
  await measure(Options.parse(values));
}
