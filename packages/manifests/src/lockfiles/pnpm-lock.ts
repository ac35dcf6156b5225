import { z } from 'zod';
import { readYaml } from '../syntax/documents';
import { indexLines } from '../syntax/lines';
import { shaped, Unreadable } from '../syntax/unreadable';
import type { Entry } from './entry';
import { npmEntries } from './npm-origin';

const optional = z.string().optional();
const PnpmLock = z.object({
  lockfileVersion: z.coerce.number(),
  packages: z
    .record(
      z.string(),
      z.object({
        resolution: z.object({ tarball: optional, repo: optional, directory: optional }).optional(),
        name: optional,
        version: z.coerce.string().optional(),
        dev: z.unknown().optional(),
      }),
    )
    .nullish(),
  snapshots: z.record(z.string(), z.unknown()).nullish(),
});

// Up to version 6, a key starts with a slash, or with the host of a registry that is not the default.
const KEY_UP_TO_5 = /^(?:[^/@]*)\/((?:@[^/]+\/)?[^/]+)\/([^_/]+)/;
const KEY_FROM_6 = /^(?:[^/@]*\/)?((?:@[^/@]+\/)?[^/@]+)@([^(]+)/;

/** Keys are `/name/1.0.0_peer` up to version 5, `/name@1.0.0(peer)` in 6, and `name@1.0.0` from 9. */
export function readPnpmLock(text: string): Entry[] {
  const lineOf = indexLines(text, /^[ \t]{1,8}['"]?([^\s'"]{1,2000}?)['"]?:[ \t]{0,99}$/gm);
  const documents = readYaml(text, 'typed');
  if (!documents.length) throw new Unreadable('It is empty.');
  return documents.flatMap((document) => {
    const { lockfileVersion, packages, snapshots } = shaped(PnpmLock, document);
    const listed = { ...packages };
    // What is installed is a snapshot, so one that has lost its package still counts.
    for (const key of Object.keys(snapshots ?? {})) listed[key.split('(')[0] as string] ??= {};
    return Object.entries(listed).flatMap(([key, { resolution = {}, dev, ...stated }]) => {
      const [, name = key, version] = (lockfileVersion < 6 ? KEY_UP_TO_5 : KEY_FROM_6).exec(key.slice(0, 2000)) ?? [];
      const { directory, repo, tarball } = resolution;
      const origin = directory === undefined ? (repo ?? tarball) : `file:${directory}`;
      const named = origin ? { name: stated.name ?? name, version: stated.version ?? version } : { name, version };
      return npmEntries({ ...named, origin, line: lineOf(key), groups: dev === true ? ['dev'] : [] });
    });
  });
}
