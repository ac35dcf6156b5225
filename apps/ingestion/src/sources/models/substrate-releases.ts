import { SubstrateRelease, substrateReleases } from '@fairfeed/contracts/models';
import { z } from 'zod';
import { defineSource, provenance, readCurated } from '../../collecting';

const REPOSITORIES = 'https://api.github.com/repos/';

const Project = z.object({
  project: z.string(),
  kind: SubstrateRelease.shape.kind,
  repository: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  packages: z.array(z.string()).default([]),
  /** In a repository of several packages, what this one's tags start with. */
  tag_prefix: z.string().default(''),
  ...provenance,
});

const Release = z.object({
  tag_name: z.string(),
  draft: z.boolean(),
  prerelease: z.boolean(),
  published_at: z.iso.datetime().nullable(),
  html_url: z.url(),
});

/** Not every project marks its pre-releases as such. */
const PRERELEASE = /\d[.-]?(a|b|rc|alpha|beta|dev|nightly)[.-]?\d*$/i;

function toRelease(
  { project, kind, packages, tag_prefix }: z.infer<typeof Project>,
  release: z.infer<typeof Release>,
): SubstrateRelease[] {
  const version = release.tag_name.slice(tag_prefix.length).replace(/^v/, '');
  if (release.draft || !release.published_at || !release.tag_name.startsWith(tag_prefix) || !/^\d/.test(version))
    return [];
  const prerelease = release.prerelease || PRERELEASE.test(version);
  return [
    {
      project,
      kind,
      packages,
      version,
      prerelease,
      published_at: new Date(release.published_at).toISOString(),
      url: release.html_url,
    },
  ];
}

export const githubReleases = defineSource({
  id: 'substrate-releases',
  attribution: {
    source: 'GitHub releases',
    source_url: 'https://github.com',
    license: 'unknown',
    redistribution: 'unknown',
  },
  schedule: '0 8 * * *',
  datasets: [substrateReleases],
  urls: [REPOSITORIES],
  provenOnRealAnswer: true,
  async collect({ http, keepValid, append, part, setting }) {
    const token = setting('GITHUB_TOKEN');
    const headers = { accept: 'application/vnd.github+json', ...(token && { authorization: `Bearer ${token}` }) };
    for (const project of readCurated('substrate-projects.yaml', Project, setting('CURATED_DIR'))) {
      await part(project.project, async () => {
        const url = `${REPOSITORIES}${project.repository}/releases?per_page=100`;
        const releases = keepValid(Release, await http.json(url, z.array(z.unknown()), { headers }));
        await append(
          substrateReleases,
          releases.flatMap((release) => toRelease(project, release)),
          { partition: project.project },
        );
      });
    }
  },
});
