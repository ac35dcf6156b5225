import { parseArgs } from 'node:util';
import { z } from 'zod';
import { breakLedger, runFaults, startFaultFleet } from './fault-run';

const USAGE =
  'Usage: npm run faults -- [--kills 200] [--faults 2000] [--slower 1] [--replicas 2] [--seed text] [--break-ledger]';

const Options = z.object({
  kills: z.coerce.number().int().min(0).optional(),
  faults: z.coerce.number().int().min(0).optional(),
  slower: z.coerce.number().min(1).default(1),
  replicas: z.coerce.number().int().min(1).default(2),
  seed: z.string().default(String(Date.now())),
  'break-ledger': z.boolean().default(false),
});

async function main(): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    options: {
      kills: text,
      faults: text,
      slower: text,
      replicas: text,
      seed: text,
      'break-ledger': { type: 'boolean' },
    },
  });
  const parsed = Options.safeParse(values);
  if (!parsed.success) throw new Error(`${z.prettifyError(parsed.error)}\n${USAGE}`);
  const { faults, kills = faults === undefined ? 200 : 0, slower, replicas, seed } = parsed.data;

  const fleet = await startFaultFleet(replicas);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void fleet.stop().then(() => process.exit(1)));
  let passed = false;
  try {
    if (parsed.data['break-ledger']) await breakLedger(fleet);
    const report = await runFaults(fleet, {
      kills,
      faults,
      slower,
      seed,
      onKill: (done, names, seconds) =>
        console.error(`${JSON.stringify(done)} ${names.join(' and ')}: back in ${seconds} s`),
    });
    console.log(JSON.stringify({ seed, replicas, ...report }, null, 2));
    passed = report.violations.length === 0;
  } finally {
    await (passed ? fleet.stop() : fleet.halt());
    if (!passed) console.error(`The run failed. Its database and logs are in ${fleet.dataDir}.`);
    process.exitCode = passed ? 0 : 1;
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
