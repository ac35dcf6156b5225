// `fields`, `limit` and `offset`: how a buyer cuts any data answer down to what it will read.
import { z } from 'zod';
import { commaList, integer, text } from './input';

type Fields = Record<string, unknown>;

export const Shaping = z.object({
  fields: commaList(text(), { max: 100 })
    .optional()
    .describe('Dotted paths to keep. The other fields are then absent, even those that the schema requires.'),
  limit: integer({ min: 1 }).optional().describe("The most rows to send of the answer's longest list."),
  offset: integer().optional().describe('How many rows of that list to skip. `page.next_offset` gives the next.'),
});
export type Shaping = z.infer<typeof Shaping>;

export const Page = z.object({
  list: z.string().describe('The path of the list that was cut. Counts elsewhere in the answer are of all of it.'),
  offset: z.int(),
  returned: z.int(),
  total: z.int(),
  next_offset: z.int().nullable(),
});
export type Page = z.infer<typeof Page>;

const MOST_FIELDS = 60;
const PROVENANCE = ['evidence', 'attribution', 'ignored_parameters'];

/** An object with more members than any answer has fields, such as a cost map, is a list by name. */
export const isKeyedList = (value: object): boolean => Object.keys(value).length > MOST_FIELDS;

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** What is left of each path that goes through a key; `''` for one that ends there. A key may have dots of its own. */
export function pathsUnder(key: string, paths: readonly string[]): string[] {
  const step = `${key.toLowerCase()}.`;
  return paths.flatMap((path) => (`${path.toLowerCase()}.`.startsWith(step) ? path.slice(step.length) : []));
}

/** The parts of a value that the paths name, going through lists. Undefined when they name none. */
export function pickFields(value: unknown, paths: readonly string[]): unknown {
  if (value === null || paths.includes('')) return value;
  if (Array.isArray(value)) {
    const rows = value.map((row) => pickFields(row, paths));
    return rows.length && rows.every((row) => row === undefined) ? undefined : rows.map((row) => row ?? {});
  }
  if (!isObject(value)) return undefined;
  const kept = Object.entries(value).flatMap(([key, member]) => {
    const rest = pathsUnder(key, paths);
    const picked = rest.length ? pickFields(member, rest) : undefined;
    return picked === undefined ? [] : [[key, picked] as const];
  });
  return kept.length ? Object.fromEntries(kept) : undefined;
}

interface List {
  steps: string[];
  rows: unknown[] | Fields;
}

function listsIn(value: unknown, steps: string[]): List[] {
  if (Array.isArray(value)) return [{ steps, rows: value }];
  if (!isObject(value)) return [];
  if (steps.length && isKeyedList(value)) return [{ steps, rows: value }];
  return Object.entries(value).flatMap(([key, member]) =>
    PROVENANCE.includes(key) ? [] : listsIn(member, [...steps, key]),
  );
}

/** Lists of sentences are an answer's caveats, so one is paged only where there is no other list. */
function longestList(body: Fields): List | undefined {
  const lists = listsIn(body, []);
  const ofRows = lists.filter(({ rows }) => !Array.isArray(rows) || typeof rows[0] !== 'string');
  return (ofRows.length ? ofRows : lists)
    .map((list) => ({ list, size: JSON.stringify(list.rows).length }))
    .sort((a, b) => b.size - a.size || (a.list.steps.join() < b.list.steps.join() ? -1 : 1))[0]?.list;
}

function replaced(body: Fields, [key = '', ...rest]: string[], value: unknown): Fields {
  return { ...body, [key]: rest.length ? replaced(body[key] as Fields, rest, value) : value };
}

/** Gives pages of a body's longest list. Undefined for a body that has none. */
export function pagerOf(body: Fields): ((offset: number, limit: number) => Fields & { page: Page }) | undefined {
  const list = longestList(body);
  if (!list) return undefined;
  const { steps, rows } = list;
  const all = Array.isArray(rows) ? rows : Object.entries(rows).sort(([a], [b]) => (a < b ? -1 : 1));
  return (offset, limit) => {
    const cut = all.slice(offset, offset + limit);
    const next = offset + cut.length;
    return {
      ...replaced(body, steps, Array.isArray(rows) ? cut : Object.fromEntries(cut as [string, unknown][])),
      page: {
        list: steps.join('.'),
        offset,
        returned: cut.length,
        total: all.length,
        next_offset: next < all.length ? next : null,
      },
    };
  };
}
