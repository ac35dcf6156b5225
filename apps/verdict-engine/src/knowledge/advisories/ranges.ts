import type { Ecosystem } from '@fairfeed/contracts/packages';
import type { Affected, RangeEvent } from '@fairfeed/contracts/security';
import { compareVersions, readVersion, type Version } from '@fairfeed/manifests/versions';

export type VersionStatus = 'affected' | 'unverified' | 'not_affected';

const LISTED_IN_TEXT = 10;

export function worstStatus(statuses: readonly VersionStatus[]): VersionStatus {
  return statuses.includes('affected') ? 'affected' : statuses.includes('unverified') ? 'unverified' : 'not_affected';
}

/** OSV's evaluation of one range: its events in version order, each switching the version in or out. */
function rangeStatus(ecosystem: Ecosystem, events: readonly RangeEvent[], version: Version): VersionStatus {
  const fromTheStart = events.some(({ kind, version: bound }) => kind === 'introduced' && bound === '0');
  const unlimited = events.some(({ kind, version: bound }) => kind === 'limit' && bound.includes('*'));
  const bounds: { kind: RangeEvent['kind']; at: Version }[] = [];
  for (const { kind, version: text } of events) {
    if ((kind === 'introduced' && text === '0') || (kind === 'limit' && unlimited)) continue;
    const at = readVersion(ecosystem, text);
    if (!at) return 'unverified';
    bounds.push({ kind, at });
  }

  const limits = bounds.filter(({ kind }) => kind === 'limit');
  if (limits.length && limits.every(({ at }) => compareVersions(ecosystem, version, at) >= 0)) return 'not_affected';

  let affected = fromTheStart;
  for (const { kind, at } of bounds.sort((a, b) => compareVersions(ecosystem, a.at, b.at))) {
    const order = compareVersions(ecosystem, version, at);
    if (kind === 'introduced' && order >= 0) affected = true;
    if ((kind === 'fixed' && order >= 0) || (kind === 'last_affected' && order > 0)) affected = false;
  }
  return affected ? 'affected' : 'not_affected';
}

function isListed({ ecosystem, versions }: Affected, version: Version): boolean {
  return versions.some((text) => {
    const listed = readVersion(ecosystem, text);
    const sameRelease = listed?.release.every((part, index) => part === (version.release[index] ?? 0));
    return listed && sameRelease && compareVersions(ecosystem, listed, version) === 0;
  });
}

/** A version is affected if it is listed or in a range. What cannot be compared is `unverified`, never clear. */
export function versionStatus(affected: Affected, version: Version | null): VersionStatus {
  if (coversEveryVersion(affected)) return 'affected';
  if (!version || (!affected.ranges.length && !affected.versions.length)) return 'unverified';
  const inRanges = worstStatus(affected.ranges.map((events) => rangeStatus(affected.ecosystem, events, version)));
  return inRanges === 'affected' || isListed(affected, version) ? 'affected' : inRanges;
}

function coversEveryVersion({ ranges }: Affected): boolean {
  return ranges.some(([first, ...rest]) => first?.kind === 'introduced' && first.version === '0' && !rest.length);
}

/** Such as `>=1.0, <1.4`. The listed versions are named only where there is no range. */
export function describeRanges({ ranges, versions }: Affected): string[] {
  const intervals: string[][] = [];
  for (const { kind, version } of ranges.flat()) {
    if (kind === 'introduced') intervals.push(version === '0' ? [] : [`>=${version}`]);
    else if (version !== '*') intervals.at(-1)?.push(`${kind === 'last_affected' ? '<=' : '<'}${version}`);
  }
  if (intervals.length) return intervals.map((bounds) => bounds.join(', ') || '*');
  const more = versions.length - LISTED_IN_TEXT;
  return [
    ...versions.slice(0, LISTED_IN_TEXT).map((version) => `=${version}`),
    ...(more > 0 ? [`and ${more} more`] : []),
  ];
}
