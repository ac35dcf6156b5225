import { type Attribution, groupBy } from '@fairfeed/contracts';
import { benchmarkScores, ECI, harnessResults } from '@fairfeed/contracts/models';
import { withoutEffort } from '@fairfeed/model-identity';
import { z } from 'zod';
import { defineSource, SourceError } from '../../../collecting';
import { atLeastOne } from '../../../knowledge/at-least-one';
import { bestFirst, toPercent } from './best-first';
import { type Cells, EPOCH_ARCHIVE, readEpochTables } from './epoch-archive';

/** Epoch's own runs. The archive's other files are copies of others' leaderboards, under their licences. */
const OWN_RUNS = {
  swe_bench: 'swe_bench_verified.csv',
  gpqa_diamond: 'gpqa_diamond.csv',
  math: 'math_level_5.csv',
  frontiermath: 'frontiermath.csv',
  frontiermath_v2: 'frontiermath_tiers_1_3_v2.csv',
};
/** More of its own runs, which only help to estimate an index. An archive may lack them. */
const FURTHER_RUNS = {
  frontiermath_tier_4: 'frontiermath_tier_4.csv',
  mock_aime: 'otis_mock_aime_2024_2025.csv',
  simpleqa_verified: 'simpleqa_verified.csv',
  chess_puzzles: 'chess_puzzles.csv',
};
const INDEX_BY_VERSION = 'epoch_capabilities_index.csv';
const INDEX_BY_NAME = 'eci_scores.csv';
const VERSIONS = 'model_metadata.csv';
const TERMINAL_BENCH = 'terminalbench_external.csv';

const Day = z
  .string()
  .transform((text) => text.slice(0, 10))
  .pipe(z.iso.date())
  .nullable()
  .catch(null);
const Share = z.coerce.number().min(0).max(1).transform(toPercent);
const Run = z.object({ model: z.string().transform(withoutEffort), name: z.string().nullable(), released: Day });
const IndexRun = Run.extend({ score: z.coerce.number().transform((points) => Number(points.toFixed(2))) });
const ScoredRun = Run.extend({ score: Share });

/** Most rows of the index have no score, and some runs name no model. Neither is a fault. */
function runsIn(rows: readonly Cells[], scoreColumn: string): unknown[] {
  return rows
    .filter((row) => row['model version'] && row[scoreColumn])
    .map((row) => ({
      model: row['model version'],
      name: row['model name'] || null,
      released: row['release date'],
      score: row[scoreColumn],
    }));
}

/** The index has been published with a row for each version, and with a row for each model beside a list of versions. */
function indexRows(tables: ReadonlyMap<string, Cells[]>): Cells[] {
  const versions = groupBy(tables.get(VERSIONS) ?? [], (row) => row['model group'] ?? '');
  const byName = tables.get(INDEX_BY_NAME)?.flatMap(({ model = '', eci, date }) =>
    (versions.get(model)?.map((row) => row['model version']) ?? [model]).map((version) => ({
      'model version': version,
      'model name': model,
      'release date': date,
      'eci score': eci,
    })),
  );
  return byName ?? tables.get(INDEX_BY_VERSION) ?? [];
}

const attribution: Attribution = {
  source: "Epoch AI, 'AI Benchmarking Hub'",
  source_url: 'https://epoch.ai/benchmarks',
  license: 'CC-BY-4.0',
  redistribution: 'commercial-permitted',
};

export const epochBenchmarks = defineSource({
  id: 'epoch-benchmarks',
  attribution,
  schedule: '10 7 * * *',
  datasets: [benchmarkScores],
  urls: [EPOCH_ARCHIVE],
  conditional: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot, part }) {
    const tables = await readEpochTables(http, [
      ...Object.values({ ...OWN_RUNS, ...FURTHER_RUNS }),
      INDEX_BY_VERSION,
      INDEX_BY_NAME,
      VERSIONS,
    ]);
    const store = (benchmark: string, runs: z.infer<typeof ScoredRun>[]): Promise<void> => {
      const scores = bestFirst(atLeastOne(runs, `${benchmark} in ${EPOCH_ARCHIVE}`));
      const records = scores.map((run) => ({
        ...run,
        source: 'epoch-benchmarks' as const,
        benchmark,
        self_reported: false,
      }));
      return snapshot(benchmarkScores, records, { partition: benchmark });
    };
    // Every ranking rests on the index, so an archive without it must not renew their freshness.
    await store(ECI, keepValid(IndexRun, runsIn(indexRows(tables), 'eci score')));
    const further = Object.entries(FURTHER_RUNS).filter(([, file]) => tables.has(file));
    for (const [benchmark, file] of [...Object.entries(OWN_RUNS), ...further]) {
      // The second version has other problems, and so its own id. The first is then no longer renewed, and goes stale.
      if (benchmark === (tables.has(OWN_RUNS.frontiermath_v2) ? 'frontiermath' : 'frontiermath_v2')) continue;
      await part(file, () => store(benchmark, keepValid(ScoredRun, runsIn(tables.get(file) ?? [], 'mean score'))));
    }
  },
});

const HarnessRun = z.object({
  'model version': z.string().transform((version) => version.replace(/_unknown$/, '')),
  agent: z.string().min(1),
  'accuracy mean': Share,
  'run date': Day,
  'source link': z.url().nullable().catch(null),
});

export const terminalBench = defineSource({
  id: 'epoch-terminal-bench',
  attribution: {
    ...attribution,
    source: 'Terminal-Bench, as copied by Epoch AI',
    license: 'unknown',
    redistribution: 'unknown',
  },
  schedule: '20 7 * * *',
  datasets: [harnessResults],
  urls: [EPOCH_ARCHIVE],
  conditional: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const rows = (await readEpochTables(http, [TERMINAL_BENCH])).get(TERMINAL_BENCH);
    if (!rows) throw new SourceError('malformed', `${EPOCH_ARCHIVE} holds no ${TERMINAL_BENCH}.`);
    const scored = rows.filter((row) => row['model version'] && row['accuracy mean']);
    const results = keepValid(HarnessRun, atLeastOne(scored, TERMINAL_BENCH)).map((run) => ({
      benchmark: 'terminal_bench' as const,
      harness: run.agent,
      model: run['model version'],
      score: run['accuracy mean'],
      reported_at: run['run date'],
      source_url: run['source link'],
    }));
    await snapshot(harnessResults, bestFirst(results));
  },
});
