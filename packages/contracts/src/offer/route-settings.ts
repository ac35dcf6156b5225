import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { endpoints, type CatalogEndpoint } from '../catalog';
import { isPrivatePath, PRIVATE_AREA, PRIVATE_PREFIX } from '../private';

export const MAX_CREDITS = 10_000;
const ESSENTIAL_AREAS = ['payments', 'receipts', 'discovery'];

/** Buyers need these to reach their credits and check their receipts, so nothing turns them off. */
export const isEssential = ({ area, access }: CatalogEndpoint): boolean =>
  ESSENTIAL_AREAS.includes(area) && access.kind !== 'paid';

const tidy = (typed: string): string => typed.toLowerCase().replace(/^\/+|\/+$/g, '');

/** Whether an area, a path or a pattern names a route. `*` stands for any text, slashes included. */
function matcherOf(typed: string): (route: { area: string; path: string }) => boolean {
  const name = tidy(typed);
  const pattern = new RegExp(`^/${name.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replace(/\*+/g, '.*')}$`, 'i');
  return ({ area, path }) => area === name || pattern.test(path);
}

const routesNamed = (typed: string): CatalogEndpoint[] => endpoints.filter(matcherOf(typed));

/** Which of these exist is not known until the data has been read. */
const isAboutPrivate = (typed: string): boolean =>
  tidy(typed) === PRIVATE_AREA || `/${tidy(typed)}`.startsWith(PRIVATE_PREFIX);

function unknownRoute(typed: string): string {
  const names = endpoints.flatMap(({ area, path }) => [area, path]);
  return `"${typed}" names no route or area. Did you mean ${closest(typed.toLowerCase(), names)}?`;
}

const itemsOf = (text: string): string[] =>
  text
    .replace(/\s*=\s*/g, '=')
    .split(/[\s,;]+/)
    .filter(Boolean);

/** The ids of the routes that are turned off. */
export const RoutesOff = z
  .string()
  .prefault('')
  .transform((text, context): { has(id: string): boolean } => {
    const ids = new Set<string>();
    for (const item of itemsOf(text).filter((each) => !isAboutPrivate(each))) {
      const named = routesNamed(item);
      if (!named.length) context.addIssue(unknownRoute(item));
      else if (named.every(isEssential))
        context.addIssue(`"${item}" cannot be off, since buyers need it to reach their credits and receipts`);
      for (const endpoint of named) if (!isEssential(endpoint)) ids.add(endpoint.id);
    }
    const matchers = itemsOf(text).map(matcherOf);
    // A dataset's changes go with its rows.
    const namesPrivate = (path: string): boolean =>
      isPrivatePath(path) &&
      [path, path.replace(/\/changes$/, '')].some((each) =>
        matchers.some((names) => names({ area: PRIVATE_AREA, path: each })),
      );
    return { has: (id) => ids.has(id) || namesPrivate(id.replace(/^GET /, '')) };
  });

/** Credits by route id. A later item replaces an earlier one. */
export const RoutePrices = z
  .string()
  .prefault('')
  .transform((text, context): Readonly<Record<string, number>> => {
    const prices: Record<string, number> = {};
    for (const item of itemsOf(text)) {
      const [, name = '', digits] = /^(.+)=(\d+)$/.exec(item) ?? [];
      const credits = Number(digits);
      if (!(credits >= 1 && credits <= MAX_CREDITS)) {
        context.addIssue(`write "${item}" as path=credits, with a whole number from 1 to ${MAX_CREDITS}`);
        continue;
      }
      const named = routesNamed(name);
      const paid = named.filter(({ access }) => access.kind === 'paid');
      if (isAboutPrivate(name)) context.addIssue(`set the price of "${name}" in its dataset.yaml`);
      else if (!paid.length)
        context.addIssue(named.length ? `"${name}" is free, and takes no price` : unknownRoute(name));
      for (const { id } of paid) prices[id] = credits;
    }
    return prices;
  });
