import { unescape } from 'node:querystring';
import { ApiError, invalidRequest, pathParameters, shapingOf, urlFor } from '@fairfeed/contracts';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';
import type { CallToolRequest } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { toRawQuery, type Call } from '../http/call';
import { toBase64Json } from '../paid/challenges';
import { CALL_TOOL, SEARCH_TOOL } from './tool-names';
import { callable, endpointsByTool, privateAmong } from './tools';

type ToolParams = CallToolRequest['params'];
type Fields = Record<string, unknown>;

interface Route {
  endpoint: CatalogEndpoint;
  params: Fields;
  body: unknown;
}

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
function findRoute(
  { path, method, params, body }: z.infer<typeof AnyRoute>,
  offered: readonly CatalogEndpoint[],
): Route {
  const [pathname = '', search] = path.replace(/^https?:\/\/[^/]*/i, '').split(/\?(.*)/s);
  const inSearch = new URLSearchParams(search);
  const steps = (text: string): string[] => text.split('/').filter(Boolean);
  const typed = steps(pathname).map((step) => unescape(step));
  const matching = [...callable, ...privateAmong(offered)]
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
    body,
    params: {
      ...Object.fromEntries([...inSearch.keys()].map((name) => [name, inSearch.getAll(name)])),
      ...Object.fromEntries(inPath),
      ...params,
    },
  };
}

/** Some hosts send a list or an object as a string of JSON. */
export function withLists(given: Fields, asTheyAre: readonly string[] = []): Fields {
  const read = (value: unknown): unknown => {
    try {
      return typeof value === 'string' && /^\s*[[{]/.test(value) ? JSON.parse(value) : value;
    } catch {
      return value;
    }
  };
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, asTheyAre.includes(name) ? value : read(value)]),
  );
}

/** The parameters that take text, in which brackets mean nothing. */
function textsOf({ query, body }: CatalogEndpoint): string[] {
  const shape: Record<string, z.ZodType> = { ...query.shape, ...(body instanceof z.ZodObject && body.shape) };
  return Object.keys(shape).filter((name) => shape[name]?.safeParse('[]').data === '[]');
}

/** A tool whose route takes a JSON object takes its fields as arguments. Any other body is the argument `body`. */
function namedRoute(endpoint: CatalogEndpoint, given: Fields): Route {
  if (endpoint.body && endpoint.bodyFormat === 'json') {
    const inQuery = (name: string): boolean => name in endpoint.query.shape || name in shapingOf(endpoint).shape;
    const part = (isQuery: boolean): Fields =>
      Object.fromEntries(Object.entries(given).filter(([name]) => inQuery(name) === isQuery));
    return { endpoint, params: part(true), body: part(false) };
  }
  const { body, ...params } = given;
  return { endpoint, params, body: endpoint.body ? body : undefined };
}

/** The HTTP call that a tool call stands for. Its receipt is that call's. */
export function toCall(
  { name, arguments: given = {}, _meta: meta = {} }: ToolParams,
  carrier: Call,
  offered: readonly CatalogEndpoint[] = [],
): Call {
  const named = endpointsByTool.get(name);
  if (!named && name !== CALL_TOOL) throw new ApiError('not_found', `There is no tool "${name.slice(0, 100)}".`);
  const route = named
    ? namedRoute(named, given)
    : findRoute(readArguments(AnyRoute, withLists(given, ['body'])), offered);
  const { endpoint } = route;
  const texts = textsOf(endpoint);
  const params = readArguments(Params, withLists(route.params, texts));
  const hasFields = endpoint.bodyFormat === 'json' && z.record(z.string(), z.unknown()).safeParse(route.body).success;
  const body = hasFields ? withLists(route.body as Fields, texts) : route.body;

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
