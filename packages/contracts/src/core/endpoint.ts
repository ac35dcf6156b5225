import { z } from 'zod';
import type { Owner } from './ask';
import type { Dataset } from './dataset';
import { Coverage } from './envelope';
import type { Lookup } from './lookup';
import type { Message } from './message';
import type { Filled } from './provenance';
import { Shaping } from './shaping';
import type { AskedWindow, Floor } from './window';

export const MAX_BODY_BYTES = 64 * 1024;

export type Access =
  /** `perMinute` gives the route a limit of its own per client address, beside the one on all free calls. */
  | { kind: 'free'; perMinute?: number }
  /** Free, for the holder of a token. */
  | { kind: 'token' }
  | { kind: 'preview'; perDay: number; premium: string }
  | PaidAccess;

export interface PaidAccess {
  kind: 'paid';
  credits: number;
  /** The 402 comes before the input is checked. */
  strict: boolean;
  freeSibling: string | null;
}

export const free: Access = { kind: 'free' };

export function paid(credits: number, options: { strict?: boolean; freeSibling?: string } = {}): PaidAccess {
  return { kind: 'paid', credits, strict: options.strict ?? true, freeSibling: options.freeSibling ?? null };
}

export function preview(premium: string, perDay: number = 10): Access {
  return { kind: 'preview', perDay, premium };
}

export interface Example {
  /** Query and path parameters. */
  query?: Record<string, string | number | boolean>;
  body?: unknown;
}

export const UndoRequest = z.object({ accountId: z.string(), requestId: z.string() });

export interface Endpoint<
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodType | undefined = z.ZodType | undefined,
  Response extends z.ZodObject = z.ZodObject,
> {
  kind: 'endpoint';
  id: string;
  method: 'GET' | 'POST' | 'DELETE';
  /** Path parameters are written `{name}`, and are parsed by `query`. */
  path: string;
  summary: string;
  /** Its formulas and caveats, a paragraph each, for the OpenAPI document and the page's reference. */
  notes: readonly string[];
  owner: Owner;
  access: Access;
  query: Query;
  /** Other names for parameters: `{ models: 'ids' }`. */
  aliases: Record<string, string>;
  body: Body;
  /** `text` hands the body to its schema as a string. */
  bodyFormat: 'json' | 'text';
  maxBodyBytes: number;
  /** The endpoint's own fields. `ok` and the envelopes are added around them. */
  response: Response;
  /** For the gateway's few documents that are not JSON. */
  contentType: string;
  /** The datasets that the answer rests on. Until each has loaded, the route is a free 503. */
  datasets: readonly Dataset[];
  /** Those of `datasets` that the route does without while all their sources are off. It then says so in `not_measured`. */
  optional: readonly Dataset[];
  /** False for an answer that the gateway amends, which `fields`, `limit` and `offset` must therefore leave whole. */
  shaped: boolean;
  /** The live look-ups that it cannot do without. */
  lookups: readonly Lookup[];
  /** The freshness limit on those datasets: by default the shortest of their own. Null: none. */
  maxAgeSeconds: number | null;
  /** For a route about a span of days. Its answer carries `coverage`, and is settled once the data has been read past its end. */
  window?(input: z.output<Query>, now: Date): AskedWindow | undefined;
  floor?: Floor;
  /** The past day that a request asks about, whose data then answers it. By default its `as_of`. */
  dayAsked(input: z.output<Query>): string | undefined;
  /** Its answer lets something through, so a misspelt parameter is refused rather than ignored. */
  gate: boolean;
  /** For a paid route that stores something: sent to its owner when a call ends uncharged after all. */
  undo?: Message<typeof UndoRequest>;
  /** A request that gives a real answer at `now`. */
  example(now: Date): Example;
}

type Needed = 'path' | 'summary' | 'access' | 'response';

const NoQuery = z.object({});

export function defineEndpoint<
  Response extends z.ZodObject,
  Query extends z.ZodObject = typeof NoQuery,
  Body extends z.ZodType | undefined = undefined,
