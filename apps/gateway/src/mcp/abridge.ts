import { invalidRequest, isKeyedList } from '@fairfeed/contracts';

type Fields = Record<string, unknown>;

/** Where a list or a text was cut, as the arguments that read on from there. */
export interface Cut {
  pointer: string;
  offset: number;
  total: number;
}

const CHARACTERS_PER_ROW = 400;
const MOST_ROWS = 4096;

const stepTo = (key: string | number): string => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`;

/** The value at a JSON Pointer (RFC 6901). */
export function valueAt(root: unknown, pointer: string): unknown {
  return pointer
    .split('/')
    .slice(1)
    .reduce((value, step) => {
      const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
      if (typeof value === 'object' && value !== null && Object.hasOwn(value, key)) return (value as Fields)[key];
      throw invalidRequest({ parameter: 'pointer', message: `The answer has nothing at ${pointer.slice(0, 200)}.` });
    }, root);
}

function cutTo(rows: number, value: unknown, pointer: string, offset: number, cuts: Cut[]): unknown {
  const part = <Whole extends string | unknown[]>(whole: Whole, size: number): Whole => {
    if (offset + size < whole.length) cuts.push({ pointer, offset: offset + size, total: whole.length });
    return whole.slice(offset, offset + size) as Whole;
  };
  const inner = (member: unknown, key: string | number): unknown => cutTo(rows, member, pointer + stepTo(key), 0, cuts);

  if (typeof value === 'string') return part(value, (rows + 1) * CHARACTERS_PER_ROW);
  if (Array.isArray(value)) return part(value, rows).map((row, index) => inner(row, offset + index));
  if (typeof value !== 'object' || value === null) return value;
  const members = isKeyedList(value) ? part(Object.entries(value), rows) : Object.entries(value);
  return Object.fromEntries(members.map(([key, member]) => [key, inner(member, key)]));
}

/** Cuts every list in a value, at any depth, to the greatest length at which `fits` accepts it. */
export function abridge(
  whole: unknown,
  { pointer = '', offset = 0 }: Partial<Cut>,
  fits: (value: unknown, cuts: Cut[]) => boolean,
): { value: unknown; cuts: Cut[] } {
  let best = { value: null as unknown, cuts: [{ pointer, offset, total: 1 }] };
  // It grows from below, so that the work depends on what is sent and not on the size of the answer.
  for (let low = -1, high = Infinity; high - low > 1 && low < MOST_ROWS;) {
    const rows = high === Infinity ? Math.max(8, low * 2) : Math.floor((low + high) / 2);
    const cuts: Cut[] = [];
    const value = cutTo(rows, whole, pointer, offset, cuts);
    if (!fits(value, cuts)) high = rows;
    else if (!cuts.length) return { value, cuts };
    else [low, best] = [rows, { value, cuts }];
  }
  return best;
}
