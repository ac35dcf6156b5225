// npm run bench:questions -- [--rounds 3] [--seconds 4]. It needs wrk, and reads the recording in FAIRFEED_RECORDING if one is given.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { BenchFleet } from './bench-fleet';
import { startReferences } from './references';
import { median, rounded } from './scenarios';
import { Wrk, type Driven } from './wrk';

const TOKENS = 1000;
const PROJECTION = '/api/premium/cost/projection?model=gpt-4o&output_tokens_per_day=200000&input_tokens_per_day=';
const QUESTIONS = {
  repeated: `${PROJECTION}1000000`,
  new_projection: `${PROJECTION}#`,
  new_route_verdict: '/api/premium/route-verdict?task=code&budget=10.#',
  new_package_verdict: '/api/premium/security/package-verdict?ecosystem=PyPI&package=litellm&version=1.0.#',
  new_choice: '/api/premium/models/choose?task=code&needs=tools&requests_per_day=#',
};

const text = { type: 'string' } as const;
const { rounds, seconds } = z
  .object({ rounds: z.coerce.number().int().positive().default(3), seconds: z.coerce.number().positive().default(4) })
  .parse(parseArgs({ options: { rounds: text, seconds: text } }).values);

const fleet = await BenchFleet.onWholeCatalog(TOKENS, process.env.FAIRFEED_RECORDING);
const references = await startReferences(fleet);
try {
  for (const path of Object.values(QUESTIONS)) {
    const { body } = await fleet.ask(path.replace('#', '1'));
    if (body.billing.no_charge_reason) throw new Error(`${path} is not charged, so it would not be a fair measure.`);
  }
  const wrk = new Wrk(fleet.tokens);
  const [busy, alone] = [
    { seconds, connections: 64 },
    { seconds: 1, connections: 1 },
  ];
  const storedBefore = await fleet.callsStored();
  const results: Record<string, Driven>[] = [];
  // The first round warms the compilers and the caches, and is left out.
  for (let round = 0; round <= rounds; round++) {
    const result: Record<string, Driven> = {
      baseline: await wrk.run(references.port, '/baseline', busy),
      baselineAlone: await wrk.run(references.port, '/baseline', alone),
      alone: await wrk.run(fleet.port, QUESTIONS.new_projection, alone),
    };
    for (const [name, path] of Object.entries(QUESTIONS)) result[name] = await wrk.run(fleet.port, path, busy);
    if (round > 0) results.push(result);
    // What the fleet still has to do must not be charged to the next baseline.
    await sleep(2000);
  }
  const middle = (figure: (round: Record<string, Driven>) => number): number => rounded(median(results.map(figure)));
  const ratio = (field: keyof Driven, name: string, base: string): number =>
    middle((round) => (round[name]?.[field] ?? NaN) / (round[base]?.[field] ?? NaN));
  const stored = await fleet.callsStored();
  const audit = await fleet.fleet.cli('audit');
  if (audit.status !== 0) throw new Error(audit.output);

  console.table({
    ...Object.fromEntries(Object.keys(QUESTIONS).map((name) => [name, ratio('perSecond', name, 'baseline')])),
    latency_ratio: ratio('p50Micros', 'alone', 'baselineAlone'),
    bytes_per_call: Math.round((stored.bytes - storedBefore.bytes) / (stored.calls - storedBefore.calls)),
    baseline_per_second: middle(({ baseline }) => baseline?.perSecond ?? NaN),
    generator_cpu_share: middle((round) => Math.max(...Object.values(round).map((each) => each.generatorShare))),
  });
} finally {
  references.stop();
  await fleet.fleet.stop();
}
