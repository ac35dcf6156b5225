import { unescape } from 'node:querystring';
import { ApiError, choice, invalidRequest, pathParameters, urlFor } from '@fairfeed/contracts';
import { SIGNALS, type Opportunity } from '@fairfeed/contracts/agents';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';
import type { CallToolRequest, CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { toRawQuery, type Call, type Reply } from '../http/call';
import { wholeBody } from '../http/reply';
import { toBase64Json } from '../paid/challenges';
import { CALL_TOOL, callable, endpointsByTool, OPPORTUNITIES_TOOL, SEARCH_TOOL } from './tools';

type ToolParams = CallToolRequest['params'];

const Scalar = z.union([z.string(), z.number(), z.boolean()]);
const Params = z.record(z.string(), z.union([Scalar, z.array(Scalar), z.null()]));
const AnyRoute = z.object({
  path: z.string().trim().max(8000),
  method: z.string().trim().toUpperCase().optional(),
  params: Params.nullish(),
  body: z.unknown().optional(),
});

export function readArguments<Schema extends z.ZodType>(schema: Schema, given: unknown): z.output<Schema> {
  const result = schema.safeParse(given ?? {});
  if (result.success) return result.data;
  throw invalidRequest(...result.error.issues.map(({ path, message }) => ({ parameter: path.join('.'), message })));
}

/** A path may be written as its pattern, with its values in place, or as a whole URL, whose host is ignored. */
function findRoute({ path, method, params, body }: z.infer<typeof AnyRoute>): {
  endpoint: CatalogEndpoint;
  params: z.infer<typeof Params>;
} {
  const [pathname = '', search] = path.replace(/^https?:\/\/[^/]*/i, '').split(/\?(.*)/s);
  const inSearch = new URLSearchParams(search);
  const steps = (text: string): string[] => text.split('/').filter(Boolean);
  const typed = steps(pathname).map((step) => unescape(step));
  const matching = callable
    .filter(
      (endpoint) =>
        steps(endpoint.path).length === typed.length &&
        steps(endpoint.path).every((step, index) => step.startsWith('{') || step === typed[index]?.toLowerCase()),
    )
    .sort((a, b) => pathParameters(a.path).length - pathParameters(b.path).length);
  const endpoint =
    matching.find((each) => each.method === (method ?? (body == null ? 'GET' : 'POST'))) ??
    (method ? undefined : matching[0]);
  if (!endpoint) throw new ApiError('not_found', `There is no such route. ${SEARCH_TOOL} finds them.`);
  const inPath = steps(endpoint.path).flatMap((step, index) =>
    step.startsWith('{') && step !== typed[index] ? [[step.slice(1, -1), typed[index]]] : [],
  );
  return {
    endpoint,
    params: {
      ...Object.fromEntries([...inSearch.keys()].map((name) => [name, inSearch.getAll(name)])),
      ...Object.fromEntries(inPath),
      ...params,
    },
  };
}

/** Some hosts send a list as a string of JSON. */
function withLists(given: Record<string, unknown>): Record<string, unknown> {
  const read = (value: unknown): unknown => {
    try {
      return typeof value === 'string' && value.trimStart().startsWith('[') ? JSON.parse(value) : value;
    } catch {
      return value;
    }
  };
  return Object.fromEntries(Object.entries(given).map(([name, value]) => [name, read(value)]));
}

/** The HTTP call that a tool call stands for. Its receipt is that call's. */
export function toCall({ name, arguments: given, _meta: meta = {} }: ToolParams, carrier: Call): Call {
  const named = endpointsByTool.get(name);
  if (!named && name !== CALL_TOOL) throw new ApiError('not_found', `There is no tool "${name.slice(0, 100)}".`);
  const route = named ? null : readArguments(AnyRoute, given);
  // A tool whose route takes a body takes that as its arguments.
  const body = named?.body ? withLists(given ?? {}) : route?.body;
  const { endpoint, params } = route
    ? findRoute(route)
    : { endpoint: named as CatalogEndpoint, params: named?.body ? {} : readArguments(Params, given) };

  const bytes = body == null ? undefined : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
  if (bytes && bytes.length > endpoint.maxBodyBytes)
    throw new ApiError('body_too_large', `This route takes a body of at most ${endpoint.maxBodyBytes / 1024} KB.`);
  const query = Object.fromEntries(
    Object.entries(params).flatMap(([key, value]) =>
      value === null ? [] : [[key, [value].flat().join(',').toWellFormed()]],
    ),
  );
  const [path = '', search = ''] = urlFor(endpoint, query).split('?');
  const payment = meta['x402/payment'];
  const headers = {
    authorization: carrier.headers.authorization,
    'user-agent': carrier.headers['user-agent'],
    'payment-signature': payment ? toBase64Json(payment) : undefined,
    'idempotency-key': z.string().safeParse(meta['fairfeed/idempotency-key']).data,
  };
  return {
    ...carrier,
    endpoint,
    method: endpoint.method,
    path,
    search,
    pairs: [...new URLSearchParams(search)],
    query: () => toRawQuery([], query),
    bytes,
    bodyDigest: undefined,
    headers,
  };
}

export function jsonResult(body: Record<string, unknown>, isError: boolean = false): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(body) }], structuredContent: body, isError };
}

const fromBase64Json = (text: string): Record<string, unknown> =>
  JSON.parse(Buffer.from(text, 'base64').toString()) as Record<string, unknown>;

/** The route itself takes no `signal`. */
function withSignal(body: Record<string, unknown>, typed: unknown): Record<string, unknown> {
  const signal = choice(SIGNALS).safeParse(typed).data;
  if (!signal) {
    const message = `Unknown value. Use one of: ${SIGNALS.join(', ')}.`;
    throw invalidRequest({ parameter: 'signal', message, allowed: [...SIGNALS] });
  }
  const matching = (body.opportunities as Opportunity[]).filter((each) => each.signal === signal);
  return { ...body, total_opportunities: matching.length, opportunities: matching };
}

export function toResult(reply: Reply, { name, arguments: given }: ToolParams): CallToolResult {
  const { status, headers } = reply;
  const text = new TextDecoder().decode(wholeBody(reply));
  if (headers['content-type']?.startsWith('text/')) return { content: [{ type: 'text', text }] };
  const body = JSON.parse(text) as Record<string, unknown>;
  // x402 over MCP: the challenge is the error result itself.
  if (headers['payment-required'])
    return jsonResult({ ...fromBase64Json(headers['payment-required']), message: body.message }, true);

  const settlement = headers['payment-response'] ?? headers['x-payment-response'];
  const filtered =
    name === OPPORTUNITIES_TOOL && status === 200 && given?.signal ? withSignal(body, given.signal) : body;
  return {
    ...jsonResult(filtered, status >= 400),
    _meta: {
      'x402/payment-response': settlement && fromBase64Json(settlement),
      'fairfeed/token': headers['x-payment-token'],
    },
  };
}
