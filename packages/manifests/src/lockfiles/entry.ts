import type { Ecosystem } from '@fairfeed/contracts/packages';
import type { Unchecked } from '@fairfeed/contracts/security';

/** One version of a package from a registry. */
export interface Pinned {
  ecosystem: Ecosystem;
  name: string;
  version: string;
  line: number | null;
  /** Such as `dev`, where the format says. */
  groups?: string[];
}

export interface Skipped extends Unchecked {
  /** The package, where it is known. */
  name?: string;
  /** For the reason `ecosystem`: which one. */
  ecosystem?: string;
  /** For the reason `include`: the other file, as written. */
  include?: { path: string; isConstraint: boolean };
}

/** One dependency of a lockfile: a version from a registry, or the reason why it cannot be checked. */
export type Entry = Pinned | Skipped;

export const MAX_ENTRIES = 50_000;
const ENTRY_LENGTH = 200;

/** The entry is echoed back, so any credentials in its URL are taken out. */
export function unchecked(
  entry: string,
  reason: Unchecked['reason'],
  line: number | null,
  about: Omit<Skipped, keyof Unchecked> = {},
): Skipped {
  const shown = entry
    .slice(0, 2000)
    .replace(/\/\/[^\s/]*@/g, '//')
    .replace(/\?[^\s#)]+/g, '');
  return { entry: shown.slice(0, ENTRY_LENGTH).toWellFormed(), line, reason, ...about };
}

/** What a download address really installs is judged, and that it is not what the file says holds the gate. */
export function mismatch(stated: { name: string; version?: string }, installed: Pinned): Entry[] {
  const entry = `${stated.name} ${stated.version ?? ''} (installs ${installed.name} ${installed.version})`;
  return [installed, unchecked(entry, 'mismatch', installed.line, { name: stated.name })];
}
