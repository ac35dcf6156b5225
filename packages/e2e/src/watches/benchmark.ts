// In one fleet: the time from one price change to 5,000 webhooks, and from one advisory to 5,000.
import { setTimeout as sleep } from 'node:timers/promises';
import { startReceiver } from '@fairfeed/local-servers/testing';
import { publishAdvisories } from '../gate/advisory-export';
import { RAISED_LIMITS } from '../harness/launch';
import { startFleet } from '../harness/own-fleet';
import { Recording } from '../harness/recording';

const WATCHES = Number(process.argv[2] ?? 5000);
const PER_ACCOUNT = 25;
const GIVE_UP_MS = 300_000;
const PRICES = 'https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json';

const fleet = await startFleet({
  env: { ...RAISED_LIMITS, SOURCES: 'litellm,osv-pypi,osv-npm,cisa-kev,package-cohort' },
});
const receiver = await startReceiver();
const recording = new Recording(fleet.upstreamDir);

function setPrice(usdPerMillion: number): void {
  const rates = { input_cost_per_token: usdPerMillion / 1e6, output_cost_per_token: 0.00001 };
  recording.add(PRICES, { 'gpt-4o': { mode: 'chat', litellm_provider: 'openai', ...rates } });
}

async function register(specOf: (n: number) => object): Promise<void> {
  const buyer = await fleet.buyCredits(200);
  for (let first = 0; first < WATCHES; first += PER_ACCOUNT) {
    const calls = Array.from({ length: PER_ACCOUNT }, (_, n) =>
      buyer.post('/api/premium/watches', { spec: specOf(first + n), callback_url: receiver.url }),
    );
    for (const { status, text } of await Promise.all(calls)) if (status !== 200) throw new Error(text);
    // Each batch goes to an account of its own, which spares buying credits for hundreds.
    await fleet.query(`UPDATE watch.watch SET account_id = $1 WHERE account_id NOT LIKE 'batch %'`, [
      `batch ${crypto.randomUUID()}`,
    ]);
  }
}

/** Both times count from the commit of the change. */
async function fire(source: string): Promise<{ storedMs: number; deliveredMs: number }> {
  await fleet.query('DELETE FROM watch.delivery');
  await fleet.query('VACUUM ANALYZE');
  receiver.requests.length = 0;
  const count = async (sql: string): Promise<number> => Number((await fleet.query<{ n: string }>(sql))[0]?.n);
  const changes = `SELECT count(*) AS n FROM data.capture WHERE source = '${source}' AND added + changed > 0`;
  const before = await count(changes);
  const ingested = fleet.ingest(source);
  while ((await count(changes)) === before) await sleep(20);
  const start = performance.now();
  const until = async (isDone: () => boolean | Promise<boolean>): Promise<number> => {
    for (; !(await isDone()); await sleep(100))
      if (performance.now() - start > GIVE_UP_MS) throw new Error(`Only ${receiver.requests.length} arrived.`);
    return Math.round(performance.now() - start);
  };
  const storedMs = await until(async () => (await count('SELECT count(*) AS n FROM watch.delivery')) >= WATCHES);
  const deliveredMs = await until(() => receiver.requests.length >= WATCHES);
  await ingested;
  return { storedMs, deliveredMs };
}

try {
  setPrice(4);
  await fleet.ingest('litellm', '--accept-shrink');
  await register(() => ({ type: 'price', model: 'gpt-4o', field: 'inputPrice', op: 'changes' }));
  // No two stacks are alike: each has one of 50 versions of the package that gets the advisory, and nine others.
  await register((n) => ({
    type: 'stack',
    packages: [`pypi:vllm@1.${n % 50}`, ...Array.from({ length: 9 }, (_, k) => `pypi:sample-${k}-${n}@1.0`)],
  }));
  while ((await fleet.query(`SELECT FROM watch.watch WHERE checked_at = 'epoch' LIMIT 1`)).length) await sleep(500);

  setPrice(3);
  const price = await fire('litellm');
  publishAdvisories(recording, ['vllm']);
  const stack = await fire('osv-pypi');
  const ratio = (field: keyof typeof price): number => +(stack[field] / price[field]).toFixed(2);
  console.table({ price, stack, ratio: { storedMs: ratio('storedMs'), deliveredMs: ratio('deliveredMs') } });
} finally {
  await Promise.all([receiver.stop(), fleet.stop()]);
}
