import type { BumpKind, Ecosystem } from '@fairfeed/contracts/packages';
import { compare as comparePep440, explain } from '@renovatebot/pep440';
import { LRUCache } from 'lru-cache';
import semver from 'semver';

export interface Version {
  /** Spelled as its ecosystem's library reads it. */
  text: string;
  release: number[];
  isPrerelease: boolean;
}

function parse(ecosystem: Ecosystem, typed: string): Version | null {
  if (ecosystem === 'npm') {
    const version = semver.parse(typed, { loose: true });
    return (
      version && {
        text: version.version,
        release: [version.major, version.minor, version.patch],
        isPrerelease: version.prerelease.length > 0,
      }
    );
  }
  // `public` leaves out a local label: 2.5.0+cu121 is a build of 2.5.0, with the same flaws.
  // In a query string, that plus sign arrives as a space.
  const version = explain(typed.toLowerCase().replace(/ (?=cu\d|cpu|rocm|xpu)/, '+'));
  return (
    version && { text: version.public, release: [...version.release], isPrerelease: Boolean(version.is_prerelease) }
  );
}

const parsed = new LRUCache<string, { version: Version | null }>({ max: 20_000 });

/** By PEP 440 for PyPI and semver for npm. Null when the text is no version there. */
export function readVersion(ecosystem: Ecosystem, typed: string): Version | null {
  const key = `${ecosystem} ${typed}`;
  let known = parsed.get(key);
  if (!known) parsed.set(key, (known = { version: parse(ecosystem, typed.trim().replace(/^=+/, '')) }));
  return known.version;
}

export function compareVersions(ecosystem: Ecosystem, a: Version, b: Version): number {
  // The libraries parse both texts anew. Short of an epoch, the first number that differs decides in both schemes.
  if (!a.text.includes('!') && !b.text.includes('!')) {
    for (let place = 0; place < Math.max(a.release.length, b.release.length); place++) {
      const order = Math.sign((a.release[place] ?? 0) - (b.release[place] ?? 0));
      if (order) return order;
    }
  }
  return ecosystem === 'npm' ? semver.compare(a.text, b.text) : comparePep440(a.text, b.text);
}

/** Lowest first. What is no version is left out. */
export function sortVersions(ecosystem: Ecosystem, texts: readonly string[]): string[] {
  const readable = texts.flatMap((text) => {
    const version = readVersion(ecosystem, text);
    return version ? { text, version } : [];
  });
  return readable.sort((a, b) => compareVersions(ecosystem, a.version, b.version)).map(({ text }) => text);
}

/** Before 1.0, a minor release may break its users, so it counts as major. */
export function bumpKind(ecosystem: Ecosystem, from: string, to: string): BumpKind {
  const [before, after] = [readVersion(ecosystem, from), readVersion(ecosystem, to)];
  if (!before || !after) return 'unknown';
  if (compareVersions(ecosystem, after, before) <= 0) return 'sideways';
  if (after.isPrerelease) return 'prerelease';
  const place = [0, 1].find((index) => (before.release[index] ?? 0) !== (after.release[index] ?? 0));
  if (place === undefined) return 'patch';
  return place === 0 || after.release[0] === 0 ? 'major' : 'minor';
}
