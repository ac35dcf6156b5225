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

const Tree = z.object({ tree: z.array(z.object({ path: z.string(), sha: z.string() })) });
const Named = z.looseObject({ benchmark_id: z.string() });
const Row = z.object({
  benchmark_id: z.string(),
  model_id: z.string(),
  score: z.number().min(0).max(1),
  is_self_reported: z.boolean(),
});

/** The git hash of each file when it was last stored. */
const Cursor = z.record(z.string(), z.string()).default({});

async function scoreFiles(http: Http): Promise<{ url: string; sha: string | undefined }[]> {
  const shas = new Map<string, string>();
  const listed = async (): Promise<string[]> => {
    for (const { path, sha } of (await http.json(TREE, Tree)).tree)
      if (SCORE_FILE.test(path)) shas.set(FILES + path, sha);
    return [...shas.keys()];
  };
  const urls = await http.listing(FILES, listed, (url) => SCORE_FILE.test(url));
  return atLeastOne(
    urls.map((url) => ({ url, sha: shas.get(url) })),
    FILES,
  );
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
  async collect({ http, keepValid, snapshot, append, part, cursor }) {
    const held = (cursor.value = Cursor.parse(cursor.value));
    for (const { url, sha } of await scoreFiles(http)) {
      const partition = SCORE_FILE.exec(url)?.[1] ?? url;
      // A file that has not changed is as good as read.
      if (sha && held[partition] === sha) {
        await append(benchmarkScores, [], { partition });
        continue;
      }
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
        if (sha) held[partition] = sha;
      });
    }
  },
});
