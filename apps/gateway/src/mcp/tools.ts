import type { Endpoint } from '@fairfeed/contracts';
import { SIGNALS } from '@fairfeed/contracts/agents';
import { endpoints } from '@fairfeed/contracts/catalog';
import { mcpEndpoint } from '@fairfeed/contracts/discovery';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { jsonSchemaOf } from '../discovery/json-schema';
import { priceInWords } from '../discovery/llms-text';

export const SEARCH_TOOL = 'search_endpoints';
export const CALL_TOOL = 'call_endpoint';
export const OPPORTUNITIES_TOOL = 'get_agent_opportunities';

const PATHS_BY_TOOL = {
  [OPPORTUNITIES_TOOL]: '/api/agents/opportunities',
  get_recent_earthquakes: '/api/climate/earthquakes',
  get_provider_status: '/api/status',
  get_balance: '/api/payment/balance',
  route_verdict: '/api/premium/route-verdict',
  failover_verdict: '/api/premium/failover-verdict',
  provider_reliability_verdict: '/api/premium/provider-reliability-verdict',
  concentration_verdict: '/api/premium/resilience/concentration-verdict',
  inference_cost_verdict: '/api/premium/inference/cost-verdict',
  cost_projection: '/api/premium/cost/projection',
  model_frontier: '/api/premium/models/frontier',
  model_migration_verdict: '/api/premium/model-migration-verdict',
  benchmark_trust_verdict: '/api/premium/benchmark-trust-verdict',
  package_verdict: '/api/premium/security/package-verdict',
  stack_safety_verdict: '/api/premium/stack-safety-verdict',
  stack_verdict: '/api/premium/stack-verdict',
  stack_check: '/api/premium/stack-check',
};

export const callable = endpoints.filter(
  ({ id, contentType }) => id !== mcpEndpoint.id && contentType !== 'application/octet-stream',
);

export const endpointsByTool = new Map(
  Object.entries(PATHS_BY_TOOL).flatMap(([name, path]) =>
    callable.filter((endpoint) => endpoint.path === path).map((endpoint) => [name, endpoint] as const),
  ),
);

function toolOf(name: string, endpoint: Endpoint): Tool {
  const schema = jsonSchemaOf(endpoint.body ?? endpoint.query);
  const signal = { type: 'string', enum: SIGNALS, description: 'Only the repositories found by this signal.' };
  return {
    name,
    description: `${endpoint.summary} (${priceInWords(endpoint.access)})`,
    inputSchema: {
      ...schema,
      type: 'object',
      properties: { ...(schema.properties as object), ...(name === OPPORTUNITIES_TOOL && { signal }) },
    },
    // A paid call spends credits, so a client should not take it for a harmless read.
    annotations: { readOnlyHint: endpoint.access.kind !== 'paid', destructiveHint: false, openWorldHint: false },
  };
}

export const tools: Tool[] = [
  ...[...endpointsByTool].map(([name, endpoint]) => toolOf(name, endpoint)),
  {
    name: SEARCH_TOOL,
    description: `Find among all ${callable.length} routes those on a subject, with their prices, parameters and examples. Then use ${CALL_TOOL}. (free)`,
    inputSchema: {
      type: 'object',
      properties: { query: { type: 'string', description: 'A few words, such as "price history".' } },
      required: ['query'],
    },
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
  {
    name: CALL_TOOL,
    description: `Call any route that ${SEARCH_TOOL} names. A paid one costs its listed credits, unless the answer is failed, stale or empty.`,
    inputSchema: {
      type: 'object',
      properties: {
        path: {
          type: 'string',
          description: 'Such as /api/premium/security/kev/series. It may include a query string.',
        },
        method: {
          type: 'string',
          enum: ['GET', 'POST', 'DELETE'],
          description: 'Needed only where a path has several.',
        },
        params: { type: 'object', description: 'Query and path parameters.' },
        body: { type: ['object', 'string'], description: 'For a POST: an object, or the text of a lockfile.' },
      },
      required: ['path'],
    },
  },
];
