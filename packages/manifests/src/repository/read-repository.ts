import { normalisePackageName } from '@fairfeed/contracts/packages';
import type { Skipped } from '../lockfiles/entry';
import { formatNamed } from '../lockfiles/formats';
import { readLockfile } from '../lockfiles/read-lockfile';
import { readOsvScannerIgnores, type Ignore } from '../settings/ignore';
import { readSettings, type Settings } from '../settings/settings';
import { Unreadable } from '../syntax/unreadable';
import { mayBeManifest, readManifest, type Manifest } from './read-manifest';

export const SETTINGS_FILE = 'fairfeed.toml';

/** Paths are relative to the repository's root, with forward slashes. */
export interface Files {
  /** Null for a file that is not there. Throws `Unreadable`. */
  read(path: string): string | null;
  /** Every file, but those that match these patterns in the syntax of .gitignore. */
  list(excluded: readonly string[]): string[];
}

export interface RepositoryFile extends Manifest {
  path: string;
  ignore: (Ignore & { from: string })[];
}

export interface Repository {
  files: RepositoryFile[];
  unreadable: { file: string; message: string }[];
}

/** A path as written in a file, from the root. Null if it leads out of the repository. */
function beside(file: string, written: string): string | null {
  const relative = written.replace(/^file:(?!\/\/)/, '').replaceAll('\\', '/');
  if (relative.startsWith('/') || relative.includes(':')) return null;
  const steps = file.split('/').slice(0, -1);
  for (const step of relative.split('/')) {
    if (step === '..' && steps.pop() === undefined) return null;
    if (step !== '..' && step !== '.' && step) steps.push(step);
  }
  return steps.join('/');
}

/** A file's own entries, less the includes that were followed and the ranges that one of those pins. */
function stillUnchecked(path: string, manifests: Map<string, Manifest>): Skipped[] {
  const targetOf = (from: string, { include }: Skipped): string | null => {
    const target = include ? beside(from, include.path) : null;
    return target !== null && manifests.has(target) ? target : null;
  };
  const reached = new Set([path]);
  for (const from of reached)
    for (const entry of manifests.get(from)?.unchecked ?? []) reached.add(targetOf(from, entry) ?? from);
  reached.delete(path);
  const pinned = new Set([...reached].flatMap((each) => manifests.get(each)?.packages.map(({ name }) => name) ?? []));
  return (manifests.get(path)?.unchecked ?? []).filter(
    (entry) =>
      targetOf(path, entry) === null &&
      !(entry.reason === 'unpinned' && pinned.has(normalisePackageName('PyPI', entry.name ?? ''))),
  );
}

export function readRepository(files: Files): Repository {
  const unreadable: Repository['unreadable'] = [];
  const attempt = <Value>(file: string, read: (text: string) => Value | null): Value | null => {
    try {
      const text = files.read(file);
      return text === null ? null : read(text);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      if (!unreadable.some((known) => known.file === file)) unreadable.push({ file, message: error.message });
      return null;
    }
  };
  const settings: Settings = attempt(SETTINGS_FILE, readSettings) ?? readSettings('');

  const manifests = new Map<string, Manifest>();
  for (const path of files.list(settings.exclude).filter(mayBeManifest).sort()) {
    const manifest = attempt(path, (text) => readManifest(path, text, settings));
    if (manifest) manifests.set(path, manifest);
  }
  // A map's loop also meets what is added during it, so includes are followed to any depth, each once.
  for (const [path, { unchecked }] of manifests) {
    for (const { include } of unchecked) {
      const target = include && beside(path, include.path);
      if (!target || manifests.has(target)) continue;
      const read = attempt(target, (text) => readLockfile(text, formatNamed('requirements.txt')));
      if (!read) continue;
      // A range in a constraints file installs nothing.
      const left = read.unchecked.filter(({ reason }) => !include.isConstraint || reason !== 'unpinned');
      manifests.set(target, { ...read, unchecked: left, targets: [], chains: [] });
    }
  }

  const own = settings.ignore.map((rule) => ({ ...rule, from: SETTINGS_FILE }));
  return {
    unreadable,
    files: [...manifests].map(([path, manifest]) => {
      // osv-scanner's file counts for its own folder, and for none below.
      const from = beside(path, 'osv-scanner.toml') as string;
      const local = (attempt(from, readOsvScannerIgnores) ?? []).map((rule) => ({ ...rule, from }));
      return { ...manifest, path, unchecked: stillUnchecked(path, manifests), ignore: [...own, ...local] };
    }),
  };
}
