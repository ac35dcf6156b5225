// How the gate's time grows from 5,000 packages to 50,000, and what a large lockfile costs the engine's other callers.
import { readLockfile } from '@fairfeed/manifests';
import { inventedPackages, WRITERS } from '@fairfeed/manifests/testing';
import { median } from '@fairfeed/model-identity';
import { residentMb } from '../bench/processes';
import type { ApiResponse } from '../harness/api';
import { RAISED_LIMITS } from '../harness/launch';
import { startFleet } from '../harness/own-fleet';
import { Recording } from '../harness/recording';
import { publishAdvisories } from './advisory-export';
import { folderWith, runClient } from './run-check';

const SIZES = [5000, 50_000].map(inventedPackages);
const ROUNDS = 5;

async function msOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Medians of the two sizes, taking turns. */
async function compare(what: string, jobs: ((round: number) => unknown)[]): Promise<object> {
  const times: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++)
    for (const [size, job] of jobs.entries()) times[size]?.push(await msOf(() => job(round)));
  const [small = NaN, large = NaN] = times.map(median);
  return {
    what,
    '5,000 (ms)': Math.round(small),
    '50,000 (ms)': Math.round(large),
    ratio: +(large / small).toFixed(1),
  };
}

async function answered(call: Promise<ApiResponse>): Promise<void> {
  const { status, text } = await call;
  if (status !== 200) throw new Error(text.slice(0, 500));
}

const rows: object[] = [];
for (const [format, write] of process.argv.includes('--readers') ? Object.entries(WRITERS) : [])
  rows.push(
    await compare(
      `read ${format}`,
      SIZES.map(write).map((text) => () => readLockfile(text)),
    ),
  );

const fleet = await startFleet({ env: { ...RAISED_LIMITS, SOURCES: 'osv-pypi,osv-npm,cisa-kev,package-cohort' } });
try {
  const [api, other] = [await fleet.buyCredits(50), await fleet.buyCredits(200)];
  // One package in fifty has a flaw.
  publishAdvisories(
    new Recording(fleet.upstreamDir),
    (SIZES[1] ?? []).flatMap(({ name }, n) => (n % 50 ? [] : name)),
  );
  await fleet.ingest('osv-pypi', '--accept-shrink');
  // Each round leaves out another package, so that no answer comes from a cache.
  const rounds = SIZES.map((all) => Array.from({ length: ROUNDS }, (_, round) => all.toSpliced(round + 1, 1)));
  const locks = rounds.map((lists) => lists.map(WRITERS['uv.lock'] as (typeof WRITERS)[string]));
  const folders = rounds.map((lists) =>
    lists.map((list) => folderWith({ 'uv.lock': WRITERS['uv.lock']?.(list.slice(1)) ?? '' })),
  );

  const stackChecks = rounds.map(
    (lists) => (round: number) =>
      answered(
        api.post('/api/premium/stack-check', {
          packages: lists[round]?.map((each) => ({ ecosystem: 'PyPI', ...each })),
        }),
      ),
  );
  const cveChecks = locks.map((texts) => (round: number) => answered(api.post('/api/premium/cve-check', texts[round])));
  const commands = folders.map((each) => async (round: number) => {
    const { status, stderr } = await runClient(api, 'check', each[round] as string);
    if (status !== 0) throw new Error(stderr);
  });
  rows.push(await compare('stack-check', stackChecks), await compare('fairfeed-client check', commands));

  const waits: number[] = [];
  let isReading = true;
  const others = (async () => {
    for (let n = 0; isReading; n++)
      waits.push(await msOf(() => answered(other.get(`/api/premium/stack-safety-verdict?packages=pypi:vllm@1.${n}`))));
  })();
  rows.push(await compare('cve-check', cveChecks));
  isReading = false;
  await others;
  console.table(rows);
  console.log(
    `Another account's ${waits.length} calls during cve-check: median ${Math.round(median(waits))} ms, longest ${Math.round(Math.max(...waits))} ms.`,
  );
  console.log(`Peak memory of the engine: ${residentMb(fleet.pids('verdict-engine')[0] as number, 'VmHWM')} MB.`);
} finally {
  await fleet.stop();
}
