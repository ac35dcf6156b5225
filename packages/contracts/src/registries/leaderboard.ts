import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, paid } from '../core/endpoint';
import { integer } from '../core/input';
import { filled } from '../core/provenance';
import { daysBack } from '../core/window';

export const HubScore = z.object({
  model_id: z.string(),
  average: z.number(),
  license: z.string().nullable(),
  scores: z.record(z.string(), z.number()),
});
export type HubScore = z.infer<typeof HubScore>;

export const hubScores = defineDataset({
  name: 'modelhub-leaderboard',
  summary: "Each model's overall rating on LMArena's text leaderboard.",
  record: HubScore,
  key: ({ model_id }) => model_id,
});

const Moves = z.array(
  z.object({
    model_id: z.string(),
    from_rank: z.int(),
    to_rank: z.int(),
    rank_change: z.int().describe('Places gained; negative for a fall.'),
    average_change: z.number(),
  }),
);
const Placed = z.array(z.object({ model_id: z.string(), rank: z.int(), average: z.number() }));

/** Other routes write a window as `7d`. */
const withoutUnit = (typed: unknown): unknown =>
  typeof typed === 'string' ? typed.replace(/\s*d(ays?)?$/i, '') : typed;

export const hubMovers = defineEndpoint({
  path: '/api/premium/modelhub-leaderboard/movers',
  summary: "See who climbed, fell, entered or left LMArena's text leaderboard, where `average` is the overall rating.",
  notes: [
    'A missing page fails the whole capture. Scores that were stored from the archived Open LLM Leaderboard are ' +
      'on another scale, and are never compared with these. A window in which nothing moved is free.',
  ],
  access: paid(1),
  datasets: [hubScores],
  query: z.object({
    window: z
      .preprocess(withoutUnit, integer({ min: 1, max: 90 }))
      .default(7)
      .describe('Days to look back.'),
  }),
  window: ({ window }, now) => daysBack(hubScores, window, now),
  floor: { kind: 'change' },
  response: z.object({
    captured_at: filled.capturedAt,
    from_date: z.string().nullable().describe('The last capture at or before the start of the window.'),
    to_date: z.string().nullable(),
    window_days: z.int(),
    has_data: z.boolean(),
    rank_climbers: Moves,
    rank_fallers: Moves,
    score_deltas: Moves,
    new_leaders: z.array(
      z.object({ benchmark: z.string(), model_id: z.string(), score: z.number(), prev_leader: z.string() }),
    ),
    entered: Placed,
    exited: Placed,
    license_changes: z.array(z.object({ model_id: z.string(), from: z.string(), to: z.string() })),
    attribution: filled.attribution,
  }),
});
