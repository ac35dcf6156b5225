// npm run bench -- [--json] [--only references,growth,ceilings,overload,stalls] [--rounds 5] [--seconds 4] [--soak MINUTES]
// It needs wrk, and reads the recording in FAIRFEED_RECORDING if one is given.
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { BenchFleet } from './bench-fleet';
import { measureCeilings } from './ceilings';
import type { Figures } from './figures';
import { compareWithTenTimes } from './growth';
import { compareWithReferences } from './questions';
import { overload, soak, stalls } from './stress';

const TOKENS = 1000;
const NAMES = ['references', 'growth', 'ceilings', 'overload', 'stalls'] as const;

const text = { type: 'string' } as const;
const options = z
  .object({
    json: z.boolean().default(false),
    only: z
      .string()
      .transform((names) => names.split(','))
      .pipe(z.array(z.enum(NAMES)))
      .optional(),
    rounds: z.coerce.number().int().positive().default(5),
    seconds: z.coerce.number().positive().default(4),
    soak: z.coerce.number().positive().optional(),
  })
  .parse(
    parseArgs({ options: { json: { type: 'boolean' }, only: text, rounds: text, seconds: text, soak: text } }).values,
  );

const peakMb: Record<string, number> = {};
let chargesChecked = 0;

async function using(starting: Promise<BenchFleet>, work: (fleet: BenchFleet) => Promise<Figures>): Promise<Figures> {
  const fleet = await starting;
  return work(fleet).finally(() => fleet.fleet.stop());
}

/** Each scenario has a fleet of its own, whose books must balance afterwards. */
function audited(starting: Promise<BenchFleet>, work: (fleet: BenchFleet) => Promise<Figures>): Promise<Figures> {
  return using(starting, async (fleet) => {
    const figures = await work(fleet);
    for (const [name, mb] of Object.entries(fleet.memory('VmHWM'))) peakMb[name] = Math.max(peakMb[name] ?? 0, mb);
    chargesChecked += await fleet.checkBooks();
    return figures;
  });
}

const wholeCatalog = (): Promise<BenchFleet> => BenchFleet.onWholeCatalog(TOKENS, process.env.FAIRFEED_RECORDING);
const SCENARIOS: Record<(typeof NAMES)[number], () => Promise<Figures>> = {
  references: () => audited(wholeCatalog(), (fleet) => compareWithReferences(fleet, options)),
  growth: () =>
    audited(wholeCatalog(), (small) => using(wholeCatalog(), (large) => compareWithTenTimes(small, large, options))),
  ceilings: () => audited(BenchFleet.start(TOKENS), (fleet) => measureCeilings(fleet, options)),
  overload: () => audited(BenchFleet.start(TOKENS), (fleet) => overload(fleet, options)),
  stalls: () => audited(BenchFleet.start(TOKENS), (fleet) => stalls(fleet, options)),
};

const figures: Figures = {};
for (const name of NAMES.filter((each) => options.only?.includes(each) ?? !options.soak)) {
  console.error(`Measuring ${name}`);
  Object.assign(figures, await SCENARIOS[name]());
}
const minutes = options.soak;
if (minutes) Object.assign(figures, await audited(BenchFleet.start(TOKENS), (fleet) => soak(fleet, minutes)));
Object.assign(figures, { max_rss_mb: peakMb, charges_checked: chargesChecked });
console.log(
  options.json
    ? JSON.stringify(figures)
    : Object.entries(figures)
        .map(([name, value]) => `${name.padEnd(22)} ${JSON.stringify(value)}`)
        .join('\n'),
);
