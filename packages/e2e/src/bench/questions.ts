// The fleet's speed on each kind of question, against the references.
import { setTimeout as sleep } from 'node:timers/promises';
import { FREE_PATH, type BenchFleet, type Charged } from './bench-fleet';
import { alternate, CONNECTIONS, middleOf, type Figures, type Rounds } from './figures';
import { startReferences } from './references';
import type { Driven } from './wrk';

const PROJECTION = '/api/premium/cost/projection?model=gpt-4o&output_tokens_per_day=200000&input_tokens_per_day=';

/** Each `#` is a number that no call has used before. */
export const QUESTIONS = {
  paid: `${PROJECTION}1000000`,
  uncached: `${PROJECTION}#`,
  route_verdict: '/api/premium/route-verdict?task=code&budget=10.#',
  package_verdict: '/api/premium/security/package-verdict?ecosystem=PyPI&package=litellm&version=1.0.#',
  choose: '/api/premium/models/choose?task=code&needs=tools&requests_per_day=#',
};
export type Question = keyof typeof QUESTIONS;

export function byQuestion<Value>(valueOf: (question: Question) => Value): Record<Question, Value> {
  const entries = (Object.keys(QUESTIONS) as Question[]).map((question) => [question, valueOf(question)]);
  return Object.fromEntries(entries) as Record<Question, Value>;
}

export async function requireCharged(fleet: BenchFleet): Promise<void> {
  for (const path of Object.values(QUESTIONS)) {
    const { body } = await fleet.ask(path.replace('#', '1'));
    if (body.billing.no_charge_reason) throw new Error(`${path} is not charged, so it would not be a fair measure.`);
  }
}

export async function compareWithReferences(fleet: BenchFleet, { rounds, seconds }: Rounds): Promise<Figures> {
  await requireCharged(fleet);
  const references = await startReferences(fleet);
  const [busy, brief, alone] = [
    { seconds, connections: CONNECTIONS },
    { seconds: seconds / 2, connections: CONNECTIONS },
    { seconds: seconds / 2, connections: 1 },
  ];
  const storedBefore = await fleet.callsStored();
  const runs = {
    // What the fleet still has to do must not be charged to a reference.
    baseline: () => sleep(1000).then(() => fleet.wrk.run(references.port, '/baseline', busy)),
    baselineAlone: () => fleet.wrk.run(references.port, '/baseline', alone),
    bare: () => fleet.wrk.run(references.port, '/bare', brief),
    free: () => fleet.wrk.run(fleet.port, FREE_PATH, brief),
    alone: () => fleet.drive(QUESTIONS.uncached, alone),
    hot: () => fleet.drive(QUESTIONS.paid, { ...busy, tokens: 1 }),
    ...byQuestion((question) => (): Promise<Charged> => fleet.drive(QUESTIONS[question], busy)),
  };
  const results = await alternate(rounds, runs).finally(() => references.stop());
  await fleet.checkBooks();
  const stored = await fleet.callsStored();

  type Run = keyof typeof runs;
  const middle = middleOf(results);
  const ratio = (run: Run, base: Run, field: keyof Driven = 'perSecond'): number =>
    middle((round) => round[run][field] / round[base][field]);
  const byRun = (field: keyof Driven): Figures =>
    Object.fromEntries((Object.keys(runs) as Run[]).map((run) => [run, middle((round) => round[run][field])]));
  const cpuOf = (question: Question): Figures =>
    Object.fromEntries(
      Object.keys(fleet.cpu()).map((name) => [name, middle((round) => round[question].cpuMicros[name] ?? NaN)]),
    );
  return {
    ...Object.fromEntries(Object.values(byQuestion((each) => [`${each}_ratio`, ratio(each, 'baseline')]))),
    latency_ratio: ratio('alone', 'baselineAlone', 'p50Micros'),
    hot_token_ratio: ratio('hot', 'paid'),
    tail_ratio: middle(({ paid }) => paid.p99Micros / paid.p50Micros),
    free_ratio: ratio('free', 'bare'),
    bytes_per_call: Math.round((stored.bytes - storedBefore.bytes) / (stored.calls - storedBefore.calls)),
    calls_per_second: byRun('perSecond'),
    generator_cpu_share: byRun('generatorShare'),
    cpu_us_per_call: cpuOf('paid'),
    cpu_us_per_new_call: byQuestion(cpuOf),
    body_bytes: { paid: references.setup.paidBytes, free: references.setup.freeBytes },
  };
}
