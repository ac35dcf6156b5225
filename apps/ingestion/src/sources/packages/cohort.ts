import { choice } from '@fairfeed/contracts';
import {
  DOWNLOAD_CATEGORIES,
  ECOSYSTEMS,
  normalisePackageName,
  PACKAGE_CATEGORIES,
  packageCohort,
  packageKey,
  type Ecosystem,
} from '@fairfeed/contracts/packages';
import { z } from 'zod';
import { defineSource, readCurated, SourceError, type Collecting } from '../../collecting';

const names = z.array(z.string().trim().min(1)).default([]);
const Group = z.strictObject({
  category: choice(PACKAGE_CATEGORIES),
  download_category: choice(DOWNLOAD_CATEGORIES),
  PyPI: names,
  npm: names,
});

export const packageCohortSource = defineSource({
  id: 'package-cohort',
  attribution: {
    source: "The operator's list of AI packages",
    source_url: null,
    license: 'Compiled by the operator',
    redistribution: 'commercial-permitted',
  },
  schedule: '20 * * * *',
  datasets: [packageCohort],
  urls: [],
  provenOnRealAnswer: true,
  async collect({ snapshot, setting }) {
    const packages = readCurated('ai-packages.yaml', Group, setting('CURATED_DIR')).flatMap((group) =>
      ECOSYSTEMS.flatMap((ecosystem) =>
        group[ecosystem].map((name) => ({ ...group, ecosystem, name: normalisePackageName(ecosystem, name) })),
      ),
    );
    await snapshot(packageCohort, packages, { mayShrink: true });
  },
});

/** Reads each tracked package as a part of its own, so that one failure costs only that package. */
export async function forEachTracked(
  { stored, part }: Collecting,
  ecosystem: Ecosystem,
  urlOf: (name: string) => string,
  read: (target: { name: string; url: string; partition: string }) => Promise<void>,
): Promise<void> {
  const targets = (await stored(packageCohort))
    .filter(({ body }) => body.ecosystem === ecosystem && !body.name.endsWith('*'))
    .map(({ body: { name } }) => ({ name, url: urlOf(name), partition: packageKey(ecosystem, name) }));
  if (!targets.length) throw new SourceError('unreachable', `No ${ecosystem} package is tracked.`);
  for (const target of targets) await part(target.name, () => read(target));
}
