import { unchecked, type Entry } from './entry';

const MAX_REQUIREMENT_LENGTH = 2000;

const REQUIREMENT = /^([a-z0-9][\w.-]*)\s*(?:\[[^\]]*\]\s*)?\(?((?:[<>=!~]=|[<>])[^)]*)?\)?$/i;
const INCLUDE = /^(?:(-r|--requirement)|-c|--constraint)[ =]?["']?([^"']+)["']?$/;
const VALUE = String.raw`(?:"[^"]*"|'[^']*'|[^\s"'])+`;
const INDEX_OPTION = new RegExp(
  String.raw`(?:^| )(?:(?:-[if] ?|--(?:index-url|extra-index-url|find-links|no-binary|only-binary|trusted-host|use-feature)[ =])${VALUE}|--(?:no-index|prefer-binary|require-hashes|pre)(?= |$))`,
  'g',
);
const OWN_OPTION = new RegExp(
  String.raw` (?:-C ?|--(?:hash|config-settings|global-option|install-option)[ =])${VALUE}`,
  'g',
);
/** A marker is comparisons of names with quoted values. Anything else after the semicolon is another line, run in. */
const MARKER_PART = /"[^"]*"|'[^']*'|[a-z_.]+|[<>=!~]+|[() ]/g;

/** One logical line, as pip reads it. */
export function readRequirement(text: string, line: number | null): Entry | [] {
  const bare = text.replace(/\s+/g, ' ').replace(OWN_OPTION, '').trim();
  if (bare.length > MAX_REQUIREMENT_LENGTH) return unchecked(bare, 'unreadable', line);
  const [, isRequirement, path] = INCLUDE.exec(bare) ?? [];
  if (path) return unchecked(bare, 'include', line, { include: { path, isConstraint: !isRequirement } });
  if (bare.startsWith('-') && !bare.replace(INDEX_OPTION, '').trim()) return [];
  if (/:\/\/|\.(whl|zip|tar\.gz)\b|(^|[ =@]|^-e)(git|hg|svn|bzr)(\+|@)/.test(bare)) {
    const name = /#egg=([\w.-]+)|^([a-z0-9][\w.-]*)(?:\[[^\]]*\])? ?@/i.exec(bare);
    return unchecked(bare, 'url', line, { name: name?.[1] ?? name?.[2] });
  }
  if (/^(-e ?|--editable[ =]|(?=[./]))[^=]*$/.test(bare.split(';')[0] as string)) return unchecked(bare, 'local', line);

  // A marker only narrows where it is installed, so it is checked as if it always were.
  const [requirement = '', ...marker] = bare.split(';');
  const [, name, specifiers = ''] = REQUIREMENT.exec(requirement.trim()) ?? [];
  if (!name || marker.join('').replace(MARKER_PART, '')) return unchecked(bare, 'unreadable', line);
  const version = /(?:^|,) ?===? ?([^\s,*=]+) ?(?:,|$)/.exec(specifiers)?.[1];
  return version ? { ecosystem: 'PyPI', name, version, line } : unchecked(bare, 'unpinned', line, { name });
}

export function readRequirements(text: string): Entry[] {
  const entries: Entry[] = [];
  let pending: string[] = [];
  // The empty line ends a last requirement that is left continued.
  for (const [index, raw] of [...text.split('\n'), ''].entries()) {
    const line = raw.replace(/(^|\s)#.*/s, '').trim();
    pending.push(line.replace(/\\$/, ''));
    if (line.endsWith('\\')) continue;
    const joined = pending.join(' ').trim();
    if (joined) entries.push(...[readRequirement(joined, index + 2 - pending.length)].flat());
    pending = [];
  }
  return entries;
}
