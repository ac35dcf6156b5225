import { loadAll } from 'js-yaml';
import { z } from 'zod';
import { unchecked, type Entry } from './entry';

const MAX_NESTING = 100;

/** A registry's tarballs are all below `<name>/-/`, or `/download/` on GitHub Packages. */
function entryOf(name: string, version: string | undefined, origin: string | undefined): Entry {
  const from = origin ?? (version?.includes(':') ? version : undefined);
  if (from && /^(file|link|workspace):/.test(from)) return unchecked(`${name} (${from})`, 'local');
  if (from && !/^https?:.*\/(-|download)\//.test(from)) return unchecked(`${name} (${from})`, 'url');
  return version ? { name, version } : unchecked(name, 'unpinned');
}

const Installed = z.object({
  name: z.string().optional(),
  version: z.string().optional(),
  resolved: z.string().optional().catch(undefined),
  link: z.boolean().optional(),
  dependencies: z.unknown().optional(),
});
const InstalledByName = z.record(z.string(), Installed);
const PackageLock = z.object({
  lockfileVersion: z.number(),
  packages: InstalledByName.optional(),
  dependencies: z.unknown().optional(),
});

/** Version 1 nests dependencies, and writes an alias as `npm:real-name@version`. */
function readNested(dependencies: unknown, depth: number): Entry[] {
  if (depth > MAX_NESTING) throw new Error(`Dependencies are nested over ${MAX_NESTING} deep.`);
  return Object.entries(InstalledByName.parse(dependencies ?? {})).flatMap(([key, installed]) => {
    const [, name = key, version = installed.version] = /^npm:(.+)@([^@]+)$/.exec(installed.version ?? '') ?? [];
    return [entryOf(name, version, installed.resolved), ...readNested(installed.dependencies, depth + 1)];
  });
}

export function readPackageLock(text: string): Entry[] {
  const { packages, dependencies } = PackageLock.parse(JSON.parse(text));
  if (!packages) return readNested(dependencies, 0);
  return Object.entries(packages).flatMap(([path, { name, version, resolved, link }]) => {
    // The project and its workspaces are keyed by their folders; each workspace also has a link, which is listed.
    if (!path.includes('node_modules/')) return [];
    const installedAs = path.slice(path.lastIndexOf('node_modules/') + 'node_modules/'.length);
    return link ? unchecked(`${installedAs} (${resolved})`, 'local') : entryOf(name ?? installedAs, version, resolved);
  });
}

const PnpmLock = z.object({
  lockfileVersion: z.coerce.number(),
  packages: z
    .record(
      z.string(),
      z.object({
        resolution: z
          .object({ tarball: z.string().optional(), repo: z.string().optional(), directory: z.string().optional() })
          .optional(),
      }),
    )
    .nullish(),
});

/** Keys are `/name/1.0.0_peer` up to version 5, `/name@1.0.0(peer)` in 6, and `name@1.0.0` from 9. */
export function readPnpmLock(text: string): Entry[] {
  return loadAll(text)
    .filter(Boolean)
    .flatMap((document) => {
      const { lockfileVersion, packages } = PnpmLock.parse(document);
      const pattern = lockfileVersion < 6 ? /^\/((?:@[^/]+\/)?[^/]+)\/([^_]+)/ : /^\/?(@?[^@]+)@([^(]+)/;
      return Object.entries(packages ?? {}).map(([key, { resolution = {} }]) => {
        const [, name = key, version] = pattern.exec(key) ?? [];
        const origin =
          resolution.directory === undefined ? (resolution.repo ?? resolution.tarball) : `file:${resolution.directory}`;
        return entryOf(name, version, origin);
      });
    });
}
