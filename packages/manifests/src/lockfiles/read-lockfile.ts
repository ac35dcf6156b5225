import { normalisePackageName } from '@fairfeed/contracts/packages';
import { plainText } from '../syntax/lines';
import { Unreadable } from '../syntax/unreadable';
import { readVersion } from '../versions';
import { MAX_ENTRIES, unchecked, type Entry, type Pinned, type Skipped } from './entry';
import { FORMATS, type LockfileFormat } from './formats';

const MAX_LINES = 1_000_000;
const PACKAGE_NAME = /^[@\w][\w@./~!*'()-]{0,213}$/;

export interface Lockfile {
  format: LockfileFormat['format'];
  /** Each name and version once, in order, at its first line. */
  packages: Pinned[];
  unchecked: Skipped[];
}

function readEntries({ format, read }: LockfileFormat, text: string): Entry[] {
  try {
    return read(text);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new Unreadable(`This looks like ${format}, but cannot be read. ${error.message}`);
  }
}

function sortOut(entries: readonly Entry[]): Omit<Lockfile, 'format'> {
  const packages = new Map<string, Pinned>();
  const skipped = new Map<string, Skipped>();
  const skip = (entry: Skipped): unknown => skipped.set(`${entry.line} ${entry.entry}`, entry);
  for (const entry of entries) {
    if ('reason' in entry) skip(entry);
    else if (
      !PACKAGE_NAME.test(entry.name) ||
      entry.version.length > 100 ||
      !readVersion(entry.ecosystem, entry.version)
    ) {
      skip(unchecked(`${entry.name} ${entry.version}`, 'unreadable', entry.line, { name: entry.name }));
    } else {
      const name = normalisePackageName(entry.ecosystem, entry.name);
      const key = `${name} ${entry.version} ${entry.ecosystem}`;
      const first = packages.get(key);
      // It is in a group only if every copy of it is.
      const groups = (first ?? entry).groups?.filter((group) => entry.groups?.includes(group));
      packages.set(key, { ...(first ?? entry), name, groups });
    }
  }
  return {
    packages: [...packages.keys()].sort().map((key) => packages.get(key) as Pinned),
    unchecked: [...skipped.values()],
  };
}

/** Tells the format from the content, unless it is given. Throws `Unreadable`. */
export function readLockfile(saved: string, known?: LockfileFormat): Lockfile {
  if (saved.includes('\0')) throw new Unreadable('This is neither UTF-8 text, nor UTF-16 with a byte-order mark.');
  if (/^--.*\r\nContent-Disposition:/i.test(saved))
    throw new Unreadable('This is a form upload. With curl, use --data-binary @file.');
  const text = plainText(saved);
  if (text.split('\n', MAX_LINES + 1).length > MAX_LINES) throw new Unreadable(`This has over ${MAX_LINES} lines.`);
  const reader = known ?? (FORMATS.find(({ mark }) => mark?.test(text)) as LockfileFormat);
  const entries = readEntries(reader, text);
  const { packages, unchecked } = sortOut(entries);

  if (reader.format === 'requirements.txt') {
    // Any text at all can be tried as requirements, so it counts as that only if most of it reads so.
    const unreadable = unchecked.filter(({ reason }) => reason === 'unreadable').length;
    if (unreadable * 2 > entries.length || (!known && !packages.length && unreadable > 0))
      throw new Unreadable('This format is not supported.');
    if (!known && !entries.length) throw new Unreadable('The body lists nothing.');
  }
  if (packages.length + unchecked.length > MAX_ENTRIES)
    throw new Unreadable(`This lists over ${MAX_ENTRIES} packages.`);
  return { format: reader.format, packages, unchecked };
}
