import { z } from 'zod';
import { day } from '../core/date-input';
import { defineEndpoint, paid, preview } from '../core/endpoint';
import { commaList, flag, text } from '../core/input';
import { filled } from '../core/provenance';
import { PackageCategory, packageCohort } from '../packages/datasets';
import { Ecosystem, ecosystemInput } from '../packages/names';
import { npmAdvisories, pypiAdvisories, Severity } from './advisory-dataset';
import { kevEntries } from './kev-dataset';

export const PACKAGE_SECURITY_DATA = [pypiAdvisories, npmAdvisories, kevEntries, packageCohort];

export const ExploitedInWild = z.enum(['stated_yes', 'stated_no', 'unstated']);
export type ExploitedInWild = z.infer<typeof ExploitedInWild>;
export const RiskBand = z.enum(['calm', 'watch', 'hot', 'critical']);
export const Gate = z.enum(['GO', 'HOLD', 'BLOCK']);
export type Gate = z.infer<typeof Gate>;

const asOf = day().optional().describe('Answer from what was known at the end of this past day.');

export const packageVerdict = defineEndpoint({
  path: '/api/premium/security/package-verdict',
  summary: 'Say whether a package, or one version of it, is safe to install.',
  notes: [
    'With a version, the verdict is `BLOCK` if that version is malware. It is `REVIEW` if a critical, high, ' +
      'unrated or KEV-listed advisory covers it. Without a version, it is `BLOCK` if every version is malware, and ' +
      '`REVIEW` if such an advisory has no fix or some releases were malware. A KEV entry with no range always ' +
      'gives `REVIEW`. Otherwise the verdict is `GO`.',
    'A package is covered if an advisory names it, or if the curated file `ai-packages.yaml` tracks it. Any other ' +
      'is a free `out_of_coverage`. The version must be exact, and `package` may carry it, as in ' +
      '`litellm[proxy]==1.82.7`.',
    "Advisories come from OSV's whole export for PyPI and npm, with its malware reports. Versions are compared by " +
      "OSV's own rules, under PEP 440 or semver. A local label such as `2.5.0+cu121` counts as its release. What " +
      'cannot be compared is `unverified`, and never passes.',
    'Records that share an alias are one flaw, and withdrawn records flag nothing. Severity is the worse of the ' +
      "CVSS base score's band and the stated label, and malware is critical. A flaw is exploited if it is on KEV, " +
      'is rated `active` by SSVC, or is malware.',
    'KEV names products and not versions, so its entry is `unverified` unless an advisory gives that CVE a range. ' +
      'For a package that is not tracked, the name alone is not enough. The vendor must share it, or another of the ' +
      "product's entries must be a known flaw of the package.",
    '`risk_score` describes the package and not the version. `/api/premium/ai-safety/packages/security/radar` ' +
      'gives its formula.',
  ],
  access: paid(1, { freeSibling: '/api/ai-safety/packages/security' }),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({ package: text(214), ecosystem: ecosystemInput, version: text(100).optional(), as_of: asOf }),
  gate: true,
  response: z.object({
    verdict_kind: z.literal('package_safety'),
    package: z.string(),
    ecosystem: Ecosystem,
    version: z.string().nullable(),
    as_of: filled.dayAsked,
    verdict: z.enum(['GO', 'REVIEW', 'BLOCK']),
    risk_score: z.int(),
    risk_band: RiskBand,
    reasons: z.array(
      z.object({
        signal: z.string(),
        severity: z.string(),
        detail: z.string(),
        ids: z.array(z.string()),
        fixed_versions: z.array(z.string()),
      }),
    ),
    coverage_sources: z.array(z.string()),
    recommendation: z.string(),
  }),
  example: () => ({ query: { package: 'langflow', ecosystem: 'PyPI', version: '1.2.0' } }),
});

export const MatchedFlaw = z.object({
  cve_id: z.string().nullable(),
  ids: z.array(z.string()),
  ecosystem: Ecosystem,
  version_status: z.enum(['affected', 'unverified']),
  malware: z.boolean(),
  on_kev: z.boolean(),
  exploited_in_wild: ExploitedInWild,
  severity_label: Severity,
  affected_version_ranges: z.array(z.string()),
  fixed_versions: z.array(z.string()),
  source_url: z.string(),
});
export type MatchedFlaw = z.infer<typeof MatchedFlaw>;

export const PackageGate = z.object({
  package: z.string(),
  version: z.string().nullable(),
  verdict: z.enum(['PASS', 'HOLD', 'BLOCK', 'UNKNOWN']),
  version_status: z.enum(['affected', 'unverified', 'not_affected']).nullable(),
  in_cohort: z.boolean(),
  exploited: z.boolean(),
  fix_available: z.boolean(),
  upgrade_to: z.string().nullable().describe('The lowest named fix that no known advisory covers.'),
  category: PackageCategory.nullable(),
  matched_cves: z.array(MatchedFlaw),
  reason: z.string(),
});
export type PackageGate = z.infer<typeof PackageGate>;