>(
  definition: Pick<Endpoint<Query, Body, Response>, Needed> &
    Partial<Omit<Endpoint<Query, Body, Response>, Needed | 'kind' | 'id'>>,
): Endpoint<Query, Body, Response> {
  const { method = 'GET', datasets = [], query = NoQuery as unknown as Query, path } = definition;
  for (const name of pathParameters(path)) {
    if (!(name in query.shape)) throw new Error(`${path}: add the path parameter "${name}" to its query schema.`);
  }
  return {
    kind: 'endpoint',
    id: `${method} ${path}`,
    owner: 'verdict-engine',
    notes: [],
    aliases: {},
    lookups: [],
    shaped: true,
    body: undefined as Body,
    bodyFormat: 'json',
    maxBodyBytes: MAX_BODY_BYTES,
    contentType: 'application/json',
    maxAgeSeconds: datasets.length ? Math.min(...datasets.map((dataset) => dataset.maxAgeSeconds)) : null,
    example: () => ({}),
    dayAsked: (input) => (input as { as_of?: string }).as_of,
    gate: false,
    optional: [],
    ...definition,
    method,
    datasets,
    query,
  };
}

const SHAPING = {
  whole: Shaping,
  besideOwnLimit: Shaping.omit({ limit: true }),
  besideOwnPaging: Shaping.pick({ fields: true }),
};

/** The parameters that a data route takes beside its own. One that pages by an offset or a cursor of its own keeps to that. */
export function shapingOf({ shaped, owner, contentType, query, response }: Endpoint): z.ZodObject {
  if (!shaped || owner !== 'verdict-engine' || contentType !== 'application/json') return NoQuery;
  if (!('limit' in query.shape)) return SHAPING.whole;
  return 'offset' in query.shape || 'cursor' in response.shape ? SHAPING.besideOwnPaging : SHAPING.besideOwnLimit;
}

/** Where an answer about a window gives its coverage. A route may have had a `coverage` of its own first. */
export function coverageField({ response }: Endpoint): 'coverage' | 'window_coverage' {
  return 'coverage' in response.shape ? 'window_coverage' : 'coverage';
}

/** The endpoint's own fields, with its coverage where it has a window. */
export function answerSchema(endpoint: Endpoint): z.ZodObject {
  return endpoint.window
    ? endpoint.response.extend({ [coverageField(endpoint)]: Coverage.optional() })
    : endpoint.response;
}

export function pathParameters(path: string): string[] {
  return [...path.matchAll(/\{(\w+)\}/g)].map((match) => match[1] as string);
}

/** The path and query string that put these parameters to an endpoint. */
export function urlFor(endpoint: Pick<Endpoint, 'path'>, query: Example['query'] = {}): string {
  const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  const path = endpoint.path.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = search.get(name) ?? '';
    search.delete(name);
    return encodeURIComponent(value);
  });
  return search.size ? `${path}?${search.toString().replaceAll('%2C', ',')}` : path;
}

/** The parsed parameters, with the parsed body as `body` where the endpoint takes one. */
export type InputOf<E extends Endpoint> = z.output<E['query']> &
  (E['body'] extends z.ZodType ? { body: z.output<E['body']> } : unknown);

export type ResponseOf<E extends Endpoint> = z.output<E['response']>;

type FilledKeys<Shape> = { [Key in keyof Shape]: Shape[Key] extends Pick<Filled, 'fill'> ? Key : never }[keyof Shape];

type Unfilled<Schema> = Schema extends z.ZodObject ? Omit<z.output<Schema>, FilledKeys<Schema['shape']>> : never;
type NestingKeys<Shape> = {
  [Key in keyof Shape]: Shape[Key] extends z.ZodObject
    ? [FilledKeys<Shape[Key]['shape']>] extends [never]
      ? never
      : Key
    : never;
}[keyof Shape];

/** What a handler works out: the response, less the fields that the pipeline fills in it or one level down. */
export type Findings<E extends Endpoint> = Omit<
  ResponseOf<E>,
  FilledKeys<E['response']['shape']> | NestingKeys<E['response']['shape']>
> & {
  [Key in NestingKeys<E['response']['shape']>]: Unfilled<E['response']['shape'][Key]>;
};
