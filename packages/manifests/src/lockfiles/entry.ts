import type { Unchecked } from '@fairfeed/contracts/security';

/** One dependency of a lockfile: a version from a registry, or the reason why it cannot be checked. */
export type Entry = { name: string; version: string; line?: number } | Unchecked;

const ENTRY_LENGTH = 200;

/** The entry is echoed back, so any credentials in its URL are taken out. */
export function unchecked(entry: string, reason: Unchecked['reason'], line: number | null = null): Unchecked {
  return {
    entry: entry
      .slice(0, 2000)
      .replace(/\/\/[^\s/]*@/g, '//')
      .slice(0, ENTRY_LENGTH)
      .toWellFormed(),
    line,
    reason,
  };
}
