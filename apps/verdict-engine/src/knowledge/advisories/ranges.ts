import { getOrMake, groupBy } from '@fairfeed/contracts';
import type { Ecosystem } from '@fairfeed/contracts/packages';
import type { Affected, RangeEvent } from '@fairfeed/contracts/security';
import { compareVersions, readVersion, type Version } from '@fairfeed/manifests/versions';

export type VersionStatus = 'affected' | 'unverified' | 'not_affected';

const LISTED_IN_TEXT = 10;

export function worstStatus(statuses: readonly VersionStatus[]): VersionStatus {
  return statuses.includes('affected') ? 'affected' : statuses.includes('unverified') ? 'unverified' : 'not_affected';
}

interface Range {
  fromTheStart: boolean;
  /** In version order. */
  bounds: { kind: RangeEvent['kind']; at: Version }[];
}

/** Null for a range that names something other than a version. */
function readRange(ecosystem: Ecosystem, events: readonly RangeEvent[]): Range | null {
  const fromTheStart = events.some(({ kind, version: bound }) => kind === 'introduced' && bound === '0');
  const unlimited = events.some(({ kind, version: bound }) => kind === 'limit' && bound.includes('*'));
  const bounds: Range['bounds'] = [];
  for (const { kind, version: text } of events) {
    if ((kind === 'introduced' && text === '0') || (kind === 'limit' && unlimited)) continue;
    const at = readVersion(ecosystem, text);
    if (!at) return null;
    bounds.push({ kind, at });
  }
  return { fromTheStart, bounds: bounds.sort((a, b) => compareVersions(ecosystem, a.at, b.at)) };
}

// Each is parsed once for as long as its advisory is in memory.
const parsedRanges = new WeakMap<Affected, (Range | null)[]>();
const parsedLists = new WeakMap<Affected, Map<string, Version[]>>();

/** OSV's evaluation of one range: its events in version order, each switching the version in or out. */
function rangeStatus(ecosystem: Ecosystem, { fromTheStart, bounds }: Range, version: Version): VersionStatus {
  const limits = bounds.filter(({ kind }) => kind === 'limit');
  if (limits.length && limits.every(({ at }) => compareVersions(ecosystem, version, at) >= 0)) return 'not_affected';

  let affected = fromTheStart;
  for (const { kind, at } of bounds) {
    const order = compareVersions(ecosystem, version, at);
    if (kind === 'introduced' && order >= 0) affected = true;
    if ((kind === 'fixed' && order >= 0) || (kind === 'last_affected' && order > 0)) affected = false;
  }
  return affected ? 'affected' : 'not_affected';
}

const seriesOf = ({ release: [major, minor = 0, patch = 0] }: Version): string => `${major}.${minor}.${patch}`;

function isListed(affected: Affected, version: Version): boolean {
  const { ecosystem, versions } = affected;
  const readList = (): Version[] => versions.flatMap((text) => readVersion(ecosystem, text) ?? []);
  const alike = getOrMake(parsedLists, affected, () => groupBy(readList(), seriesOf)).get(seriesOf(version)) ?? [];
  return alike.some((listed) => compareVersions(ecosystem, listed, version) === 0);
}

/** A version is affected if it is listed or in a range. What cannot be compared is `unverified`, never clear. */
export function versionStatus(affected: Affected, version: Version | null): VersionStatus {
  if (coversEveryVersion(affected)) return 'affected';
  if (!version || (!affected.ranges.length && !affected.versions.length)) return 'unverified';
  const { ecosystem } = affected;
  const ranges = getOrMake(parsedRanges, affected, () => affected.ranges.map((events) => readRange(ecosystem, events)));
  const inRanges = worstStatus(ranges.map((range) => (range ? rangeStatus(ecosystem, range, version) : 'unverified')));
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
