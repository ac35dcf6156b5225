import { z } from 'zod';
import { defineDataset, MAX_AGE } from '../core/dataset';
import { defineEndpoint, paid } from '../core/endpoint';
import { choice, flag, limit } from '../core/input';
import { newsArticles } from '../news/articles';

export const AGENT_CATEGORIES = ['coding', 'framework', 'browser', 'research', 'assistant', 'automation'] as const;
export const AGENT_CAPABILITIES = [
  'terminal',
  'code-editing',
  'code-execution',
  'git',
  'mcp',
  'multi-agent',
  'browser',
  'voice',
  'vision',
] as const;
export const DIRECTORY_SORTS = ['trending', 'alphabetical', 'status', 'price_low', 'price_high', 'news_count'] as const;
/** Healthiest first. */
export const LIVE_STATUSES = ['operational', 'degraded', 'down', 'unknown'] as const;

export const ListedAgent = z.object({
  id: z.string().trim().toLowerCase().min(1),
  name: z.string(),
  provider: z.string().trim().toLowerCase(),
  category: choice(AGENT_CATEGORIES),
  open_source: flag().nullable().default(null),
  capabilities: z.array(choice(AGENT_CAPABILITIES)).default([]),
  source_url: z.string(),
  checked_on: z.string(),
});
export type ListedAgent = z.infer<typeof ListedAgent>;

export const listedAgents = defineDataset({
  name: 'agents',
  summary: 'A directory of AI agents and agent frameworks.',
  record: ListedAgent,
  key: ({ id }) => id,
  maxAgeSeconds: MAX_AGE.curated,
});

export const agentDirectory = defineEndpoint({
  path: '/api/premium/agents/directory',
  summary: "List AI agents, each with its provider's status, news, traffic and flagship price.",
  notes: [
    'The agents come from the curated file `agents.yaml`. A row states only what its source page shows, so ' +
      '`open_source` may be null and `capabilities` is not a full list.',
    "Status, news, traffic and price describe the agent's provider. They are null or `unknown` where it is not " +
      'tracked. The flagship is the most capable model that the provider makes and sells.',
    '`trending_score` is 3 for each of up to 20 articles this week, plus 1 for each of up to 30 calls in the last ' +
      'day. An operational provider adds 10, and a degraded one adds 4.',
  ],
  access: paid(1),
  // The ranking comes from the news, so it lapses with the feeds, long before the curated rows do.
  datasets: [newsArticles, listedAgents],
  query: z.object({
    sort: choice(DIRECTORY_SORTS).default('trending'),
    category: choice(AGENT_CATEGORIES).optional(),
    status: choice(LIVE_STATUSES).optional(),
    open_source: flag().optional(),
    capability: choice(AGENT_CAPABILITIES).optional(),
    limit: limit(50, 100),
  }),
  response: z.object({
    total: z.int(),
    returned: z.int(),
    sort: z.string(),
    filters_applied: z.record(z.string(), z.union([z.string(), z.boolean()])),
    agents: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        provider: z.string(),
        category: z.string(),
        open_source: z.boolean().nullable(),
        capabilities: z.array(z.string()),
        source_url: z.string(),
        live_status: z.enum(LIVE_STATUSES),
        status_page_url: z.string().nullable(),
        recent_news_count: z.int().nullable(),
        recent_news: z
          .array(z.object({ title: z.string(), url: z.string(), source: z.string(), published_at: z.string() }))
          .nullable(),
        agent_traffic_24h: z.int().nullable(),
        flagship_pricing: z
          .object({ model: z.string(), input: z.number(), output: z.number(), blended: z.number() })
          .nullable(),
        trending_score: z.int(),
      }),
    ),
  }),
});
