// Compares the gate with osv-scanner and syft, both offline, on real lockfiles and with one export of advisories.
//   npm run check:scanners -- LOCKFILES_DIR PYPI_ADVISORIES.zip
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { normalisePackageName } from '@fairfeed/contracts/packages';
import { readLockfile } from '@fairfeed/manifests';
import { zipSync } from 'fflate';
import { z } from 'zod';
import { RAISED_LIMITS } from '../harness/launch';
import { startFleet } from '../harness/own-fleet';
import { Recording } from '../harness/recording';
import { PYPI_EXPORT } from './advisory-export';
import { folderWith, runClient } from './run-check';

const [lockfiles, advisories] = z.tuple([z.string(), z.string()]).parse(process.argv.slice(2));
const database = folderWith({
  'osv-scanner/PyPI/all.zip': readFileSync(advisories),
  'osv-scanner/npm/all.zip': zipSync({}),
});

const OsvOutput = z.object({
  results: z.array(
    z.object({
      packages: z.array(
        z.object({
          package: z.object({ name: z.string(), version: z.string(), ecosystem: z.string() }),
          vulnerabilities: z.array(z.object({ id: z.string() })).default([]),
        }),
      ),
    }),
  ),
});
const SyftOutput = z.object({
  artifacts: z.array(z.object({ name: z.string(), version: z.string(), type: z.string() })),
});
const Findings = z.object({
  findings: z.array(z.object({ kind: z.string(), subject: z.string(), ids: z.array(z.string()) })),
});

function outputOf(program: string, args: string[]): unknown {
  const env = {
    ...process.env,
    OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: database,
    SYFT_CHECK_FOR_APP_UPDATE: 'false',
    SYFT_JAVASCRIPT_INCLUDE_DEV_DEPENDENCIES: 'true',
  };
  const { stdout, error } = spawnSync(program, args, { env, encoding: 'utf8', maxBuffer: Infinity });
  if (error) throw new Error(`Put ${program} on the PATH.`, { cause: error });
  return stdout.trim() ? JSON.parse(stdout) : undefined;
}

const keyOf = (isPython: boolean, name: string, version: string): string =>
  `${normalisePackageName(isPython ? 'PyPI' : 'npm', name)}@${version}`;
const without = (these: Iterable<string>, those: Iterable<string>): string[] => {
  const others = new Set(those);
  return [...new Set(these)].filter((each) => !others.has(each));
};

const fleet = await startFleet({ env: { ...RAISED_LIMITS, SOURCES: 'osv-pypi,osv-npm,cisa-kev,package-cohort' } });
try {
  new Recording(fleet.upstreamDir).add(PYPI_EXPORT, readFileSync(advisories));
  await fleet.ingest('osv-pypi', '--accept-shrink');
  const buyer = await fleet.buyCredits(20);
  const rows = [];
  for (const path of readdirSync(lockfiles, { recursive: true, encoding: 'utf8' })
    .filter((each) => /\.(lock|json|ya?ml|txt)$|pylock/.test(each))
    .sort()) {
    const text = readFileSync(join(lockfiles, path), 'utf8');
    const folder = folderWith({ [basename(path)]: text });
    const { packages, unchecked } = readLockfile(text);
    const ours = packages.map(({ name, version }) => `${name}@${version}`);
    const isPython = packages[0]?.ecosystem === 'PyPI';

    const scanned =
      OsvOutput.safeParse(
        outputOf('osv-scanner', [
          'scan',
          'source',
          '--offline',
          '--no-resolve',
          '--all-packages',
          '--format=json',
          folder,
        ]),
      ).data?.results.flatMap((result) => result.packages) ?? [];
    const theirs = scanned.length
      ? scanned.map(({ package: { name, version } }) => keyOf(isPython, name, version))
      : SyftOutput.parse(outputOf('syft', ['scan', `dir:${folder}`, '-q', '-o', 'json'])).artifacts.map(
          ({ name, version }) => keyOf(isPython, name, version),
        );
    const listedApart = (key: string): boolean =>
      unchecked.some(({ name, entry }) => key.startsWith(`${name ?? entry}@`));

    const findings = isPython
      ? Findings.parse(
          JSON.parse((await runClient(buyer, 'check', folder, '--format', 'json')).stdout),
        ).findings.filter(({ kind }) => kind !== 'lookalike')
      : [];
    const theirFlaws = scanned.flatMap(({ package: { name, version }, vulnerabilities }) =>
      vulnerabilities.map(({ id }) => `${keyOf(true, name, version)} ${id}`),
    );
    const namesOf = ({ subject, ids }: (typeof findings)[number]): string[] => ids.map((id) => `${subject} ${id}`);
    const differences: Record<string, unknown[]> = theirs.length
      ? {
          'packages only ours': without(ours, theirs),
          'packages only theirs': without(theirs, ours).filter((key) => !listedApart(key)),
          'flaws only ours': scanned.length
            ? findings
                .map(namesOf)
                .filter((names) => !names.some((name) => theirFlaws.includes(name)))
                .map(([name]) => name)
            : [],
          'flaws only theirs': without(theirFlaws, findings.flatMap(namesOf)),
        }
      : {};
    for (const [kind, items] of Object.entries<unknown[]>(differences)) {
      if (!items.length) continue;
      console.log(`${path}: ${kind}: ${items.join(', ')}`);
      process.exitCode = 1;
    }
    const apart = without(theirs, ours).filter(listedApart);
    if (apart.length) console.log(`${path}: listed by us as unchecked: ${apart.join(', ')}`);
    rows.push({
      path,
      against: scanned.length ? 'osv-scanner' : theirs.length ? 'syft' : 'neither reads it',
      ours: ours.length,
      theirs: new Set(theirs).size,
      'our flaws': findings.length,
      'their records': new Set(theirFlaws).size,
    });
  }
  console.table(rows);
} finally {
  await fleet.stop();
}
