import { z } from 'zod';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, integer, limit, text } from '../core/input';
import { creditTo, filled, filledWith, SourceCredit } from '../core/provenance';
import { Ecosystem } from '../packages/names';
import { Counts, packageFilter, snapshotFields, trackedPackageFields } from '../packages/releases';
import { Severity } from './advisory-dataset';
import { avidReports, Incident } from './cve-dataset';
import { PACKAGE_SECURITY_DATA, RiskBand } from './package-gates';

const sourceFields = {
  source: filled.source,
  source_license: filled.license,
  capturedAt: filled.capturedAt,
  attribution: filled.attribution,
};
const riskDomain = choice(['Security', 'Ethics', 'Performance']).optional();

export const malwareList = defineEndpoint({
  path: '/api/security/ai-supply-chain-iocs.json',
  summary: 'List malicious packages that pose as, or were releases of, AI packages.',
  notes: ['Malware is listed if it is in a tracked package, or in one whose name has an AI word.'],
  access: free,
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({ limit: limit(500, 5000) }),
  response: z.object({
    generated_at: filled.capturedAt,
    total: z.int(),
    entries: z.array(
      z.object({
        package: z.object({ name: z.string(), ecosystem: Ecosystem }),
        advisory_id: z.string(),
        severity: Severity,
        summary: z.string().nullable(),
        published_at: z.string().nullable(),
        url: z.string(),
        vulnerable_version_range: z.string(),
        ai_relevance: z.object({ matched_keywords: z.array(z.string()) }),
        primary_source: z.string(),
      }),
    ),
    sources: filledWith(z.array(SourceCredit), ({ lead }) => [creditTo(lead)]),
  }),
});

export const avidIncidents = defineEndpoint({
  path: '/api/ai-safety/incidents/avid',
  summary: 'List the latest reports in the AI Vulnerability Database.',
  access: free,
  datasets: [avidReports],
  query: z.object({ limit: limit(25, 50), developer: text().optional(), risk_domain: riskDomain }),
  response: z.object({
    ...sourceFields,
    total_in_snapshot: z.int(),
    returned_count: z.int(),
    entries: z.array(Incident),
  }),
});

export const VendorExposure = z.object({
  vendor: z.string(),
  role: z.enum(['developer', 'deployer']),
  incident_count: z.int(),
  recent_count_30d: z.int(),
  exposure_score: z.number(),
  risk_domains: z.array(z.string()),
  latest_report_id: z.string(),
  latest_reported_date: z.string().nullable(),
});
export type VendorExposure = z.infer<typeof VendorExposure>;

export const incidentExposure = defineEndpoint({
  path: '/api/premium/ai-safety/incidents/exposure',
  summary: 'Rank developers and deployers by their reports in the AI Vulnerability Database.',
  notes: [
    "Most of AVID's reports are scanner results or copies of CVEs, so exposure measures attention and not harm. A " +
      'report weighs 1 for 30 days, 0.5 up to 90 days, and then 0.25.',
  ],
  access: paid(1, { freeSibling: avidIncidents.path }),
  datasets: [avidReports],
  query: z.object({
    vendor: text().optional(),
    risk_domain: riskDomain,
    within_days: integer({ min: 7, max: 730 }).optional(),
  }),
  response: z.object({
    ...sourceFields,
    ...snapshotFields,
    window: z.object({ window_days: z.int().nullable(), cutoff_date: z.string().nullable() }),
    entries_count: z.int(),
    developers: z.array(VendorExposure),
    deployers: z.array(VendorExposure),
    risk_domains: z.array(z.object({ risk_domain: z.string(), incident_count: z.int(), recent_count_30d: z.int() })),
    sep_view: z.array(z.object({ sep_view: z.string(), incident_count: z.int() })),
    top_artifacts: z.array(
      z.object({ name: z.string(), type: z.string(), incident_count: z.int(), developers: z.array(z.string()) }),
    ),
  }),
});

export const PackageAdvisory = z.object({
  id: z.string(),
  aliases: z.array(z.string()),
  summary: z.string().nullable(),
  published: z.string().nullable(),
  modified: z.string(),
  withdrawn: z.string().nullable(),
  severity_band: Severity,
  cvss_score: z.number().nullable(),
  vulnerable_versions: z.array(z.string()),
  first_patched_version: z.string().nullable(),
  reference_urls: z.array(z.string()),
});
export type PackageAdvisory = z.infer<typeof PackageAdvisory>;

const advisoryTotals = {
  ...trackedPackageFields,
  open_count: z.int(),
  latest_advisory_id: z.string().nullable(),
  latest_published: z.string().nullable(),
};

export const packageSecurityList = defineEndpoint({
  path: '/api/ai-safety/packages/security',
  summary: 'List the latest advisories of each tracked AI package.',
  access: free,
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object(packageFilter),
  response: z.object({
    ...sourceFields,
    package_count: z.int(),
    records: z.array(
      z.object({
        ...advisoryTotals,
        description: z.string().nullable(),
        fetched_at: z.string().nullable(),
        advisories_count: z.int(),
        withdrawn_count: z.int(),
        advisories: z.array(PackageAdvisory).describe('The newest 25.'),
      }),
    ),
  }),
  example: () => ({ query: { package: 'langflow', min_risk_score: 1 } }),
});

export const RadarRow = z.object({
  ...advisoryTotals,
  critical_count_30d: z.int(),
  high_count_30d: z.int(),
  critical_count_90d: z.int(),
  high_count_90d: z.int(),
  days_since_latest: z.int().nullable(),
  risk_score: z.int(),
  risk_band: RiskBand,
  recent_advisories: z.array(PackageAdvisory),
});
export type RadarRow = z.infer<typeof RadarRow>;

export const securityRadar = defineEndpoint({
  path: '/api/premium/ai-safety/packages/security/radar',
  summary: 'Rank tracked AI packages by the weight of their recent advisories.',
  notes: [
    '`risk_score` adds 25 for each critical and 12 for each high advisory of the last 30 days. It adds 6 for each ' +
      'critical and 3 for each high one of the last 90 days. It adds 1 for each of up to 20 flaws, and 5 if any is ' +
      'from the last 7 days. It stops at 100.',
    'The band is `calm` under 10, `watch` under 25, `hot` under 50, and then `critical`. A package with an ' +
      'exploited flaw is at least `hot`.',
  ],
  access: paid(1, { freeSibling: packageSecurityList.path }),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({ ...packageFilter, min_risk_score: integer({ max: 100 }).default(10) }),
  response: z.object({
    ...snapshotFields,
    source: filled.source,
    packages_in_snapshot: z.int(),
    rows: z.array(RadarRow),
    notable_movers: z.object({
      by_critical_30d: z.array(RadarRow),
      by_risk_score: z.array(RadarRow),
      new_in_last_7d: z.array(RadarRow),
    }),
    summary: z.object({ by_band: Counts, by_ecosystem: Counts, total_open_advisories: z.int() }),
  }),
});
