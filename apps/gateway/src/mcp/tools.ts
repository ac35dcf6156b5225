import { SIGNALS } from '@fairfeed/contracts/agents';
import { endpoints, type CatalogEndpoint } from '@fairfeed/contracts/catalog';
import { mcpEndpoint } from '@fairfeed/contracts/discovery';
import { PRIVATE_AREA } from '@fairfeed/contracts/private';
import type { Tool } from '@modelcontextprotocol/server';
import type { JsonSchema } from '../discovery/json-schema';
import { priceInWords } from '../discovery/llms-text';
import { describeInput } from '../discovery/parameters';
import { CALL_TOOL, OPPORTUNITIES_TOOL, READ_TOOL, SEARCH_TOOL } from './tool-names';
import { slim } from './tool-schema';

/** These answer in full unless they are asked not to, as programs expect of them. */
const FULL_TOOLS = {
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
};

/** A new tool goes here. */
const BRIEF_TOOLS = {
  choose_model: '/api/premium/models/choose',
  stack_check: 'POST /api/premium/stack-check',
  resolve_deployment: '/api/deployments/resolve',
  list_deployments: '/api/premium/deployments',
  cost_usage: 'POST /api/premium/cost/usage',
  ssvc_verdict: '/api/premium/security/ssvc-verdict',
  create_watch: 'POST /api/premium/watches',
  list_watches: '/api/premium/watches',
  delete_watch: 'DELETE /api/premium/watches/{id}',
};

/** Arguments that a route's schema lacks or spells out at too great a length. Undefined leaves one to `search_endpoints`. */
const ARGUMENTS: Record<string, Record<string, JsonSchema | undefined>> = {
  [OPPORTUNITIES_TOOL]: { signal: { type: 'string', enum: [...SIGNALS], description: 'Only this signal.' } },
  choose_model: {
    format: { type: 'string', enum: ['litellm', 'openrouter'], description: 'Adds a config. Use detail: "full".' },
    ...{ batch: undefined, allow_preview: undefined, min_context: undefined },
  },
  stack_check: { ignore: undefined },
  cost_usage: { body: { type: 'string', description: 'A JSON line for each call: {model, usage}.' }, lines: undefined },
  create_watch: {
    spec: {
      type: 'object',
      description:
        '{type:"stack",models,packages}, {type:"status",provider,op:"changes"} or {type:"price",model,field:"blended",op:"changes"}.',
    },
    ...{ secret: undefined, fire_cap: undefined, format: undefined, notify_expiry: undefined },
  },
};

export const startsBrief = (name: string): boolean => Object.hasOwn(BRIEF_TOOLS, name);

export const callable = endpoints.filter(
  ({ id, contentType }) => id !== mcpEndpoint.id && contentType !== 'application/octet-stream',
);

export const privateAmong = (offered: readonly CatalogEndpoint[]): CatalogEndpoint[] =>
  offered.filter(({ area }) => area === PRIVATE_AREA);

export const endpointsByTool = new Map(
  Object.entries({ ...FULL_TOOLS, ...BRIEF_TOOLS }).flatMap(([name, route]) =>
    callable.filter(({ id }) => id === route || id === `GET ${route}`).map((endpoint) => [name, endpoint] as const),
  ),
);

function toolOf(name: string, endpoint: CatalogEndpoint): Tool {
  const { access, method, body, bodyFormat, query } = endpoint;
  const schema = slim(describeInput(endpoint, body && bodyFormat === 'json' ? body : query, new Date()));
  const properties = Object.entries({ ...schema.properties, ...ARGUMENTS[name] }).filter(([, field]) => field);
  return {
    name,
    description: `${endpoint.summary} (${priceInWords(access)})`,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(properties),
      required: schema.required,
    } as Tool['inputSchema'],
    // A paid call spends credits, so a client should not take it for a harmless read.
    annotations:
      access.kind !== 'paid' && method === 'GET' ? { readOnlyHint: true } : { destructiveHint: method === 'DELETE' },
  };
}

export const toolsFor = (offered: readonly CatalogEndpoint[]): Tool[] => [
  ...[...endpointsByTool].flatMap(([name, { id }]) =>
    offered.filter((route) => route.id === id).map((route) => toolOf(name, route)),
  ),
  {
    name: SEARCH_TOOL,
    description: `Find which of ${callable.filter(({ id }) => offered.some((route) => route.id === id)).length + privateAmong(offered).length} routes answers a question, for ${CALL_TOOL}. (free)`,
    inputSchema: {
      type: 'object',
      properties: { query: { type: 'string', description: 'Such as "is my model being retired".' } },
      required: ['query'],
    },
    annotations: { readOnlyHint: true },
  },
  {
    name: CALL_TOOL,
    description: `Call any route that ${SEARCH_TOOL} names, at its listed price.`,
    inputSchema: {
      type: 'object',
      properties: {
        path: { type: 'string', description: 'It may include a query string.' },
        method: { type: 'string', enum: ['GET', 'POST', 'DELETE'], description: 'Where a path has several.' },
        params: { type: 'object', description: 'Its parameters, and fields, limit or offset.' },
        body: { type: ['object', 'string'], description: 'For a POST: an object, or text.' },
        detail: { type: 'string', enum: ['brief', 'full'], description: 'Any tool takes this.' },
      },
      required: ['path'],
    },
  },
  {
    name: READ_TOOL,
    description: 'Read more of the answer behind a brief result. (free)',
    inputSchema: {
      type: 'object',
      properties: {
        uri: { type: 'string', description: 'As the result gives it.' },
        pointer: { type: 'string', description: 'A part, such as /findings.' },
        offset: { type: 'integer', description: 'Rows to skip.' },
        fields: { type: 'string', description: 'Dotted paths to keep, with commas.' },
      },
      required: ['uri'],
    },
    annotations: { readOnlyHint: true },
  },
];
