import { harnessResults } from '@fairfeed/contracts/models';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { defineSource } from '../../../collecting';
import { bestFirst } from './best-first';

const LEADERBOARD =
  'https://raw.githubusercontent.com/Aider-AI/aider/main/aider/website/_data/polyglot_leaderboard.yml';
const PAGE = 'https://aider.chat/docs/leaderboards/';

const Count = z.int().positive().optional().catch(undefined);
const Run = z.object({
  model: z.string().trim().min(1),
  pass_rate_2: z.number(),
  date: z.iso.date().nullable().catch(null),
  completion_tokens: Count,
  test_cases: Count,
});

export const aiderPolyglot = defineSource({
  id: 'aider-polyglot',
  attribution: {
    source: 'Aider polyglot leaderboard',
    source_url: PAGE,
    license: 'Apache-2.0',
    redistribution: 'commercial-permitted',
  },
  schedule: '30 7 * * *',
  datasets: [harnessResults],
  urls: [LEADERBOARD],
  conditional: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const runs = z
      .array(z.unknown())
      .min(1)
      .parse(parseDocument(await http.text(LEADERBOARD)).toJS());
    const results = keepValid(Run, runs).map(({ model, pass_rate_2, date, completion_tokens, test_cases }) => ({
      benchmark: 'aider_polyglot' as const,
      harness: 'Aider',
      model,
      score: pass_rate_2,
      reported_at: date,
      source_url: PAGE,
      output_tokens: completion_tokens && test_cases && Math.ceil(completion_tokens / test_cases),
    }));
    await snapshot(harnessResults, bestFirst(results));
  },
});
