import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, free } from '../core/endpoint';
import { filled, staleMark } from '../core/provenance';

/** Heaviest first. */
export const SIGNAL_WEIGHTS = {
  'anthropic-org': 10,
  'openai-org': 9,
  'mcp-org': 8,
  'vertical-pattern': 8,
  'microsoft-org': 7,
  'huggingface-org': 7,
  'frontier-labs': 7,
  'langchain-org': 6,
  'x402-keyword': 6,
  'skill-keyword': 6,
  'mcp-keyword': 5,
} as const;
export type Signal = keyof typeof SIGNAL_WEIGHTS;
export const SIGNALS = Object.keys(SIGNAL_WEIGHTS) as [Signal, ...Signal[]];

export const SignalMatch = z.object({
  full_name: z.string(),
  html_url: z.string(),
  description: z.string().nullable(),
  stars: z.int(),
  updated_at: z.string(),
  signal: z.enum(SIGNALS),
});
export type SignalMatch = z.infer<typeof SignalMatch>;

export const signalMatches = defineDataset({
  name: 'agent-repositories',
  summary: 'The GitHub repositories that each of eleven searches of the agent ecosystem finds.',
  record: SignalMatch,
  key: ({ signal, full_name }) => `${signal} ${full_name}`,
});

export const Opportunity = SignalMatch.extend({ signal_weight: z.number(), composite_score: z.number() });
export type Opportunity = z.infer<typeof Opportunity>;

export const agentOpportunities = defineEndpoint({
  path: '/api/agents/opportunities',
  summary: 'List 25 active repositories of the agent ecosystem, ranked across eleven signals.',
  notes: [
    'Eleven GitHub searches run each day. Each takes the 100 most starred matches that were pushed to in the last ' +
      '90 days, less forks and archives. A search that fails keeps its last results.',
    "The score is the signal's weight × log10(stars + 1), halved for each 30 days since the last update. A " +
      'repository that two searches find keeps the heavier signal.',
    'Each signal gets at least one slot and at most five. It gets more only when the list would otherwise be ' +
      'short.',
  ],
  access: free,
  datasets: [signalMatches],
  response: z.object({
    date: z.string().nullable(),
    capturedAt: filled.capturedAt,
    total_opportunities: z.int(),
    signals_queried: z.array(z.enum(SIGNALS)),
    summary: z.object({
      by_signal: z.record(z.string(), z.int()),
      top_orgs: z.array(z.object({ org: z.string(), count: z.int() })),
    }),
    opportunities: z.array(Opportunity.extend({ stale: staleMark })),
    attribution: filled.attribution,
  }),
});
