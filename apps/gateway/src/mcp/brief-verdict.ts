import { pickFields } from '@fairfeed/contracts';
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

function inWords(value: unknown, room: Room): string {
  if (Array.isArray(value)) {
    const rest = value.length - room.rows;
    const rows = value.slice(0, room.rows).map((row) => inWords(row, room));
    return [...rows, ...(rest > 0 ? [`and ${rest} more`] : [])].join(' | ') || 'none';
  }
  if (typeof value === 'object' && value !== null) {
    const members = Object.entries(value).filter(([, member]) => member !== null);
    if (Object.keys(value).length === 1) return inWords(Object.values(value)[0], room);
    return members
      .map(([key, member]) => `${typeof member === 'object' ? `${key}:` : key} ${inWords(member, room)}`)
      .join(', ');
  }
  // On one line, so that an upstream's text cannot pass for a line of the brief.
  const text = String(value ?? 'unknown').replace(/[\s\u0085]+/g, ' ');
  return text.length > room.characters ? `${text.slice(0, room.characters).toWellFormed()}…` : text;
}

/** The fullest few lines about a verdict that `fits` accepts. */
export function briefVerdict(body: Fields, decision: string, fits: (text: string) => boolean): string {
  const paths = [...decision.split(' '), ...REASONS];
  const picked = (pickFields(body, paths) ?? {}) as Fields;
  const names = [...new Set(paths.map((path) => path.split('.')[0] as string))].filter(
    (name) => name in picked && !(Array.isArray(picked[name]) && !picked[name].length),
  );
  let text = '';
  for (const room of ROOMS) {
    text = names
      .map((name) => `${name}: ${inWords(picked[name], REASONS.includes(name) ? { ...room, rows: room.caveats } : room)}`)
      .join('\n');
    if (fits(text)) break;
  }
  return text;
}
