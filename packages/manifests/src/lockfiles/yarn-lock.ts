import { parseSyml } from '@yarnpkg/parsers';
import { z } from 'zod';
import { readYaml, withinStack } from '../syntax/documents';
import { indexLines, type LineOf } from '../syntax/lines';
import { shaped, Unreadable } from '../syntax/unreadable';
import type { Entry } from './entry';
import { npmEntries, splitLocator } from './npm-origin';

const Classic = z.record(z.string(), z.object({ version: z.string(), resolved: z.string().optional() }));
const Berry = z.record(z.string(), z.object({ version: z.string().optional(), resolution: z.string().optional() }));

function parseClassic(text: string): unknown {
  // The parser knows the dialect by this header, and takes no space at the end of a line.
  const tidy = text.split('\n').map((line) => line.trimEnd());
  try {
    return withinStack(() => parseSyml(`# yarn lockfile v1\n${tidy.join('\n')}\n`));
  } catch (error) {
    const line = (error as { location?: { start: { line: number } } }).location?.start.line;
    throw line ? new Unreadable(`Line ${line - 1} is not valid in a yarn.lock.`) : error;
  }
}

function readClassic(text: string, lineOf: LineOf): Entry[] {
  let blockLine: number | null = null;
  return Object.entries(shaped(Classic, parseClassic(text))).flatMap(([pattern, { version, resolved }]) => {
    const [key, range = ''] = splitLocator(pattern);
    const name = /^npm:(@?[a-z][^@]*)/i.exec(range)?.[1] ?? key;
    // The patterns of one block come one after another, and only the first starts a line.
    blockLine = lineOf(pattern) ?? blockLine;
    const origin = resolved ?? (/^(?!npm:)[\w+]+:/.test(range) ? range : undefined);
    return npmEntries({ name, version, origin, line: blockLine });
  });
}

const unescaped = (text: string): string =>
  text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

/** A resolution is `name@npm:1.0.0`, perhaps with `::__archiveUrl=`, or `name@patch:` and another one, escaped. */
function readResolution(resolution: string, line: number | null): Entry[] {
  const [name, reference = ''] = splitLocator(resolution.slice(0, 2000));
  if (reference.startsWith('patch:'))
    return readResolution(unescaped(reference.slice('patch:'.length).split('#')[0] as string), line);
  const [, version, parameters] = /^(?:npm:)?(\d[^:]*)(?:::(.*))?$/.exec(reference) ?? [];
  const origin = version ? (new URLSearchParams(parameters).get('__archiveUrl') ?? undefined) : reference;
  return npmEntries({ name, version, origin, line });
}

export function readYarnLock(text: string): Entry[] {
  const lineOf = indexLines(text, /^"?([^\s",#][^",\n]{0,2000}?)(?:[",]|:[ \t]{0,99}$)/gm);
  if (!/^"?__metadata"?:/m.test(text)) return readClassic(text, lineOf);
  return readYaml(text, 'text').flatMap((document) =>
    Object.entries(shaped(Berry, document)).flatMap(([key, { resolution }]) => {
      if (key === '__metadata') return [];
      if (!resolution) throw new Unreadable(`Line ${lineOf(key.split(',')[0] as string) ?? 1} has no resolution.`);
      return readResolution(resolution, lineOf(key.split(',')[0] as string));
    }),
  );
}
