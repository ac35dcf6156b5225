import { hubScores, type HubScore } from '@fairfeed/contracts/registries';
import { z } from 'zod';
import { defineSource, SourceError } from '../../collecting';
import { atLeastOne } from '../../knowledge/at-least-one';

const API = 'https://datasets-server.huggingface.co/rows';
/** 100 rows is the most that a page may hold. */
const ROWS = `${API}?dataset=lmarena-ai/leaderboard-dataset&config=text&split=latest&length=100`;

const Page = z.object({ rows: z.array(z.object({ row: z.unknown() })), num_rows_total: z.int().max(100_000) });
const Row = z.object({
  model_name: z.string().min(1),
  category: z.string(),
  rating: z.number(),
  license: z.string().nullish(),
});

export const hubLeaderboard = defineSource({
  id: 'modelhub-leaderboard',
  attribution: {
    source: 'LMArena leaderboard',
    source_url: 'https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset',
    license: 'CC-BY-4.0',
    redistribution: 'commercial-permitted',
  },
  schedule: '45 4 * * *',
  datasets: [hubScores],
  urls: [API],
  requestGapMs: 1000,
  timeoutMs: 900_000,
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
    // Each model is listed again in each category.
    const overall = keepValid(Row, rows).filter(({ category }) => category === 'overall');
    const scores = atLeastOne(overall, API).map(({ model_name, rating, license }): HubScore => ({
      model_id: model_name,
      average: rating,
      license: license || null,
      scores: { overall: rating },
    }));
    await snapshot(hubScores, scores, { partition: 'lmarena' });
    // The archived Open LLM Leaderboard was kept here. Its scores are on another scale, and remain only as history.
    await snapshot(hubScores, [], { mayShrink: true });
  },
});
