// x402's specs/extensions/bazaar.md
import { dayOf, pathParameters } from '@fairfeed/contracts';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';
import { jsonSchemaOf } from '../../discovery/json-schema';

/** One route's entry for a facilitator's catalog. A header has no room for each parameter's schema, so `brief` has none. */
export interface Listing {
  full: Record<string, unknown>;
  brief: Record<string, unknown>;
}

const listings = new Map<CatalogEndpoint, Listing & { day: string }>();

function pick<Value>(
  values: Record<string, Value>,
  isWanted: (name: string) => boolean,
): Record<string, Value> | undefined {
  const picked = Object.entries(values).filter(([name]) => isWanted(name));
  return picked.length ? Object.fromEntries(picked) : undefined;
}

function describe(endpoint: CatalogEndpoint, now: Date): Listing {
  const { method, path, bodyFormat } = endpoint;
  const { query = {}, body = {} } = endpoint.example(now);
  const inPath = (name: string): boolean => pathParameters(path).includes(name);
  const inQuery = (name: string): boolean => !inPath(name);
  const { properties = {}, required = [] } = jsonSchemaOf(endpoint.query);

  // A list is written with commas in a URL, and its schema is that of an array.
  const typed = Object.entries(query).map(([name, value]) => [
    name,
    (properties[name] as { type?: string } | undefined)?.type === 'array' ? String(value).split(',') : value,
  ]);
  const examples = Object.fromEntries(typed) as Record<string, unknown>;
  const input = {
    type: 'http',
    method,
    queryParams: pick(examples, inQuery),
    pathParams: pick(examples, inPath),
    ...(method === 'POST' && { bodyType: bodyFormat, body }),
  };
  const parameters = {
    queryParams: { type: 'object', properties: pick(properties, inQuery), required: required.filter(inQuery) },
    body: endpoint.body && jsonSchemaOf(endpoint.body),
  };
  const listing = (shown: object, described?: object): Record<string, unknown> => ({
    info: { input: shown, output: { type: 'json' } },
    schema: {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      properties: { input: { properties: { type: { const: 'http' }, method: { enum: [method] }, ...described } } },
      required: ['input'],
    },
    routeTemplate: pathParameters(path).length ? path.replace(/\{(\w+)\}/g, ':$1') : undefined,
  });
  return { full: listing(input, parameters), brief: listing(input) };
}

/** Its examples are dated, so it is written once a day. */
export function listingOf(endpoint: CatalogEndpoint, now: Date = new Date()): Listing {
  const known = listings.get(endpoint);
  if (known?.day === dayOf(now)) return known;
  const listing = { ...describe(endpoint, now), day: dayOf(now) };
  listings.set(endpoint, listing);
  return listing;
}
