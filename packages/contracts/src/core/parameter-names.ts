import { distance } from 'fastest-levenshtein';
import type { RawQuery } from './ask';
import { shapingOf, type Endpoint } from './endpoint';
import { invalidRequest } from './errors';

const MOST_REPORTED = 20;
const LONGEST_REPORTED = 100;

/** One spelling for a name's letter cases, separators, `[]`, singular and plural. */
function fold(name: string): string {
  const bare = name.toLowerCase().replace(/\[\d*\]$|[\s_-]/g, '');
  return bare
    .replace(/ies$/, 'y')
    .replace(/(?<=[sx])es$/, '')
    .replace(/s$/, '');
}

const knownNames = ({ query, aliases }: Endpoint): [spelling: string, name: string][] => [
  ...Object.keys(query.shape).map((name): [string, string] => [name, name]),
  ...Object.entries(aliases),
];

/** The parameter that a name stands for, if the route knows it. */
export function parameterNamed(endpoint: Endpoint, typed: string): string | undefined {
  if (Object.hasOwn(endpoint.query.shape, typed)) return typed;
  const exact = typed.trim().toLowerCase().replaceAll('-', '_');
  const common = Object.keys(shapingOf(endpoint).shape).map((name): [string, string] => [name, name]);
  const known = [...knownNames(endpoint), ...common];
  return (known.find(([spelling]) => spelling === exact) ?? known.find(([each]) => fold(each) === fold(exact)))?.[1];
}

/** The names that the route does not know. On a gate, one that is nearly a known one is refused: its list would go unchecked. */
export function ignoredParameters(endpoint: Endpoint, raw: RawQuery): string[] {
  const ignored = Object.keys(raw)
    .filter((typed) => !parameterNamed(endpoint, typed))
    .map((typed) => typed.slice(0, LONGEST_REPORTED).replaceAll('\0', '').toWellFormed());
  for (const typed of endpoint.gate ? ignored : []) {
    const near = knownNames(endpoint).find(([each]) => distance(fold(each), fold(typed)) <= (each.length > 4 ? 2 : 1));
    if (near)
      throw invalidRequest({ parameter: typed, message: `There is no such parameter. Did you mean ${near[1]}?` });
  }
  return ignored.sort().slice(0, MOST_REPORTED);
}
