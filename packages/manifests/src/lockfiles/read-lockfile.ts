import { invalidRequest, type ApiError } from '@fairfeed/contracts';
import { normalisePackageName, type Ecosystem } from '@fairfeed/contracts/packages';
import { LOCKFILE_FORMATS, type Unchecked } from '@fairfeed/contracts/security';
import { z } from 'zod';
import { readVersion } from '../versions';
import { unchecked, type Entry } from './entry';
import { readPackageLock, readPnpmLock } from './npm-lockfiles';
import { readRequirements, readTomlLock } from './python-lockfiles';

const MAX_ENTRIES = 50_000;
const MAX_LINES = 500_000;
const PACKAGE_NAME = /^[@\w][\w@./~!*'()-]{0,213}$/;

type Format = (typeof LOCKFILE_FORMATS)[number];

export interface Lockfile {
  format: Format;
  ecosystem: Ecosystem;
  /** Each name and version once, in order. */
  packages: { name: string; version: string }[];
  unchecked: Unchecked[];
}

const READERS: { format: Format; ecosystem: Ecosystem; mark: RegExp; read(text: string): Entry[] }[] = [
  { format: 'package-lock.json', ecosystem: 'npm', mark: /^\s*\{[^]*"lockfileVersion"/, read: readPackageLock },
  { format: 'pnpm-lock.yaml', ecosystem: 'npm', mark: /^lockfileVersion:/m, read: readPnpmLock },
  { format: 'poetry.lock', ecosystem: 'PyPI', mark: /^(content-hash|python-versions) ?=[^=]/m, read: readTomlLock },
  {
    format: 'uv.lock',
    ecosystem: 'PyPI',
    mark: /^version ?= ?1\r?$[^]{0,500}^requires-python ?=|^source ?= ?\{ ?registry/m,
    read: readTomlLock,
  },
  { format: 'requirements.txt', ecosystem: 'PyPI', mark: /(?:)/, read: readRequirements },
];

function refusal(message: string): ApiError {
  return invalidRequest({
    parameter: 'body',
    message: `${message} Send one of these as the body, as it is on disk: ${LOCKFILE_FORMATS.join(', ')}.`,
    allowed: LOCKFILE_FORMATS,
  });
}

function readEntries(reader: (typeof READERS)[number], text: string): Entry[] {
  try {
    return reader.read(text);
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? z.prettifyError(error).replace(/\s+/g, ' ')
        : (error as Error).message.split('\n')[0];
    throw refusal(`This looks like ${reader.format}, but cannot be read: ${cause?.slice(0, 200).toWellFormed()}.`);
  }
}

/** Tells the format from the content, since a body has no file name. */
export function readLockfile(text: string): Lockfile {
  if (text.includes('\0')) throw refusal('This is not UTF-8 text. If PowerShell wrote it as UTF-16, save it as UTF-8.');
  if (/^--.*\r\nContent-Disposition:/i.test(text))
    throw refusal('This is a form upload. With curl, use --data-binary @file.');
  if (text.split('\n', MAX_LINES + 1).length > MAX_LINES) throw refusal(`This has over ${MAX_LINES} lines.`);
  const reader = READERS.find(({ mark }) => mark.test(text)) as (typeof READERS)[number];
  const { format, ecosystem } = reader;
  const entries = readEntries(reader, text);
  if (entries.length > MAX_ENTRIES) throw refusal(`This lists over ${MAX_ENTRIES} packages.`);

  const packages = new Map<string, Lockfile['packages'][number]>();
  const skipped: Unchecked[] = [];
  for (const entry of entries) {
    if ('reason' in entry) skipped.push(entry);
    else if (!PACKAGE_NAME.test(entry.name) || entry.version.length > 100 || !readVersion(ecosystem, entry.version)) {
      skipped.push(unchecked(`${entry.name} ${entry.version}`, 'unreadable', entry.line));
    } else {
      const name = normalisePackageName(ecosystem, entry.name);
      packages.set(`${name} ${entry.version}`, { name, version: entry.version });
    }
  }
  // Any text at all can be tried as requirements, so it counts as that only if most of it reads so.
  const unreadable = skipped.filter(({ reason }) => reason === 'unreadable').length;
  const isOtherFormat = !entries.length || unreadable * 2 > entries.length || (!packages.size && unreadable > 0);
  if (format === 'requirements.txt' && isOtherFormat)
    throw refusal(entries.length ? 'This format is not supported.' : 'The body lists nothing.');
  return {
    format,
    ecosystem,
    packages: [...packages.keys()].sort().map((key) => packages.get(key) as Lockfile['packages'][number]),
    unchecked: skipped,
  };
}
