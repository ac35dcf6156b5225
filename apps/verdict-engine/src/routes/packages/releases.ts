import { daysAgo } from '@fairfeed/contracts';
import {
  packageKey,
  packageReleases,
  packagesList,
  releasesList,
  releaseVelocity,
  type PackageCategory,
  type PackageReleases,
} from '@fairfeed/contracts/packages';
import type { AgedRow, Basis, Store } from '@fairfeed/datastore';
import { billableIf, countBy, defineHandler, sumOf, topBy, type Handler } from '../../answering';
import { cohortView, describeFilter, passesFilter, type PackageFilter } from '../../knowledge/packages/cohort';
import { measureVelocity } from '../../knowledge/packages/velocity';

const VERSIONS_LISTED = 40;

interface ReleaseFacts {
  tracked: number;
  packages: (AgedRow<PackageReleases> & { category: PackageCategory })[];
}

async function load(filter: PackageFilter, store: Store): Promise<ReleaseFacts> {
  const [cohort, rows] = await Promise.all([store.view(cohortView), store.aged(packageReleases)]);
  const releases = new Map(rows.map((row) => [row.key, row]));
  const packages = cohort.named
    .filter((member) => passesFilter(member, filter))
    .flatMap(({ ecosystem, name, category }) => {
      const row = releases.get(packageKey(ecosystem, name));
      return row ? { ...row, category } : [];
    });
  return { tracked: releases.size, packages };
}

const basisOf = ({ packages }: ReleaseFacts): Basis[] => [
  { dataset: packageReleases, listed: packages, sources: packages.map(({ source }) => source) },
];

const listing: Pick<Handler<typeof releasesList, ReleaseFacts>, 'load' | 'decide'> = {
  load,
  decide({ within_days }, facts, now) {
    const records = facts.packages
      .filter(
        ({ body: record }) =>
          !within_days || new Date(record.releases[0]?.published_at ?? 0) >= daysAgo(now, within_days),
      )
      .map(({ body: record, category, asOf, stale }) => ({
        ...record,
        category,
        stale,
        versions_recent: record.releases.slice(0, VERSIONS_LISTED),
        fetched_at: asOf,
      }));

    return billableIf(
      records.length > 0,
      {
        package_count: records.length,
        records,
      },
      { restsOn: basisOf(facts) },
    );
  },
};

export const releasesListHandler = defineHandler(releasesList, listing);
export const packagesListHandler = defineHandler(packagesList, listing);

export const releaseVelocityHandler = defineHandler(releaseVelocity, {
  load,
  decide(input, facts, now) {
    const rows = facts.packages
      .map(({ body, category, stale }) => ({ ...measureVelocity(body, category, now), stale }))
      .filter((row) => row.releases_7d >= input.min_releases_7d)
      .sort((a, b) => b.releases_7d - a.releases_7d || b.releases_30d - a.releases_30d);
    const breaking = rows.filter((row) => row.is_breaking_recent);

    const body = {
      filter: { ...describeFilter(input), min_releases_7d: input.min_releases_7d },
      packages_in_snapshot: facts.tracked,
      rows,
      notable_movers: {
        recent_major_bumps: breaking.slice(0, 5),
        most_releases_7d: topBy(rows, (row) => row.releases_7d),
        fastest_cadence_30d: topBy(rows, (row) => row.releases_30d),
      },
      summary: {
        by_ecosystem: countBy(rows, (row) => row.ecosystem),
        by_category: countBy(rows, (row) => row.category),
        by_bump_kind: countBy(rows, (row) => row.latest_bump_kind),
        total_releases_7d: sumOf(rows, (row) => row.releases_7d),
        total_releases_30d: sumOf(rows, (row) => row.releases_30d),
        breaking_changes_30d: breaking.length,
        releases_30d_lower_bound_count: rows.filter((row) => row.releases_30d_is_lower_bound).length,
      },
    };
    return billableIf(rows.length > 0, body, {
      restsOn: basisOf(facts),
      found: body.summary.total_releases_30d,
      whyEmpty: `No tracked package that passes the filter has ${input.min_releases_7d} or more releases in 7 days.`,
    });
  },
});
