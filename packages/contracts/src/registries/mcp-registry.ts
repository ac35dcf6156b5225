import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { rangeParameters } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { filled } from '../core/provenance';
import { boundedWindow } from '../core/window';
import { dayCount, MAX_SERIES_DAYS, pointFields, seriesFields, WindowTotals } from './series';

export const McpServer = z.object({
  name: z.string(),
  latest_version: z.string(),
  versions: z.int(),
  status: z.enum(['active', 'deprecated']),
  /** When a crawl first met it, or for one that was there before, when its earliest version was published. Deleted servers are missing. */
  added_on: z.string().nullable(),
  status_changed_on: z.string().nullable(),
});
export type McpServer = z.infer<typeof McpServer>;

export const mcpServers = defineDataset({
  name: 'mcp-servers',
  summary: 'The servers in the official MCP registry.',
  record: McpServer,
  key: ({ name }) => name,
  large: true,
});

export const CrawledServer = z.object({
  name: z.string(),
  versions: z.array(
    z.object({
      version: z.string(),
      status: McpServer.shape.status,
      is_latest: z.boolean(),
      published_on: z.string().nullable(),
    }),
  ),
  /** When the pass that last met it began. */
  pass: z.string(),
});
export type CrawledServer = z.infer<typeof CrawledServer>;

export const mcpCrawl = defineDataset({
  name: 'mcp-crawl',
  summary: 'What the crawl of the MCP registry has read so far.',
  record: CrawledServer,
  key: ({ name }) => name,
  large: true,
  public: false,
});

const Named = z.object({ count: z.int(), names: z.array(z.string()).describe('The first 100.') }).nullable();

export const McpDay = z.object({
  date: z.string(),
  total_servers: z.int(),
  total_versions: z.int(),
  totals_are_lower_bounds: z.boolean().describe('No crawl has yet read the whole registry.'),
  by_status: z.object({ active: z.int(), deprecated: z.int() }),
  top_namespaces: z.array(z.object({ namespace: z.string(), count: z.int() })),
  new_today: Named,
  reactivated_today: Named,
  deprecated_today: Named,
  delta_vs_yesterday: z
    .object({ added: z.int(), removed: z.int(), net: z.int(), compared_with: z.string() })
    .nullable(),
  pages_fetched: z.int(),
  fetch_truncated: z.boolean(),
});
export type McpDay = z.infer<typeof McpDay>;

export const mcpDays = defineDataset({
  name: 'mcp-registry-days',
  summary: "Each day's totals and changes in the MCP registry.",
  covers: 'records',
  record: McpDay,
  key: ({ date }) => date,
  index: ({ date }) => ({ at: `${date}T00:00:00Z` }),
  large: true,
});

export const mcpSnapshot = defineEndpoint({
  path: '/api/mcp/registry/snapshot',
  summary: 'Get the size of the official MCP registry, and what changed in it today.',
  access: free,
  datasets: [mcpDays],
  response: z.object({ summary: McpDay.extend({ capturedAt: filled.capturedAt }), attribution: filled.attribution }),
});

export const mcpSeries = defineEndpoint({
  path: '/api/premium/mcp/registry/series',
  summary: 'Follow the size of the official MCP registry day by day.',
  notes: [
    'Servers are counted by name. A crawl that is cut short sets `fetch_truncated`, removes no server, and goes ' +
      'on from the same page in the next run. The series has no data until one crawl has reached the last page.',
    'A day without a capture has `has_data: false` and null counts.',
  ],
  access: paid(1, { freeSibling: mcpSnapshot.path }),
  datasets: [mcpDays],
  query: z.object(rangeParameters),
  window: boundedWindow(mcpDays, MAX_SERIES_DAYS),
  floor: { kind: 'series' },
  response: z.object({
    ...seriesFields,
    points: z.array(
      z.object({
        ...pointFields,
        total_servers: dayCount,
        total_versions: dayCount,
        active_count: dayCount,
        added: dayCount,
        removed: dayCount,
        net: dayCount,
        fetch_truncated: z.boolean().nullable(),
      }),
    ),
    delta_in_window: WindowTotals,
  }),
});
