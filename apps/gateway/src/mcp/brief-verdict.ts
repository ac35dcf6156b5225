import { pathsUnder, pickFields } from '@fairfeed/contracts';
import { REASONS } from './brief-fields';

type Fields = Record<string, unknown>;

interface Room {
  rows: number;
  caveats: number;
  characters: number;
}

/** Rows give way before caveats do, and both before sentences are cut short. */
const ROOMS: Room[] = [
  ...[12, 8, 5, 3, 2].map((rows) => ({ rows, caveats: 6, characters: 500 })),
  { rows: 2, caveats: 3, characters: 300 },
  ...[300, 200, 140].map((characters) => ({ rows: 1, caveats: 3, characters })),
  ...[140, 80, 40, 12].map((characters) => ({ rows: 1, caveats: 1, characters })),
];

const isRow = (value: unknown): value is Fields => typeof value === 'object' && value !== null && !Array.isArray(value);

function leavesOf(row: Fields, prefix: string = ''): [string, unknown][] {
  return Object.entries(row).flatMap(([key, member]): [string, unknown][] =>
    isRow(member) ? leavesOf(member, `${prefix}${key}.`) : member === null ? [] : [[prefix + key, member]],
  );
}

/** A row's fields come in the order of `paths`. */
function inWords(value: unknown, room: Room, paths: readonly string[]): string {
  if (Array.isArray(value)) {
    const rest = value.length - room.rows;
    const rows = value.slice(0, room.rows).map((row) => inWords(row, room, paths));
    return [...rows, ...(rest > 0 ? [`and ${rest} more`] : [])].join(' | ') || 'none';
  }
  if (isRow(value)) {
    const leaves = leavesOf(value).sort(([a], [b]) => paths.indexOf(a) - paths.indexOf(b));
    return leaves.map(([path, leaf]) => `${path}=${inWords(leaf, room, [])}`).join(', ') || 'none';
  }
  // On one line, so that an upstream's text cannot pass for a line of the brief.
  const text = String(value ?? 'none').replace(/[\s\u0085]+/g, ' ');
  return text.length > room.characters ? `${text.slice(0, room.characters).toWellFormed()}…` : text;
}

/** The fullest few lines about a verdict that `fits` accepts. */
export function briefVerdict(body: Fields, decision: string, fits: (text: string) => boolean): string {
  const paths = [...decision.split(' '), ...REASONS];
  const picked = (pickFields(body, paths) ?? {}) as Fields;
  const names = [...new Set(paths.map((path) => path.split('.')[0] as string))].filter(
    (name) => name in picked && !(Array.isArray(picked[name]) && !picked[name].length),
  );
  const lineOf = (name: string, room: Room): string => {
    const rows = REASONS.includes(name) ? room.caveats : room.rows;
    return `${name}: ${inWords(picked[name], { ...room, rows }, pathsUnder(name, paths))}`;
  };
  let text = '';
  for (const room of ROOMS) {
    text = names.map((name) => lineOf(name, room)).join('\n');
    if (fits(text)) break;
  }
  return text;
}
