import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readVersion } from '@fairfeed/manifests/versions';
import { versionStatus } from './ranges';

const recording = process.env.FAIRFEED_RECORDING;

(recording ? test : test.skip)('on real advisories, the ranges hold every listed version', () => {
  const folder = join(recording, 'osv/PyPI');
  const entries = (readdirSync(folder, { recursive: true }) as string[])
    .filter((file) => file.endsWith('.json'))
    .map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')))
    .flatMap(({ id, affected }) =>
      affected.map((entry) => ({
        id,
        name: entry.package.name,
        versions: entry.versions ?? [],
        ranges: (entry.ranges ?? []).filter(({ type }) => type !== 'GIT'),
      })),
    )
    .filter(({ versions, ranges }) => versions.length && ranges.length);

  const differences = entries.flatMap(({ id, name, versions, ranges }) => {
    const affected: any = {
      ecosystem: 'PyPI',
      name,
      versions: [],
      ranges: ranges.map(({ events }) =>
        events.map((event) => ({ kind: Object.keys(event)[0], version: Object.values(event)[0] })),
      ),
    };
    // Every version that any advisory of the package lists is known to exist.
    const known = new Set<string>(entries.filter((other) => other.name === name).flatMap((other) => other.versions));
    const inRange = (version) => versionStatus(affected, readVersion('PyPI', version)) === 'affected';
    const differing = [...known].filter((version) => inRange(version) !== versions.includes(version));
    return differing.length
      ? `${id}: ${differing.filter(inRange).length} unlisted, ${differing.filter((version) => !inRange(version)).length} outside`
      : [];
  });

  expect(entries.length).toBeGreaterThan(70);
  // No listed version lies outside its ranges. These lists leave out post- and pre-releases that older advisories name.
  expect(differences.sort()).toEqual([
    'PYSEC-2021-413: 50 unlisted, 0 outside',
    ...['2024-250', '2024-251', '2024-252', '2024-259', '2025-41'].map((id) => `PYSEC-${id}: 3 unlisted, 0 outside`),
  ]);
});
