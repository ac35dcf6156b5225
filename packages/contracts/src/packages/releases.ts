import { z } from 'zod';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, integer, text } from '../core/input';
import { filled, staleMark } from '../core/provenance';
import { HOUR_SECONDS } from '../core/time';
import { PACKAGE_CATEGORIES, PackageCategory, packageCohort, packageReleases, Release } from './datasets';
import { Ecosystem, ecosystemInput } from './names';

/** The parameters that narrow any list of tracked packages. */
export const packageFilter = {
  ecosystem: ecosystemInput.optional(),
  category: choice(PACKAGE_CATEGORIES).optional(),
  package: text(214).optional().describe('A name, or part of one.'),
};

export const trackedPackageFields = {
  package: z.string(),
  ecosystem: Ecosystem,
  category: PackageCategory,
  homepage: z.string().nullable(),
};

export const snapshotFields = {
  capturedAt: filled.capturedAt,
  snapshot_captured_at: filled.capturedAt,
  filter: z.record(z.string(), z.union([z.string(), z.number(), z.null()])),
  attribution: filled.attribution,
};

export const Counts = z.record(z.string(), z.int());

const releaseList = {
  summary: 'List the recent releases of tracked AI packages.',
  access: free,
  datasets: [packageReleases, packageCohort],
  query: z.object({
    ...packageFilter,
    within_days: integer({ min: 1, max: 90 }).optional().describe('Only packages with a release in this many days.'),
  }),
  response: z.object({
    source: filled.source,
    source_license: filled.license,
    capturedAt: filled.capturedAt,
    package_count: z.int(),
    attribution: filled.attribution,
    records: z.array(
      z.object({
        ...trackedPackageFields,
        description: z.string().nullable(),
        latest_version: z.string(),
        latest_published_at: z.string().nullable(),
        versions_recent: z.array(Release),
        versions_known_total: z.int(),
        fetched_at: z.string().nullable(),
        stale: staleMark,
      }),
    ),
  }),
};

export const releasesList = defineEndpoint({ path: '/api/packages/releases', ...releaseList });
export const packagesList = defineEndpoint({ path: '/api/packages/', ...releaseList });

export const BumpKind = z.enum(['major', 'minor', 'patch', 'prerelease', 'sideways', 'unknown']);
export type BumpKind = z.infer<typeof BumpKind>;

export const VelocityRow = z.object({
  stale: staleMark,
  ...trackedPackageFields,
  latest_version: z.string(),
  latest_published_at: z.string().nullable(),
  days_since_latest: z.int().nullable(),
  releases_24h: z.int(),
  releases_7d: z.int(),
  releases_30d: z.int(),
  releases_30d_is_lower_bound: z.boolean(),
  versions_known_total: z.int(),
  latest_bump_kind: BumpKind,
  previous_version: z.string().nullable(),
  is_breaking_recent: z.boolean(),
});
export type VelocityRow = z.infer<typeof VelocityRow>;

export const releaseVelocity = defineEndpoint({
  path: '/api/premium/packages/releases/velocity',
  summary: 'See how fast tracked packages release, and which made a breaking release lately.',
  notes: [
    'A release is breaking when it starts a major version or, before 1.0, a minor one. It is compared with the ' +
      'stable version below it, so a backport is not breaking.',
  ],
  access: paid(1, { freeSibling: packagesList.path }),
  datasets: [packageReleases, packageCohort],
  maxAgeSeconds: 9 * HOUR_SECONDS,
  query: z.object({ ...packageFilter, min_releases_7d: integer().default(1) }),
  floor: { kind: 'samples', least: 1, of: 'releases in the last 30 days' },
  response: z.object({
    ...snapshotFields,
    packages_in_snapshot: z.int(),
    rows: z.array(VelocityRow),
    notable_movers: z.object({
      recent_major_bumps: z.array(VelocityRow),
      most_releases_7d: z.array(VelocityRow),
      fastest_cadence_30d: z.array(VelocityRow),
    }),
    summary: z.object({
      by_ecosystem: Counts,
      by_category: Counts,
      by_bump_kind: Counts,
      total_releases_7d: z.int(),
      total_releases_30d: z.int(),
      breaking_changes_30d: z.int(),
      releases_30d_lower_bound_count: z.int(),
    }),
  }),
  example: () => ({ query: { min_releases_7d: 0 } }),
});
