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