export const GateCounts = z.object({ block: z.int(), hold: z.int(), pass: z.int(), unknown: z.int() });
export type GateCounts = z.infer<typeof GateCounts>;

export function pinnedPackages(max: number, min: number = 1): z.ZodPreprocess<z.ZodArray<z.ZodString>> {
  return commaList(text(320), { min, max }).describe(
    'Each as `name@version`, or `pypi:name@version` or `npm:name@version` for one ecosystem.',
  );
}

const exampleStack = (): { query: { packages: string } } => ({ query: { packages: 'langflow@1.2.0,n8n@1.120.4' } });

export const stackSafety = defineEndpoint({
  path: '/api/premium/stack-safety-verdict',
  summary: 'Gate a deploy on up to 10 pinned packages.',
  notes: [
    'A package is `BLOCK` if its version is malware, or if an exploited advisory applies and names no later fix. ' +
      'It is `HOLD` if any other advisory or KEV entry applies or cannot be compared, or if its version is ' +
      'unreadable. It is `UNKNOWN` if it is not covered, and otherwise `PASS`.',
    'The gate is `BLOCK` if any package is. It is `HOLD` if any is `HOLD` or `UNKNOWN`, and otherwise `GO`. ' +
      '`/api/premium/security/package-verdict` says how versions are matched.',
  ],
  access: paid(1, { freeSibling: '/api/preview/stack-safety-verdict' }),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({ packages: pinnedPackages(10), as_of: asOf }),
  gate: true,
  response: z.object({
    gate: Gate,
    capturedAt: filled.capturedAt,
    as_of: filled.dayAsked,
    counts: GateCounts,
    packages: z.array(PackageGate),
  }),
  example: exampleStack,
});

export const stackSafetyPreview = defineEndpoint({
  path: '/api/preview/stack-safety-verdict',
  summary: 'Gate up to 3 pinned packages, without the evidence.',
  access: preview(stackSafety.path),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({ packages: pinnedPackages(3) }),
  gate: true,
  response: z.object({
    gate: Gate,
    counts: GateCounts,
    packages: z.array(PackageGate.pick({ package: true, version: true, verdict: true })),
  }),
  example: exampleStack,
});

export const LOCKFILE_FORMATS = [
  'package-lock.json',
  'pnpm-lock.yaml',
  'requirements.txt',
  'uv.lock',
  'poetry.lock',
  'npm-shrinkwrap.json',
  'yarn.lock',
  'bun.lock',
  'Pipfile.lock',
  'pdm.lock',
  'pylock.toml',
  'environment.yaml',
  'CycloneDX',
  'SPDX',
] as const;

export const Unchecked = z.object({
  entry: z.string(),
  line: z.int().nullable(),
  reason: z.enum(['unpinned', 'url', 'local', 'include', 'unreadable', 'mismatch', 'ecosystem']),
});
export type Unchecked = z.infer<typeof Unchecked>;

export const cveCheck = defineEndpoint({
  method: 'POST',
  path: '/api/premium/cve-check',
  summary: `Check every package of a lockfile, sent as the body: ${LOCKFILE_FORMATS.join(', ')}.`,
  notes: [
    'The body is one lockfile or SBOM of up to 10 MB and 50,000 packages, and its format is told from its ' +
      'content. Each package is judged as by `/api/premium/stack-safety-verdict`.',
    'A package that is not covered is listed under `unknown` and holds the gate, because a misspelt or day-old ' +
      'package looks the same as a clean one. Most of any large lockfile is like that, so add `allow_unknown=true` ' +
      'to gate on known advisories alone. A lockfile with no covered package is free.',
    'What cannot be checked is listed under `unchecked`. A body has no files beside it, so an include is always ' +
      'unchecked. Checking a file may take at most 15 seconds and, by default, 384 MB.',
  ],
  access: paid(10),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({
    allow_unknown: flag().default(false).describe('Let packages that no advisory names pass the gate.'),
  }),
  body: z.string(),
  bodyFormat: 'text',
  maxBodyBytes: 10 * 1024 * 1024,
  gate: true,
  response: z.object({
    format: z.enum(LOCKFILE_FORMATS),
    gate: Gate,
    why: z.string(),
    capturedAt: filled.capturedAt,
    counts: GateCounts.extend({ packages: z.int(), unchecked: z.int() }),
    findings: z.array(
      z.object({
        ecosystem: Ecosystem,
        package: z.string(),
        version: z.string(),
        ids: z.array(z.string()),
        exploited: z.boolean(),
        upgrade_to: PackageGate.shape.upgrade_to,
        ...MatchedFlaw.pick({ fixed_versions: true, severity_label: true, malware: true, version_status: true }).shape,
      }),
    ),
    unknown: z.array(z.string()).describe('Each `name@version` that is not tracked and that no advisory names.'),
    unchecked: z.array(Unchecked),
  }),
  example: () => ({ body: 'langflow==1.2.0\nlitellm>=1.80\n' }),
});
