import { zipSync } from 'fflate';
import { dayAgo, daysAgo, type Sample } from '../sample';
import { csv, gainOf, harnessTable } from './epoch-tables';
import { INVENTED_MODELS, type InventedModel } from './invented-models';

const CAPTURE_AGES = [20, 8, 0];

// The catalog's examples name a real model, which must not be given invented scores. These are its real ones, from
// Epoch AI's 'AI Benchmarking Hub' (epoch.ai/benchmarks, CC BY 4.0), April 2026.
const REAL = {
  version: 'gpt-4.1-2025-04-14',
  name: 'GPT-4.1',
  released: '2025-04-14',
  eci: 137.54,
  swe: 0.4854,
  gpqa: 0.6692,
};

function archive(now: Date, age: number): Uint8Array {
  const gain = (model: InventedModel): number => gainOf(model, age);
  const runs = (share: (model: InventedModel) => number, real: (string | number)[][] = []): Uint8Array =>
    csv('Model version,mean_score', [
      ...INVENTED_MODELS.map((model) => [`${model.id}_high`, share(model) + gain(model)]),
      ...real,
    ]);
  return zipSync({
    'epoch_capabilities_index.csv': csv('Model version,ECI Score,Release date,Model name', [
      ...INVENTED_MODELS.map((model) => [
        model.id,
        model.eci + 10 * gain(model),
        dayAgo(now, model.releasedDaysAgo),
        model.id,
      ]),
      [REAL.version, REAL.eci, REAL.released, REAL.name],
    ]),
    'swe_bench_verified.csv': runs((model) => model.swe, [[REAL.version, REAL.swe]]),
    'gpqa_diamond.csv': runs((model) => model.swe + 0.1, [[REAL.version, REAL.gpqa]]),
    'math_level_5.csv': runs((model) => model.eci / 160),
    'frontiermath.csv': runs((model) => (model.eci - 135) / 60),
    ...harnessTable(now, age),
  });
}

export const epoch: Sample = (now) =>
  CAPTURE_AGES.map((age) => ({
    url: 'https://epoch.ai/data/benchmark_data.zip',
    capturedAt: daysAgo(now, age),
    body: archive(now, age),
  }));

export const aiderPolyglot: Sample = (now) => [
  {
    url: 'https://raw.githubusercontent.com/Aider-AI/aider/main/aider/website/_data/polyglot_leaderboard.yml',
    capturedAt: daysAgo(now, 20),
    body: INVENTED_MODELS.map(
      ({ id, swe }) => `- model: ${id}\n  pass_rate_2: ${Math.round(100 * swe)}\n  date: ${dayAgo(now, 30)}\n`,
    ).join(''),
  },
];

export const evalPlus: Sample = () => [
  {
    url: 'https://evalplus.github.io/results.json',
    body: Object.fromEntries(INVENTED_MODELS.map(({ id, eci }) => [id, { 'pass@1': { humaneval: eci - 60 } }])),
  },
];

export const llmStats: Sample = () =>
  INVENTED_MODELS.slice(0, 3).map(({ id, swe }) => ({
    url: `https://raw.githubusercontent.com/JonathanChavezTamales/llm-leaderboard/main/data/organizations/sample/models/${id}/benchmarks.json`,
    body: [{ benchmark_id: 'mmlu-pro', model_id: id, score: swe + 0.05, is_self_reported: true }],
  }));
