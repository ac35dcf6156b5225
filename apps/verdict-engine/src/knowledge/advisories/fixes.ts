import { compareVersions, readVersion, sortVersions, type Version } from '@fairfeed/manifests/versions';
import { flawStatus, type Flaw } from './flaw';
import type { PackageFacts } from './package-facts';

/** The flaw's fixes that lie above a version; with no version, all of them. */
export function fixesAbove(flaw: Flaw, version: Version | null): string[] {
  return flaw.fixedVersions.filter(
    (text) => !version || compareVersions(flaw.ecosystem, readVersion(flaw.ecosystem, text) as Version, version) > 0,
  );
}

/** The lowest named fix above a version that none of the package's advisories covers. */
export function lowestClearFix({ ecosystem, flaws }: PackageFacts, version: Version | null): string | null {
  const candidates = sortVersions(ecosystem, [...new Set(flaws.flatMap((flaw) => fixesAbove(flaw, version)))]);
  return (
    candidates.find((text) =>
      flaws.every((flaw) => flawStatus(flaw, readVersion(ecosystem, text)) === 'not_affected'),
    ) ?? null
  );
}
