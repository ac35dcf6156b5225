import { packageReleases, RELEASES_KEPT, type PackageReleases, type Release } from '@fairfeed/contracts/packages';
import { z } from 'zod';
import { defineSource, SourceError } from '../../collecting';
import { forEachTracked } from './cohort';

const PYPI = 'https://pypi.org/pypi/';
/** npm is read through its own client, so this only names its answers in a recording. */
const NPM = 'npm://packument/';

const optionalText = z
  .string()
  .trim()
  .nullable()
  .catch(null)
  .transform((text) => text || null);
const common = { schedule: '40 */6 * * *', datasets: [packageReleases], after: ['package-cohort'], timeoutMs: 900_000 };

function history(
  latest: string,
  releases: Release[],
): Pick<PackageReleases, 'latest_version' | 'latest_published_at' | 'releases' | 'versions_known_total'> {
  const newestFirst = releases
    .map(({ version, published_at }) => ({ version, published_at: new Date(published_at).toISOString() }))
    .sort((a, b) => b.published_at.localeCompare(a.published_at));
  return {
    latest_version: latest,
    latest_published_at: newestFirst.find(({ version }) => version === latest)?.published_at ?? null,
    releases: newestFirst.slice(0, RELEASES_KEPT),
    versions_known_total: releases.length,
  };
}

const PypiProject = z.object({
  info: z.object({
    version: z.string(),
    summary: optionalText,
    home_page: optionalText,
    project_urls: z.record(z.string(), z.string()).nullish(),
  }),
  releases: z.record(
    z.string(),
    z.array(z.object({ upload_time_iso_8601: z.string(), yanked: z.boolean().optional() })),
  ),
});

export const pypiReleases = defineSource({
  ...common,
  id: 'pypi-releases',
  attribution: {
    source: 'PyPI',
    source_url: 'https://docs.pypi.org/api/json/',
    license: 'unknown',
    redistribution: 'unknown',
  },
  urls: [PYPI],
  provenOnRealAnswer: true,
  collect: (run) =>
    forEachTracked(
      run,
      'PyPI',
      (name) => `${PYPI}${name}/json`,
      async ({ name, url, partition }) => {
        const { info, releases } = await run.http.json(url, PypiProject);
        // A release's time is its first file's. One with no file left was yanked or never uploaded.
        const dated = Object.entries(releases).flatMap(([version, files]) => {
          const [first] = files
            .filter(({ yanked }) => !yanked)
            .map((file) => file.upload_time_iso_8601)
            .sort();
          return first ? { version, published_at: first } : [];
        });
        const homepage =
          info.home_page ??
          Object.entries(info.project_urls ?? {}).find(([label]) => /^home[ _-]?page$/i.test(label))?.[1] ??
          null;
        const record = {
          package: name,
          ecosystem: 'PyPI' as const,
          description: info.summary,
          homepage,
          ...history(info.version, dated),
        };
        await run.snapshot(packageReleases, [record], { partition });
      },
    ),
});

const Packument = z.object({
  'dist-tags': z.object({ latest: z.string() }),
  description: optionalText,
  homepage: optionalText,
  // `time` also keeps unpublished versions, and `created` and `modified`; `versions` says which exist.
  time: z.record(z.string(), z.unknown()),
  versions: z.record(z.string(), z.object({})),
});

async function readPackument(name: string, registry: string | undefined, signal: AbortSignal): Promise<unknown> {
  const { default: pacote } = await import('pacote');
  try {
    // Only the full document has publication times. It can be tens of megabytes, so only what is used is kept.
    return Packument.parse(await pacote.packument(name, { fullMetadata: true, signal, ...(registry && { registry }) }));
  } catch (cause) {
    if (cause instanceof z.ZodError) throw cause;
    throw new SourceError('unreachable', `npm could not be read (${(cause as { code?: string }).code}).`, { cause });
  }
}

export const npmReleases = defineSource({
  ...common,
  id: 'npm-releases',
  attribution: { source: 'npm', source_url: null, license: 'unknown', redistribution: 'unknown' },
  urls: [NPM],
  provenOnRealAnswer: false,
  collect: (run) =>
    forEachTracked(
      run,
      'npm',
      (name) => `${NPM}${name}/`,
      async ({ name, url, partition }) => {
        const readWith = (signal: AbortSignal, standIn?: string): Promise<unknown> =>
          readPackument(name, standIn ? `${standIn}/npm/` : run.setting('NPM_REGISTRY_URL'), signal);
        const {
          description,
          homepage,
          time,
          versions,
          'dist-tags': tags,
        } = await run.http.json(url, Packument, { readWith });
        const dated = Object.keys(versions).flatMap((version) =>
          typeof time[version] === 'string' ? { version, published_at: time[version] } : [],
        );
        await run.snapshot(
          packageReleases,
          [{ package: name, ecosystem: 'npm', description, homepage, ...history(tags.latest, dated) }],
          { partition },
        );
      },
    ),
});
