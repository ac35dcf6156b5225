import type { LOCKFILE_FORMATS } from '@fairfeed/contracts/security';
import { readBunLock } from './bun-lock';
import { readCondaEnvironment } from './conda-environment';
import type { Entry } from './entry';
import { readPackageLock } from './package-lock';
import { readPnpmLock } from './pnpm-lock';
import { readPipfileLock, readTomlLock } from './python-locks';
import { readRequirements } from './requirements';
import { readCycloneDx, readSpdx } from './sbom';
import { readYarnLock } from './yarn-lock';

export interface LockfileFormat {
  format: (typeof LOCKFILE_FORMATS)[number];
  /** The paths that say so by themselves. */
  path: RegExp;
  /** What tells it from the formats below it, when there is no path. */
  mark: RegExp | null;
  read(text: string): Entry[];
}

const named = (pattern: string): RegExp => new RegExp(`(^|/)(${pattern})$`, 'i');
const jsonWith = (pattern: string): RegExp => new RegExp(String.raw`^\s*\{[^]*?${pattern}`);

export const FORMATS: readonly LockfileFormat[] = [
  {
    format: 'CycloneDX',
    path: named(String.raw`([^/]*\.)?cdx\.json`),
    mark: jsonWith(String.raw`"bomFormat"\s*:\s*"CycloneDX"`),
    read: readCycloneDx,
  },
  {
    format: 'SPDX',
    path: named(String.raw`([^/]*\.)?spdx\.json`),
    mark: jsonWith(String.raw`"spdxVersion"\s*:\s*"SPDX-`),
    read: readSpdx,
  },
  {
    format: 'Pipfile.lock',
    path: named(String.raw`Pipfile\.lock`),
    mark: jsonWith('"pipfile-spec"'),
    read: readPipfileLock,
  },
  {
    format: 'bun.lock',
    path: named(String.raw`bun\.lock`),
    mark: jsonWith(String.raw`"workspaces"\s*:\s*\{\s*""`),
    read: readBunLock,
  },
  {
    format: 'package-lock.json',
    path: named(String.raw`package-lock\.json`),
    mark: jsonWith('"lockfileVersion"'),
    read: readPackageLock,
  },
  { format: 'npm-shrinkwrap.json', path: named(String.raw`npm-shrinkwrap\.json`), mark: null, read: readPackageLock },
  {
    format: 'pnpm-lock.yaml',
    path: named(String.raw`pnpm-lock\.ya?ml`),
    mark: /^lockfileVersion:/m,
    read: readPnpmLock,
  },
  {
    format: 'yarn.lock',
    path: named(String.raw`yarn\.lock`),
    mark: /^# yarn lockfile v1|^__metadata:|^ {2}resolved "/m,
    read: readYarnLock,
  },
  {
    format: 'pdm.lock',
    path: named(String.raw`pdm(\.[\w-]+)?\.lock`),
    mark: /^(lock_version|content_hash) ?= ?["']/m,
    read: readTomlLock,
  },
  {
    format: 'poetry.lock',
    path: named(String.raw`poetry\.lock`),
    mark: /^(content-hash|python-versions) ?=[^=]/m,
    read: readTomlLock,
  },
  {
    format: 'pylock.toml',
    path: named(String.raw`pylock(\.[^./]+)?\.toml`),
    mark: /^created-by ?= ?["']|^\[\[packages\]\]/m,
    read: readTomlLock,
  },
  {
    format: 'uv.lock',
    path: named(String.raw`uv\.lock|[^/]+\.py\.lock`),
    mark: /^version ?= ?1$[^]{0,500}^requires-python ?=|^source ?= ?\{ ?registry/m,
    read: readTomlLock,
  },
  {
    format: 'environment.yaml',
    path: named(String.raw`environment\.ya?ml`),
    mark: /^dependencies:[ \t]*(\[|(#.*)?\n([ \t]*(#.*)?\n){0,50}[ \t]*- )/m,
    read: readCondaEnvironment,
  },
  {
    format: 'requirements.txt',
    path: named(String.raw`[^/]*requirements[^/]*\.txt|requirements/[^/]+\.txt|requirements[^/]*\.lock`),
    mark: /(?:)/,
    read: readRequirements,
  },
];

export function formatNamed(name: LockfileFormat['format']): LockfileFormat {
  return FORMATS.find(({ format }) => format === name) as LockfileFormat;
}
