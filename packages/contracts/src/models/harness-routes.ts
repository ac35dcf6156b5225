import { z } from 'zod';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, decimal, integer, text } from '../core/input';
import { filled } from '../core/provenance';
import { daysBack } from '../core/window';
import { harnessResults } from './datasets';
import { Counts } from './rows';

export const latestHarnesses = defineEndpoint({
  path: '/api/coding-harnesses/latest',
  summary: 'The leaderboards of coding harnesses.',
  access: free,
  datasets: [harnessResults],
  response: z.object({
    source: filled.source,
    capturedAt: filled.capturedAt,
    upstream_generated_at: z.string().nullable(),
    benchmark_count: z.int(),
    total_results: z.int(),
    benchmarks: z.array(
      z.object({
        id: z.string(),
        results: z.array(
          z.object({
            id: z.string(),
            rank: z.int(),
            harness: z.string(),
            model: z.string(),
            model_id: z.string().nullable(),
            score: z.number(),
            reported_at: z.string().nullable(),
            source_url: z.string().nullable(),
          }),
        ),
      }),
    ),
    attribution: filled.attribution,
  }),
});

export const HarnessDelta = z.object({
  benchmark: z.string(),
  harness: z.string(),
  model: z.string(),
  current_score: z.number().nullable(),
  prior_score: z.number().nullable(),
  delta: z.number().nullable(),
  current_rank: z.int().nullable(),
  prior_rank: z.int().nullable(),
  rank_delta: z.int().nullable(),
  change_kind: z.enum(['unchanged', 'gained', 'regressed', 'entered', 'exited']),
});
export type HarnessDelta = z.infer<typeof HarnessDelta>;

const Deltas = z.array(HarnessDelta);
const Leader = z.object({ harness: z.string(), model: z.string(), score: z.number() }).nullable();

export const harnessDeltas = defineEndpoint({
  path: '/api/premium/coding-harnesses/weekly-deltas',
  summary: 'Who rose and fell on the coding-harness leaderboards.',
  notes: [
    "Today's leaderboards are compared with the last capture that is at least `days_back` days old. A leaderboard " +
      'that was not followed then is left out.',
  ],
  access: paid(1, { freeSibling: '/api/coding-harnesses/latest' }),
  datasets: [harnessResults],
  query: z.object({
    days_back: integer({ min: 1, max: 90 }).default(7),
    harness: text().optional(),
    benchmark: choice(['aider_polyglot', 'terminal_bench'], { aider: 'aider_polyglot' }).optional(),
    model: text().optional(),
    min_abs_delta: decimal({ max: 100 }).default(0).describe('In points. Entries and exits always count.'),
  }),
  window: ({ days_back }, now) => daysBack(harnessResults, days_back, now),
  floor: { kind: 'change' },
  response: z.object({
    capturedAt: filled.capturedAt,
    current_captured_at: filled.capturedAt,
    prior_captured_at: z.string(),
    days_between_snapshots: z.int(),
    source: filled.source,
    filter: z.object({
      days_back: z.int(),
      harness: z.string().nullable(),
      benchmark: z.string().nullable(),
      model: z.string().nullable(),
      min_abs_delta: z.number(),
    }),
    cohort: z.object({ rows_total: z.int(), rows_filtered: z.int(), benchmarks_in_window: z.array(z.string()) }),
    rows: Deltas,
    notable_movers: z.object({ biggest_gainers: Deltas, biggest_regressions: Deltas, entered: Deltas, exited: Deltas }),
    leader_cards: z.array(
      z.object({ benchmark: z.string(), current_leader: Leader, prior_leader: Leader, leader_changed: z.boolean() }),
    ),
    summary: z.object({ by_change_kind: Counts, benchmarks_with_new_leader: z.int() }),
    attribution: filled.attribution,
  }),
});
