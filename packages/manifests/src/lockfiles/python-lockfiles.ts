import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { unchecked, type Entry } from './entry';

const MAX_LINE_LENGTH = 2000;

const TomlLock = z.object({
  package: z
    .array(
      z.object({
        name: z.string(),
        version: z.string().optional(),
        source: z.record(z.string(), z.unknown()).optional(),
      }),
    )
    .default([]),
});

/** uv names the kind of source by its key, and Poetry by `type`; `registry` and `legacy` are package indexes. */
export function readTomlLock(text: string): Entry[] {
  return TomlLock.parse(parseToml(text)).package.map(({ name, version, source }) => {
    const kind = String(source?.type ?? Object.keys(source ?? { registry: '' })[0]);
    if (kind === 'registry' || kind === 'legacy') return version ? { name, version } : unchecked(name, 'unpinned');
    return unchecked(`${name} (${kind})`, ['editable', 'virtual', 'directory'].includes(kind) ? 'local' : 'url');
  });
}

const REQUIREMENT = /^([a-z0-9][\w.-]*)\s*(?:\[[^\]]*\]\s*)?\(?((?:[<>=!~]=|[<>])[^)]*)?\)?$/i;
const INDEX_OPTION =
  /^(-[if]|--(index-url|extra-index-url|no-index|find-links|no-binary|only-binary|prefer-binary|require-hashes|pre|trusted-host|use-feature))/;

function readRequirement(text: string, line: number): Entry | [] {
  const bare = text
    .slice(0, MAX_LINE_LENGTH)
    .replace(/\s+/g, ' ')
    .split(/ --(?:hash|config-settings|global-option)/)[0] as string;
  if (/^(-[rc]|--requirement|--constraint)/.test(bare)) return unchecked(bare, 'include', line);
  if (INDEX_OPTION.test(bare)) return [];
  if (/:\/\/|\.(whl|zip|tar\.gz)\b/.test(bare)) return unchecked(bare, 'url', line);
  if (/^(-e|--editable|[./])/.test(bare)) return unchecked(bare, 'local', line);

  // A marker only narrows where it is installed, so it is checked as if it always were.
  const [, name, specifiers = ''] = REQUIREMENT.exec((bare.split(';')[0] as string).trim()) ?? [];
  if (!name) return unchecked(bare, 'unreadable', line);
  const version = /(?:^|,) ?===? ?([^\s,*=]+) ?(?:,|$)/.exec(specifiers)?.[1];
  return version ? { name, version, line } : unchecked(bare, 'unpinned', line);
}

export function readRequirements(text: string): Entry[] {
  const entries: Entry[] = [];
  let pending: string[] = [];
  // The empty line ends a last requirement that is left continued.
  for (const [index, raw] of [...text.split(/\r\n|\r|\n/), ''].entries()) {
    const line = raw.replace(/(^|\s)#.*/s, '').trim();
    pending.push(line.replace(/\\$/, ''));
    if (line.endsWith('\\')) continue;
    const joined = pending.join(' ').trim();
    if (joined) entries.push(...[readRequirement(joined, index + 2 - pending.length)].flat());
    pending = [];
  }
  return entries;
}
