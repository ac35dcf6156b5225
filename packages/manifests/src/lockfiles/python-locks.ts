import { normalisePackageName } from '@fairfeed/contracts/packages';
import { z } from 'zod';
import { readJson, readToml } from '../syntax/documents';
import { indexLines } from '../syntax/lines';
import { shaped } from '../syntax/unreadable';
import { compareVersions, readVersion } from '../versions';
import { mismatch, unchecked, type Entry, type Pinned } from './entry';

const Download = z.object({ url: z.string().optional() });
const present = z.unknown().optional();
const Locked = z.object({
  name: z.string(),
  version: z.string().optional(),
  source: z.record(z.string(), z.unknown()).optional(),
  groups: z.array(z.string()).optional(),
  category: z.string().optional(),
  sdist: Download.optional(),
  wheels: z.array(Download).default([]),
  files: z.array(Download).default([]),
  ...{ git: present, hg: present, svn: present, bzr: present, vcs: present, url: present, archive: present },
  ...{ directory: present, path: z.string().optional() },
});
type Locked = z.infer<typeof Locked>;
const TomlLock = z.object({ package: z.array(Locked).default([]), packages: z.array(Locked).default([]) });

const ORIGIN_KEYS = ['git', 'hg', 'svn', 'bzr', 'vcs', 'url', 'archive', 'directory', 'path'] as const;
const ARCHIVE = /\.(whl|zip|tar\.gz|tar\.bz2|tgz)$/;

/** uv names the kind of source by its key, and Poetry by `type`. PDM and PEP 751 give it a key of the package. */
function originOf(locked: Locked): string {
  if (locked.source) return String(locked.source.type ?? Object.keys(locked.source)[0]);
  const key = ORIGIN_KEYS.find((each) => locked[each] !== undefined);
  return key === 'path' && !ARCHIVE.test(locked.path ?? '') ? 'directory' : (key ?? 'registry');
}

/** The package that a wheel or source archive is named for, unless it is the one that is pinned. */
function strangerAt(url: string, pin: Pinned): Pinned | [] {
  const file = (url.slice(0, 2000).split(/[?#]/)[0] as string).split('/').at(-1) as string;
  const [, name, version] =
    /^([^-]+)-([^-]+)-.*\.whl$/.exec(file) ?? /^(.+)-(\d[^-]*)\.(?:zip|tar\.gz|tar\.bz2|tgz)$/.exec(file) ?? [];
  if (!name || !version || (name === pin.name && version === pin.version)) return [];
  const isSameName = normalisePackageName('PyPI', name) === normalisePackageName('PyPI', pin.name);
  const [found, stated] = [version.replace(/%2b/gi, '+').replace(/%21/g, '!'), pin.version].map((each) =>
    readVersion('PyPI', each),
  );
  if (!found || !stated) return [];
  if (file.toLowerCase().startsWith(`${pin.name}-${pin.version}.tar.`.toLowerCase())) return [];
  return isSameName && compareVersions('PyPI', found, stated) === 0 ? [] : { ...pin, name, version: found.text };
}

/** uv.lock, poetry.lock, pdm.lock and pylock.toml. */
export function readTomlLock(text: string): Entry[] {
  const lock = shaped(TomlLock, readToml(text));
  const lineOf = indexLines(text, /^[ \t]{0,99}name[ \t]{0,9}=[ \t]{0,9}["']([^"'\n]{1,300})["']/gm);
  return [...lock.package, ...lock.packages].flatMap((locked) => {
    const { name, version, groups, category, sdist, wheels, files } = locked;
    const [origin, line] = [originOf(locked), lineOf(name)];
    if (origin !== 'registry' && origin !== 'legacy') {
      const reason = ['editable', 'virtual', 'directory'].includes(origin) ? 'local' : 'url';
      return unchecked(`${name} (${origin})`, reason, line, { name });
    }
    if (!version) return unchecked(name, 'unpinned', line, { name });
    // A package that the main group needs too is no development package.
    const named = groups ?? (category ? [category] : []);
    const isMain = named.includes('main') || named.includes('default');
    const pin: Pinned = { ecosystem: 'PyPI', name, version, line, groups: isMain ? [] : named };
    const strangers = [sdist, ...wheels, ...files].flatMap((each) => (each?.url ? strangerAt(each.url, pin) : []));
    return [pin, ...strangers.flatMap((stranger) => mismatch(pin, stranger))];
  });
}

const PipenvGroup = z.record(
  z.string(),
  Locked.pick({ version: true, git: true, hg: true, svn: true, bzr: true, path: true }).extend({
    file: z.string().optional(),
  }),
);
const PipfileLock = z.object({ _meta: z.unknown(), default: PipenvGroup }).catchall(PipenvGroup);

export function readPipfileLock(text: string): Entry[] {
  const { _meta, ...groups } = shaped(PipfileLock, readJson(text));
  const lineOf = indexLines(text, /"([^"\n]{1,300})"\s{0,9}:\s{0,99}\{/g);
  return Object.entries(groups).flatMap(([group, packages]) =>
    Object.entries(packages).map(([name, { version, path, file, git, hg, svn, bzr }]): Entry => {
      const [line, place] = [lineOf(name), file ?? path];
      if (git ?? hg ?? svn ?? bzr) return unchecked(`${name} (version control)`, 'url', line, { name });
      if (place)
        return unchecked(`${name} (${place})`, /^https?:/.test(place) || ARCHIVE.test(place) ? 'url' : 'local', line, {
          name,
        });
      const pinned = /^===?([^*,]+)$/.exec(version ?? '')?.[1];
      if (!pinned) return unchecked(name, 'unpinned', line, { name });
      return {
        ecosystem: 'PyPI',
        name,
        version: pinned,
        line,
        groups: group === 'default' ? [] : [group.replace('develop', 'dev')],
      };
    }),
  );
}
