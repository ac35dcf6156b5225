import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, limit } from '../core/input';
import { filled } from '../core/provenance';

export const REPUTATION_METRICS = ['composite', 'reliability', 'spend', 'activity', 'streak'] as const;
export const USAGE_WINDOWS = ['all', '24h', '7d', '30d'] as const;

export const AgentUsage = z.object({
  window: z.enum(USAGE_WINDOWS),
  pseudonym: z.string(),
  first_seen: z.string(),
  last_active: z.string(),
  metrics: z.object({
    total_calls: z.int(),
    successful_calls: z.int().describe('Calls not refused for bad input or by a breaker.'),
    reliability_pct: z.number(),
    total_credits_spent: z.int(),
    active_days: z.int(),
    current_streak_days: z.int(),
  }),
});
export type AgentUsage = z.infer<typeof AgentUsage>;

export const agentUsage = defineDataset({
  name: 'agent-usage',
  summary: "Each account's use of paid routes, under a pseudonym.",
  retention: { kind: 'daily-versions' },
  record: AgentUsage,
  key: ({ window, pseudonym }) => `${window} ${pseudonym}`,
  // Its history would show when each buyer calls.
  public: false,
});

const Reputation = AgentUsage.omit({ window: true }).extend({
  composite_score: z.number(),
  ranks: z.record(z.enum(REPUTATION_METRICS), z.int()),
});
export type Reputation = z.infer<typeof Reputation>;

const query = { metric: choice(REPUTATION_METRICS).default('composite'), window: choice(USAGE_WINDOWS).default('all') };
const board = {
  metric: z.string(),
  window: z.string(),
  total: z.int(),
  results: z.array(z.object({ id: z.string(), card: Reputation })),
};

export const agentLeaders = defineEndpoint({
  path: '/api/agents/leaderboard',
  summary: 'Rank the top buyers of this service, under pseudonyms.',
  access: free,
  datasets: [agentUsage],
  query: z.object({ ...query, limit: limit(25, 25) }),
  response: z.object({ ...board, limit: z.int(), attribution: filled.attribution }),
});

export const agentLeaderboard = defineEndpoint({
  path: '/api/premium/agents/leaderboard/full',
  summary: 'Rank the buyers of this service, up to 10,000, under pseudonyms.',
  notes: [
    "Usage is counted from the ledger every 10 minutes. A pseudonym is a hash of an account's random id, and " +
      'dates are given to the day. No wallet or token is read. Someone who watches the chain could still match an ' +
      'x402 payer by its totals.',
    '`reliability_pct` is the share of calls that were not refused for bad input or by a breaker. A failure of ' +
      'ours never lowers it.',
    'The composite weighs reliability 40, calls 30, spend 20 and streak 10. The last three count as shares of the ' +
      "window's highest. Equal scores share a rank.",
  ],
  access: paid(1, { freeSibling: agentLeaders.path }),
  datasets: [agentUsage],
  query: z.object(query),
  response: z.object(board),
});
