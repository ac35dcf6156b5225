// Prices real records here, with LiteLLM and with genai-prices, and has LiteLLM load our cost map.
//   npm run compare:costs -- USAGE_DIR [RECORDING]
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { costMap, usageCost } from '@fairfeed/contracts/deployments';
import { z } from 'zod';
import { RAISED_LIMITS } from '../harness/launch';
import { type OwnFleet, startFleet } from '../harness/own-fleet';
import { PRICE_SOURCES } from './price-sources';
import { isWithinOnePercent, readRealUsage, type RealRecord, toLines } from './real-usage';

const PEERS = 'packages/e2e/src/deployments/peers';
const ENVIRONMENT = process.env.PEERS_VENV ?? '.local/cost-peers';
const PYTHON = `${ENVIRONMENT}/bin/python`;

type Costs = (number | null)[];

function scoreOf(records: readonly RealRecord[], costs: Costs): object {
  const billed = records.flatMap(({ billedUsd }, index) =>
    billedUsd === null ? [] : { billedUsd, cost: costs[index] ?? null },
  );
  const priced = billed.flatMap(({ billedUsd, cost }) => (cost === null ? [] : { billedUsd, cost }));
  const sum = (valueOf: (row: (typeof priced)[number]) => number): number =>
    priced.reduce((total, row) => total + valueOf(row), 0);
  return {
    priced: `${costs.filter((cost) => cost !== null).length} of ${records.length}`,
    billed_priced: `${priced.length} of ${billed.length}`,
    within_1_pct: priced.filter(({ cost, billedUsd }) => isWithinOnePercent(cost, billedUsd)).length,
    error_pct_of_priced_bills: Number(
      ((100 * sum((row) => Math.abs(row.cost - row.billedUsd))) / sum((row) => row.billedUsd)).toFixed(1),
    ),
  };
}

async function compare(fleet: OwnFleet, records: readonly RealRecord[]): Promise<void> {
  const { lines = [], unpriced } = usageCost.response.parse(
    (await fleet.post(`${usageCost.path}?lines=true`, toLines(records))).body,
  );
  const byIndex = new Map(lines.map((line) => [line.index, line]));
  const ours = (completeOnly: boolean): Costs =>
    records.map((_, index) => {
      const line = byIndex.get(index);
      return line && (line.complete || !completeOnly) ? line.cost_usd : null;
    });
  const output = execFileSync(PYTHON, [`${PEERS}/price_records.py`], { input: JSON.stringify(records), stdio: 'pipe' });
  const peers = z.record(z.string(), z.array(z.number().nullable())).parse(JSON.parse(output.toString()));
  const all = { fairfeed: ours(false), 'fairfeed, complete lines': ours(true), ...peers };
  console.table(Object.fromEntries(Object.entries(all).map(([name, costs]) => [name, scoreOf(records, costs)])));

  for (const { index, deployment, cost_usd, complete, not_measured } of lines) {
    const billed = records[index]?.billedUsd;
    if (billed == null || isWithinOnePercent(cost_usd, billed)) continue;
    console.log(
      `${deployment.id}: ${cost_usd}, billed ${billed}. ${complete ? 'Marked complete.' : not_measured.join(' ')}`,
    );
  }
  for (const { index, reason } of unpriced) console.log(`${records[index]?.model}: unpriced. ${reason}`);
}

/** The model is one that LiteLLM's own map lacks, so only ours can have priced it. */
async function checkCostMap(fleet: OwnFleet): Promise<void> {
  const { map, corrections } = costMap.response.parse((await fleet.get(costMap.path)).body);
  const isPlain = (key: string): boolean =>
    /^(deepinfra|together_ai)\//.test(key) && !!map[key]?.cache_read_input_token_cost;
  const key = corrections.find((each) => each.change === 'added' && isPlain(each.key))?.key ?? '';
  const rate = (field: string): number => z.number().parse(map[key]?.[field]);
  const expected =
    6000 * rate('input_cost_per_token') +
    4000 * rate('cache_read_input_token_cost') +
    1000 * rate('output_cost_per_token');

  const server = createServer((_, response) => response.end(JSON.stringify(map)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/map.json`;
    const env = { ...process.env, MODEL_COST_MAP_MAX_SHRINK_RATIO: '0.1' };
    const { stdout } = await promisify(execFile)(PYTHON, [`${PEERS}/load_cost_map.py`, url, key], { env });
    const { source, cost } = z.object({ source: z.string(), cost: z.number() }).parse(JSON.parse(stdout));
    if (source !== 'remote' || !isWithinOnePercent(cost, expected))
      throw new Error(`LiteLLM gave ${stdout}, and ${expected} is right.`);
    console.log(
      `LiteLLM loaded our map of ${Object.keys(map).length} entries, and priced a call to ${key} at ${cost} USD, as it should.`,
    );
  } finally {
    server.close();
  }
}

const [usageDir, upstream] = process.argv.slice(2);
if (!usageDir) throw new Error('Give a folder of <provider>.jsonl files.');
if (!existsSync(PYTHON)) execFileSync('python3', ['-m', 'venv', ENVIRONMENT], { stdio: 'inherit' });
execFileSync(PYTHON, ['-m', 'pip', 'install', '--quiet', '-r', `${PEERS}/requirements.txt`], { stdio: 'inherit' });

const fleet = await startFleet({ upstream, env: { ...RAISED_LIMITS, SAMPLE_MODELS: 'real', SOURCES: PRICE_SOURCES } });
try {
  await compare(fleet, readRealUsage(usageDir));
  await checkCostMap(fleet);
} finally {
  await fleet.stop();
}
