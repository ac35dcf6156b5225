import {
  normalisePackageName,
  packageCohort,
  packageKey,
  packageReleases,
  scopeKey,
  type CohortPackage,
  type Ecosystem,
} from '@fairfeed/contracts/packages';
import { defineView } from '../../answering';

export interface Cohort {
  /** Each member's key, which is also the tag of its advisories. Whole scopes are among them. */
  keys: string[];
  /** The members that are single packages. */
  named: CohortPackage[];
  find(ecosystem: Ecosystem, name: string): CohortPackage | undefined;
}

export function cohortOf(members: readonly CohortPackage[]): Cohort {
  const byKey = new Map(members.map((member) => [packageKey(member.ecosystem, member.name), member]));
  return {
    keys: [...byKey.keys()],
    named: members.filter(({ name }) => !name.endsWith('*')),
    find: (ecosystem, name) => byKey.get(packageKey(ecosystem, name)) ?? byKey.get(scopeKey(ecosystem, name) ?? ''),
  };
}

export const cohortView = defineView([packageCohort], (rows) => cohortOf(rows.map(({ body }) => body)));

/** Each tracked package's releases, description and homepage, by its key. */
export const releasesView = defineView([packageReleases], (rows) => new Map(rows.map(({ key, body }) => [key, body])));

export interface PackageFilter {
  ecosystem?: Ecosystem;
  category?: string;
  package?: string;
}

export function passesFilter(member: CohortPackage, filter: PackageFilter): boolean {
  return (
    (!filter.ecosystem || member.ecosystem === filter.ecosystem) &&
    (!filter.category || member.category === filter.category) &&
    (!filter.package || member.name.includes(normalisePackageName(member.ecosystem, filter.package)))
  );
}

export function describeFilter(filter: PackageFilter): Record<string, string | null> {
  return { ecosystem: filter.ecosystem ?? null, category: filter.category ?? null, package: filter.package ?? null };
}
