import { DAY_MS, daysAgo } from '@fairfeed/contracts';
import type { Ecosystem, PackageCategory, PackageReleases, Release, VelocityRow } from '@fairfeed/contracts/packages';
import { bumpKind, readVersion, sortVersions } from '@fairfeed/manifests/versions';

/** Each stable release with the stable one below it, so that a backport to an old line is no bump. */
function stableSteps(ecosystem: Ecosystem, releases: readonly Release[]): (Release & { from: string })[] {
  const stable = releases.filter(({ version }) => readVersion(ecosystem, version)?.isPrerelease === false);
  const ordered = sortVersions(
    ecosystem,
    stable.map(({ version }) => version),
  );
  return stable.flatMap((release) => {
    const from = ordered[ordered.indexOf(release.version) - 1];
    return from ? { ...release, from } : [];
  });
}

/** Major releases since a moment, newest first. */
export function breakingReleases(
  { ecosystem, releases }: PackageReleases,
  since: Date,
): (Release & { from: string })[] {
  return stableSteps(ecosystem, releases).filter(
    ({ published_at, from, version }) =>
      new Date(published_at) >= since && bumpKind(ecosystem, from, version) === 'major',
  );
}

export function measureVelocity(record: PackageReleases, category: PackageCategory, now: Date): VelocityRow {
  const { ecosystem, releases, latest_version, latest_published_at } = record;
  const within = (days: number): number =>
    releases.filter(({ published_at }) => new Date(published_at) >= daysAgo(now, days)).length;
  const previous =
    stableSteps(ecosystem, releases).find(({ version }) => version === latest_version)?.from ??
    releases.find(({ published_at }) => latest_published_at && published_at < latest_published_at)?.version;
  return {
    ...record,
    category,
    days_since_latest: latest_published_at
      ? Math.floor((now.getTime() - Date.parse(latest_published_at)) / DAY_MS)
      : null,
    releases_24h: within(1),
    releases_7d: within(7),
    releases_30d: within(30),
    releases_30d_is_lower_bound: within(30) === releases.length && record.versions_known_total > releases.length,
    latest_bump_kind: previous ? bumpKind(ecosystem, previous, latest_version) : 'unknown',
    previous_version: previous ?? null,
    is_breaking_recent: breakingReleases(record, daysAgo(now, 30)).length > 0,
  };
}
