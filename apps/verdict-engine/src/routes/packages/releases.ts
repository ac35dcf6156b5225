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
import {
  billableIf,
  countBy,
  defineHandler,
  sumOf,
  topBy,
  type About,
  type Handler,
  type Store,
} from '../../answering';
import {
  cohortView,
  describeFilter,
  passesFilter,
  releasesView,
  type PackageFilter,
} from '../../knowledge/packages/cohort';
import { measureVelocity } from '../../knowledge/packages/velocity';

const VERSIONS_LISTED = 40;

interface ReleaseFacts {
  tracked: number;
  packages: { record: PackageReleases; category: PackageCategory; readAt: Date | undefined }[];
  about: About;
}

async function load(filter: PackageFilter, store: Store): Promise<ReleaseFacts> {
  const [cohort, releases, readAt] = await Promise.all([
    store.view(cohortView),
    store.view(releasesView),
    store.partitionsReadAt(packageReleases),
  ]);
  const packages = cohort.named
    .filter((member) => passesFilter(member, filter))
    .flatMap(({ ecosystem, name, category }) => {
      const record = releases.get(packageKey(ecosystem, name));
      return record ? { record, category, readAt: readAt.get(packageKey(ecosystem, name)) } : [];
    });
  return { tracked: releases.size, packages, about: store.about(packageReleases) };
}

const sourcesOf = ({ packages }: ReleaseFacts): string[] =>
  packages.map(({ record }) => `${record.ecosystem.toLowerCase()}-releases`);

const listing: Pick<Handler<typeof releasesList, ReleaseFacts>, 'load' | 'decide'> = {
  load,
  decide({ within_days }, { packages, about }, now) {
    const records = packages
      .filter(
        ({ record }) => !within_days || new Date(record.releases[0]?.published_at ?? 0) >= daysAgo(now, within_days),
      )
      .map(({ record, category, readAt }) => ({
        ...record,
        category,
        versions_recent: record.releases.slice(0, VERSIONS_LISTED),
        fetched_at: readAt?.toISOString() ?? null,
      }));
    const { attribution, capturedAt } = about;
    return billableIf(records.length > 0, {
      source: attribution.source,
      source_license: attribution.license,
      capturedAt,
      package_count: records.length,
      attribution,
      records,
    });
  },
};

export const releasesListHandler = defineHandler(releasesList, listing);
export const packagesListHandler = defineHandler(packagesList, listing);

export const releaseVelocityHandler = defineHandler(releaseVelocity, {
  load,
  decide(input, facts, now) {
    const rows = facts.packages
      .map(({ record, category }) => measureVelocity(record, category, now))
      .filter((row) => row.releases_7d >= input.min_releases_7d)
      .sort((a, b) => b.releases_7d - a.releases_7d || b.releases_30d - a.releases_30d);
    const breaking = rows.filter((row) => row.is_breaking_recent);
    const { attribution, capturedAt } = facts.about;
    const body = {
      capturedAt,
      snapshot_captured_at: capturedAt,
      attribution,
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
      sources: sourcesOf(facts),
      whyEmpty: `No tracked package that passes the filter has ${input.min_releases_7d} or more releases in 7 days.`,
    });
  },
});
