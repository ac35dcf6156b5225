import { z } from 'zod';
import { defineDataset, MAX_AGE } from '../core/dataset';

const Day = z.iso.date();
const Price = z.number().nonnegative().nullable();

export const PriceSourceId = z.enum(['litellm', 'models-dev', 'genai-prices']);

/** One source's row for one model at one host. Prices are USD per million tokens, and null where unknown. */
export const ModelListing = z.object({
  source: PriceSourceId,
  host: z.string(),
  /** As the source spells it. Which model that is, is worked out on reading. */
  model: z.string(),
  /** Shared by every spelling of the model and its snapshots. */
  lineage: z.string(),
  input: Price,
  output: Price,
  context_window: z.int().positive().nullable(),
  features: z.array(z.string()),
  name: z.string().nullable(),
  family: z.string().nullable(),
  released: z.string().nullable(),
  open_weights: z.boolean().nullable(),
});
export type ModelListing = z.infer<typeof ModelListing>;

export const modelPrices = defineDataset({
  name: 'model-prices',
  summary: 'What each price source lists for each model and host.',
  record: ModelListing,
  key: (row) => `${row.host} ${row.model}`,
  index: (row) => ({ tags: [row.lineage] }),
  freshWhen: 'any-source',
});

export const HostProfile = z.object({ host: z.string(), name: z.string(), url: z.string().nullable() });
export type HostProfile = z.infer<typeof HostProfile>;

export const modelHosts = defineDataset({
  name: 'model-hosts',
  summary: 'The name and documentation page of each host.',
  record: HostProfile,
  key: (row) => row.host,
  freshWhen: 'any-source',
  public: false,
});

export const HostSpeed = z.object({ host: z.string(), model: z.string(), output_tps: z.number().positive() });
export type HostSpeed = z.infer<typeof HostSpeed>;

export const hostThroughput = defineDataset({
  name: 'host-throughput',
  summary: 'Output tokens a second for each model and host, from the latest probe of the Hugging Face router.',
  retention: { kind: 'daily-versions' },
  record: HostSpeed,
  key: (row) => `${row.host} ${row.model}`,
});

/** Where two speak of one model at one host, the earlier counts. */
export const RETIREMENT_SOURCES = ['deprecations-info', 'litellm', 'models-dev'] as const;

export const RetirementNotice = z.object({
  source: z.enum(RETIREMENT_SOURCES),
  host: z.string(),
  model: z.string(),
  deprecated_on: Day.nullable(),
  sunset_on: Day.nullable(),
  replacements: z.array(z.string()),
  notes: z.string().nullable(),
  url: z.string().nullable(),
});
export type RetirementNotice = z.infer<typeof RetirementNotice>;

export const modelDeprecations = defineDataset({
  name: 'model-deprecations',
  summary: 'When each host retires a model.',
  record: RetirementNotice,
  key: (row) => `${row.host} ${row.model}`,
});

/** The benchmarks that series and comparisons serve. */
export const NAMED_BENCHMARKS = ['swe_bench', 'mmlu_pro', 'gpqa_diamond', 'math', 'human_eval'] as const;
/** Epoch AI's capabilities index, which is stored as one more benchmark. */
export const ECI = 'eci';

export const BenchmarkScore = z.object({
  source: z.enum(['epoch-benchmarks', 'evalplus', 'llm-stats']),
  benchmark: z.string(),
  model: z.string(),
  /** The best run, in percent. The ECI has a scale of its own. */
  score: z.number(),
  /** Epoch's name for the model, which its variants share. */
  name: z.string().nullable(),
  released: Day.nullable(),
  self_reported: z.boolean(),
});
export type BenchmarkScore = z.infer<typeof BenchmarkScore>;

export const benchmarkScores = defineDataset({
  name: 'benchmark-scores',
  summary: "Each model's best run on each benchmark.",
  record: BenchmarkScore,
  key: (row) => `${row.benchmark} ${row.model}`,
  index: (row) => ({ tags: [row.benchmark] }),
});

export const HarnessResult = z.object({
  benchmark: z.enum(['aider_polyglot', 'terminal_bench']),
  harness: z.string(),
  model: z.string(),
  score: z.number().min(0).max(100),
  reported_at: Day.nullable(),
  source_url: z.string().nullable(),
  /** What the model wrote on one task, reasoning included, where the leaderboard says. */
  output_tokens: z.int().positive().optional(),
});
export type HarnessResult = z.infer<typeof HarnessResult>;

export const harnessResults = defineDataset({
  name: 'harness-results',
  summary: 'The best score of each coding harness with each model.',
  record: HarnessResult,
  upgrades: [(withoutTokens) => withoutTokens],
  key: (row) => `${row.benchmark} ${row.harness} ${row.model}`,
});

export const PROTOCOLS = ['mcp', 'x402', 'a2a'] as const;

export const SubstrateRelease = z.object({
  project: z.string(),
  kind: z.enum(['protocol', 'framework']),
  /** The names under which the project is installed. */
  packages: z.array(z.string()),
  version: z.string(),
  prerelease: z.boolean(),
  published_at: z.iso.datetime(),
  url: z.string(),
});
export type SubstrateRelease = z.infer<typeof SubstrateRelease>;

export const substrateReleases = defineDataset({
  name: 'substrate-releases',
  summary: 'Releases of the agent protocols and frameworks.',
  covers: 'all',
  record: SubstrateRelease,
  key: (row) => `${row.project} ${row.version}`,
});

const checked = { source_url: z.url(), checked_on: Day };

export const ContaminationRisk = z.enum(['low', 'medium', 'high']);
export const BenchmarkStatus = z.enum(['active', 'saturated', 'deprecated']);
export const BENCHMARK_CATEGORIES = ['general', 'code', 'reasoning', 'math', 'knowledge'] as const;

export const BenchmarkEntry = z.object({
  id: z.string(),
  name: z.string(),
  category: z.enum(BENCHMARK_CATEGORIES),
  status: BenchmarkStatus,
  contamination_risk: ContaminationRisk,
  /** Null for an index with no ceiling. */
  max_score: z.number().positive().nullable(),
  reason: z.string(),
  leaderboard_url: z.url().nullable(),
  ...checked,
});
export type BenchmarkEntry = z.infer<typeof BenchmarkEntry>;

export const benchmarkRegistry = defineDataset({
  name: 'benchmark-registry',
  summary: 'How far each benchmark is contaminated or saturated.',
  timeless: true,
  record: BenchmarkEntry,
  key: (row) => row.id,
  maxAgeSeconds: MAX_AGE.curated,
});

export const ModelAlias = z.object({ alias: z.string(), model: z.string(), ...checked });
export type ModelAlias = z.infer<typeof ModelAlias>;

export const modelAliases = defineDataset({
  name: 'model-aliases',
  summary: 'Names for a listed model that no spelling rule can find.',
  timeless: true,
  record: ModelAlias,
  key: (row) => row.alias,
  maxAgeSeconds: MAX_AGE.curated,
});

export const UsageRank = z.object({
  model: z.string(),
  rank: z.int().positive(),
  share_pct: z.number().min(0).max(100).nullable().default(null),
  trend: z.enum(['up', 'flat', 'down']).nullable().default(null),
  ...checked,
});
export type UsageRank = z.infer<typeof UsageRank>;

export const modelUsage = defineDataset({
  name: 'model-usage',
  summary: 'The models that are most used, where the operator has a ranking.',
  record: UsageRank,
  key: (row) => row.model,
  maxAgeSeconds: MAX_AGE.curated,
});
