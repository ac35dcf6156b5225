import { benchmarkScores } from '@fairfeed/contracts/models';
import { z } from 'zod';
import { defineSource } from '../../../collecting';
import { atLeastOne } from '../../../knowledge/at-least-one';

const RESULTS = 'https://evalplus.github.io/results.json';

const Row = z.object({ name: z.string(), 'pass@1': z.object({ humaneval: z.number().min(0).max(100).nullable() }) });

export const evalPlus = defineSource({
  id: 'evalplus',
  attribution: {
    source: 'EvalPlus leaderboard',
    source_url: 'https://evalplus.github.io/',
    license: 'Apache-2.0',
    redistribution: 'commercial-permitted',
  },
  schedule: '40 7 * * *',
  datasets: [benchmarkScores],
  urls: [RESULTS],
  conditional: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const results = await http.json(RESULTS, z.record(z.string(), z.looseObject({})));
    const rows = atLeastOne(
      Object.entries(results).map(([name, result]) => ({ ...result, name })),
      RESULTS,
    );
    // A month in brackets says which snapshot was run. It stays, so only a curated alias can join such a row.
    const scores = keepValid(Row, rows).flatMap(({ name, 'pass@1': { humaneval } }) =>
      humaneval === null
        ? []
        : {
            source: 'evalplus' as const,
            benchmark: 'human_eval',
            model: name,
            score: humaneval,
            name,
            released: null,
            self_reported: false,
          },
    );
    await snapshot(benchmarkScores, scores);
  },
});
