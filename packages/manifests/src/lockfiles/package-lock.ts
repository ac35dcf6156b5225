import { z } from 'zod';
import { MAX_NESTING, readJson } from '../syntax/documents';
import { indexLines, type LineOf } from '../syntax/lines';
import { shaped, Unreadable } from '../syntax/unreadable';
import { unchecked, type Entry } from './entry';
import { npmEntries } from './npm-origin';

const Installed = z.object({
  name: z.string().optional(),
  version: z.string().optional(),
  resolved: z.string().optional().catch(undefined),
  link: z.boolean().optional(),
  dev: z.unknown().optional(),
  optional: z.unknown().optional(),
  devOptional: z.unknown().optional(),
  dependencies: z.unknown().optional(),
});
const InstalledByName = z.record(z.string(), Installed);
const PackageLock = z.object({
  lockfileVersion: z.number().default(1),
  packages: InstalledByName.optional(),
  dependencies: z.unknown().optional(),
});

function groupsOf(installed: z.infer<typeof Installed>): string[] {
  return (['dev', 'optional'] as const).filter((group) => installed[group] || installed.devOptional);
}

/** Version 1 nests dependencies, and writes an alias as `npm:real-name@version`. */
function readNested(dependencies: unknown, lineOf: LineOf, depth: number): Entry[] {
  if (depth > MAX_NESTING) throw new Unreadable(`Dependencies are nested over ${MAX_NESTING} deep.`);
  return Object.entries(shaped(InstalledByName, dependencies ?? {})).flatMap(([key, installed]) => {
    const [, name = key, version = installed.version] = /^npm:(@?[^@]+)@([^@]+)$/.exec(installed.version ?? '') ?? [];
    return [
      ...npmEntries({ name, version, origin: installed.resolved, line: lineOf(key), groups: groupsOf(installed) }),
      ...readNested(installed.dependencies, lineOf, depth + 1),
    ];
  });
}

export function readPackageLock(text: string): Entry[] {
  const { lockfileVersion, packages, dependencies } = shaped(PackageLock, readJson(text));
  const lineOf = indexLines(text, /"([^"\n]{1,2000})"\s{0,9}:\s{0,99}\{/g);
  if (!packages && !dependencies && lockfileVersion > 1) throw new Unreadable('It has no "packages".');
  if (!packages) return readNested(dependencies, lineOf, 0);
  return Object.entries(packages).flatMap(([path, installed]) => {
    const { name, version, resolved, link } = installed;
    // The project and its workspaces are keyed by their folders; each workspace also has a link, which is listed.
    if (!path.includes('node_modules/')) return [];
    const installedAs = path.slice(path.lastIndexOf('node_modules/') + 'node_modules/'.length);
    const line = lineOf(path);
    if (link) return unchecked(`${installedAs} (${resolved})`, 'local', line);
    return npmEntries({ name: name ?? installedAs, version, origin: resolved, line, groups: groupsOf(installed) });
  });
}
