import { benchmarkScores } from '@fairfeed/contracts/models';
import { z } from 'zod';
import { defineSource } from '../../../collecting';
import type { Http } from '../../../collecting/upstream/http';
import { atLeastOne } from '../../../knowledge/at-least-one';
import { toPercent } from './best-first';

const REPOSITORY = 'JonathanChavezTamales/llm-leaderboard';
const FILES = `https://raw.githubusercontent.com/${REPOSITORY}/main/`;
const TREE = `https://api.github.com/repos/${REPOSITORY}/git/trees/main?recursive=1`;
const SCORE_FILE = /data\/organizations\/[^/]+\/models\/([^/]+)\/benchmarks\.json$/;

/** Its other benchmarks are either Epoch's too, or variants that cannot be compared with Epoch's runs. */
const BENCHMARKS = new Map([
  ['mmlu-pro', 'mmlu_pro'],
  ['humaneval', 'human_eval'],
]);

const Tree = z.object({ tree: z.array(z.object({ path: z.string() })) });
const Named = z.looseObject({ benchmark_id: z.string() });
const Row = z.object({
  benchmark_id: z.string(),
  model_id: z.string(),
  score: z.number().min(0).max(1),
  is_self_reported: z.boolean(),
});

async function scoreFiles(http: Http): Promise<string[]> {
  const listed = async (): Promise<string[]> =>
    (await http.json(TREE, Tree)).tree.map(({ path }) => FILES + path).filter((url) => SCORE_FILE.test(url));
  return atLeastOne([...(await http.listing(FILES, listed, (url) => SCORE_FILE.test(url)))], FILES);
}

export const llmStats = defineSource({
  id: 'llm-stats',
  attribution: {
    source: 'LLM Stats',
    source_url: `https://github.com/${REPOSITORY}`,
    license: 'CC-BY-4.0',
    redistribution: 'commercial-permitted',
  },
  schedule: '50 7 * * *',
  datasets: [benchmarkScores],
  urls: [FILES],
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot, part }) {
    for (const url of await scoreFiles(http)) {
      const partition = SCORE_FILE.exec(url)?.[1] ?? url;
      await part(partition, async () => {
        const wanted = (await http.json(url, z.array(Named))).filter(({ benchmark_id }) =>
          BENCHMARKS.has(benchmark_id),
        );
        const scores = keepValid(Row, wanted).map((row) => ({
          source: 'llm-stats' as const,
          benchmark: BENCHMARKS.get(row.benchmark_id) ?? row.benchmark_id,
          model: row.model_id,
          score: toPercent(row.score),
          name: null,
          released: null,
          self_reported: row.is_self_reported,
        }));
        await snapshot(benchmarkScores, scores, { partition });
      });
    }
  },
});
