// Prices 10,000 and 100,000 invented calls on the bundled rates, and compares the times in one run.
import { usageCost } from '@fairfeed/contracts/deployments';
import { residentMb } from '../bench/processes';
import { RAISED_LIMITS } from '../harness/launch';
import { startFleet } from '../harness/own-fleet';
import { PRICE_SOURCES } from './price-sources';

const MODELS = ['gpt-4o', 'gpt-5', 'o3', 'azure/gpt-4o', 'gpt-5-mini', 'grok-4', 'gemini-2.5-pro', 'claude-haiku-4-5'];
const ROUNDS = 5;

/** Short enough for 100,000 to fit the body's limit. `round` keeps the answer out of the caches. */
function fileOf(lines: number, round: number): string {
  const line = (_: unknown, index: number): string =>
    JSON.stringify({
      model: MODELS[index % MODELS.length],
      usage: { input_tokens: 1 + ((index * 7919 + round) % 90_000), output_tokens: index % 900 },
      at: `2026-${String(1 + (index % 11)).padStart(2, '0')}-${10 + (index % 19)}`,
    });
  return Array.from({ length: lines }, line).join('\n');
}

const fleet = await startFleet({ env: { ...RAISED_LIMITS, SAMPLE_MODELS: 'real', SOURCES: PRICE_SOURCES } });
try {
  const secondsFor = async (lines: number, round: number): Promise<number> => {
    const file = fileOf(lines, round);
    const start = performance.now();
    const { body, text } = await fleet.post(usageCost.path, file);
    if (body.counts?.priced !== lines) throw new Error(text.slice(0, 500));
    return (performance.now() - start) / 1000;
  };
  await secondsFor(10_000, ROUNDS);
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    times[0].push(await secondsFor(10_000, round));
    times[1].push(await secondsFor(100_000, round));
  }
  const [small = NaN, large = NaN] = times.map((each) => each.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)]);
  console.table({
    seconds_for_10000: Number(small.toFixed(2)),
    seconds_for_100000: Number(large.toFixed(2)),
    ratio: Number((large / small).toFixed(1)),
    engine_peak_rss_mb: residentMb(fleet.pids('verdict-engine')[0] as number, 'VmHWM'),
  });
} finally {
  await fleet.stop();
}
