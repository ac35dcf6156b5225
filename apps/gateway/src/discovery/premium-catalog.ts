import { urlFor, type Endpoint, type PaidAccess, type ResponseOf } from '@fairfeed/contracts';
import { endpoints, type CatalogEndpoint } from '@fairfeed/contracts/catalog';
import type { premiumCatalog } from '@fairfeed/contracts/discovery';
import { z } from 'zod';

type PaidEndpoint = CatalogEndpoint & { access: PaidAccess };

export const paidAmong = (routes: readonly CatalogEndpoint[]): PaidEndpoint[] =>
  routes.filter((endpoint): endpoint is PaidEndpoint => endpoint.access.kind === 'paid');

/** The query's parameters, then the fields of a JSON body. */
export function parametersOf({ query, body }: Endpoint): { name: string; required: boolean }[] {
  const fields = { ...query.shape, ...(body instanceof z.ZodObject && body.shape) } as Record<string, z.ZodType>;
  return Object.entries(fields).map(([name, schema]) => ({ name, required: !schema.safeParse(undefined).success }));
}

const parameters = new Map(paidAmong(endpoints).map((endpoint) => [endpoint.id, parametersOf(endpoint)]));

export function describeCatalog(routes: readonly CatalogEndpoint[], now: Date): ResponseOf<typeof premiumCatalog> {
  const paidEndpoints = paidAmong(routes);
  const prices = paidEndpoints.map(({ access }) => access.credits);
  return {
    count: paidEndpoints.length,
    credit_range: { min: prices.length ? Math.min(...prices) : 0, max: Math.max(0, ...prices) },
    categories: [...new Set(paidEndpoints.map(({ area }) => area))],
    endpoints: paidEndpoints.map((endpoint) => {
      const { query, body } = endpoint.example(now);
      return {
        path: endpoint.path,
        method: endpoint.method,
        credits: endpoint.access.credits,
        strict: endpoint.access.strict,
        params: parameters.get(endpoint.id) ?? parametersOf(endpoint),
        returns: endpoint.summary,
        free_sibling: endpoint.access.freeSibling,
        signed: true,
        category: endpoint.area,
        example: urlFor(endpoint, query),
        example_body: body,
      };
    }),
  };
}
