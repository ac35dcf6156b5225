import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { Ecosystem, packageKey } from './names';

export const PACKAGE_CATEGORIES = [
  'inference-stack',
  'agent-framework',
  'training-stack',
  'vector-db',
  'model-gateway',
  'mcp-tool',
  'other-ai',
] as const;
export const PackageCategory = z.enum(PACKAGE_CATEGORIES);
export type PackageCategory = z.infer<typeof PackageCategory>;

export const DOWNLOAD_CATEGORIES = [
  'llm-sdk',
  'agent-framework',
  'rag',
  'inference',
  'evals',
  'observability',
  'tooling',
  'mcp',
] as const;
export const DownloadCategory = z.enum(DOWNLOAD_CATEGORIES);

export const CohortPackage = z.object({
  ecosystem: Ecosystem,
  /** `@scope/*` stands for a whole npm scope. */
  name: z.string(),
  category: PackageCategory,
  download_category: DownloadCategory,
});
export type CohortPackage = z.infer<typeof CohortPackage>;

export const packageCohort = defineDataset({
  name: 'package-cohort',
  summary: 'The AI packages that are tracked by name.',
  timeless: true,
  record: CohortPackage,
  key: ({ ecosystem, name }) => packageKey(ecosystem, name),
});

export const Release = z.object({ version: z.string(), published_at: z.string() });
export type Release = z.infer<typeof Release>;

export const RELEASES_KEPT = 200;

export const PackageReleases = z.object({
  package: z.string(),
  ecosystem: Ecosystem,
  description: z.string().nullable(),
  homepage: z.string().nullable(),
  latest_version: z.string(),
  latest_published_at: z.string().nullable(),
  /** Newest first, up to `RELEASES_KEPT`. */
  releases: z.array(Release),
  versions_known_total: z.int(),
});
export type PackageReleases = z.infer<typeof PackageReleases>;

/** Each package is a partition of its own, named by its key. */
export const packageReleases = defineDataset({
  name: 'package-releases',
  summary: 'Recent releases of each tracked package.',
  covers: 'all',
  record: PackageReleases,
  key: (record) => packageKey(record.ecosystem, record.package),
  freshWhen: 'any-source',
});

export const packageDownloads = defineDataset({
  name: 'package-downloads',
  summary: 'Downloads of each tracked PyPI package in the last day, week and month.',
  record: z.object({
    name: z.string(),
    last_day: z.int().min(0),
    last_week: z.int().min(0),
    last_month: z.int().min(0),
  }),
  key: ({ name }) => packageKey('PyPI', name),
});
