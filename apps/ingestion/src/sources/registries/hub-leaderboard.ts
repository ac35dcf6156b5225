import { hubScores, type HubScore } from '@fairfeed/contracts/registries';
import { z } from 'zod';
import { atLeastOne } from '../../knowledge/at-least-one';
import { defineSource, SourceError } from '../../collecting';

const API = 'https://datasets-server.huggingface.co/rows';
/** 100 rows is the most that a page may hold. */
const ROWS = `${API}?dataset=open-llm-leaderboard/contents&config=default&split=train&length=100`;
const BENCHMARKS = ['IFEval', 'BBH', 'MATH Lvl 5', 'GPQA', 'MUSR', 'MMLU-PRO'];

const Page = z.object({ rows: z.array(z.object({ row: z.unknown() })), num_rows_total: z.int().max(100_000) });

const Run = z
  .looseObject({ fullname: z.string().min(1), 'Average ⬆️': z.number(), 'Hub License': z.string().nullish() })
  .transform((run): HubScore => ({
    model_id: run.fullname,
    average: run['Average ⬆️'],
    license: run['Hub License'] || null,
    scores: Object.fromEntries(
      BENCHMARKS.flatMap((name) => (typeof run[name] === 'number' ? [[name, run[name]]] : [])),
    ),
  }));

export const hubLeaderboard = defineSource({
  id: 'modelhub-leaderboard',
  attribution: {
    source: 'Open LLM Leaderboard',
    source_url: 'https://huggingface.co/datasets/open-llm-leaderboard/contents',
    license: 'unknown',
    redistribution: 'unknown',
  },
  schedule: '45 4 * * *',
  datasets: [hubScores],
  urls: [API],
  requestGapMs: 1000,
  provenOnRealAnswer: false,
  async collect({ http, keepValid, snapshot }) {
    const rows: unknown[] = [];
    // Ranks need every row, so a missing page fails the run.
    for (let total = 1; rows.length < total;) {
      const page = await http.json(`${ROWS}&offset=${rows.length}`, Page);
      total = page.num_rows_total;
      if (!page.rows.length && total) throw new SourceError('malformed', `The rows end at ${rows.length} of ${total}.`);
      rows.push(...page.rows.map(({ row }) => row));
    }
    // A model has a row for each precision, and the first of one key stays.
    const bestFirst = keepValid(Run, atLeastOne(rows, API)).sort((a, b) => b.average - a.average);
    await snapshot(hubScores, bestFirst);
  },
});
