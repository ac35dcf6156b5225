// npm run bench -- [--json] [--only growth,references,overload,stalls] [--rounds 5] [--seconds 3] [--soak MINUTES]
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { BenchFleet } from './bench-fleet';
import { startReferences } from './references';
import { compareWithReferences, compareWithTenTimes, overload, soak, stalls, type Figures } from './scenarios';

const TOKENS = 1000;
const SCENARIOS = { growth: compareWithTenTimes, references: compareWithReferences, overload, stalls };
const NAMES = ['growth', 'references', 'overload', 'stalls'] as const;

const Options = z.object({
  json: z.boolean().default(false),
  only: z
    .string()
    .transform((names) => names.split(','))
    .pipe(z.array(z.enum(NAMES)))
    .optional(),
  rounds: z.coerce.number().int().positive().default(5),
  seconds: z.coerce.number().positive().default(3),
  soak: z.coerce.number().positive().optional(),
});

async function measure(options: z.infer<typeof Options>): Promise<Figures> {
  const fleet = await BenchFleet.start(TOKENS);
  const { port: referencePort, setup, stop } = await startReferences(fleet);
  try {
    const bench = { fleet, referencePort, ...options };
    const figures: Figures = { body_bytes: { paid: setup.paidBytes, free: setup.freeBytes } };
    for (const name of NAMES.filter((each) => options.only?.includes(each) ?? !options.soak)) {
      console.error(`Measuring ${name}`);
      Object.assign(figures, await SCENARIOS[name](bench));
    }
    if (options.soak) Object.assign(figures, await soak(bench, options.soak));
    return { ...figures, max_rss_mb: fleet.memory('VmHWM'), charges_checked: await fleet.checkBooks() };
  } finally {
    stop();
    await fleet.fleet.stop();
  }
}

const text = { type: 'string' } as const;
const options = Options.parse(
  parseArgs({ options: { json: { type: 'boolean' }, only: text, rounds: text, seconds: text, soak: text } }).values,
);
const figures = await measure(options);
console.log(
  options.json
    ? JSON.stringify(figures)
    : Object.entries(figures)
        .map(([name, value]) => `${name.padEnd(18)} ${JSON.stringify(value)}`)
        .join('\n'),
);
