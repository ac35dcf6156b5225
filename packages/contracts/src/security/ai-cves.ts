import { z } from 'zod';
import { defineEndpoint, paid } from '../core/endpoint';
import { choice, commaList, integer, limit, text } from '../core/input';
import { filled, filledWith } from '../core/provenance';
import { PACKAGE_CATEGORIES, PackageCategory } from '../packages/datasets';
import { ecosystemInput } from '../packages/names';
import { Counts } from '../packages/releases';
import { SEVERITIES, Severity } from './advisory-dataset';
import { cveRecord } from './cve';
import { cveIdInput, Ssvc } from './cve-dataset';
import { ExploitedInWild, PACKAGE_SECURITY_DATA } from './package-gates';

export const Advisory = z.object({
  ids: z.array(z.string()),
  summary: z.string().nullable(),
  published: z.string().nullable(),
  cve_ids: z.array(z.string()),
  affected_products: z.array(z.string()),
  affected_version_ranges: z.array(z.string()),
  fixed_versions: z.array(z.string()),
  exploited_in_wild: ExploitedInWild,
  severity_label: Severity,
  source_url: z.string(),
  ecosystems: z.array(z.string()),
});
export type Advisory = z.infer<typeof Advisory>;

const credit = {
  source_license: filled.license,
  source_attribution: filledWith(z.string(), ({ lead }) => `${lead.source} (${lead.source_url}), joined with CISA KEV`),
};
const Ranked = Advisory.extend({ severity_rank: z.int() });
const Found = z.object({ cve_id: z.string(), found: z.boolean(), advisory: Advisory.nullable() });

export const aiStackCves = defineEndpoint({
  path: '/api/premium/ai-cves/ai-stack-cves',
  summary: 'List the flaws in tracked AI packages, exploited ones first.',
  access: paid(1, { freeSibling: '/api/security/ai-supply-chain-iocs.json' }),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({
    category: choice(PACKAGE_CATEGORIES).optional(),
    severity: choice(SEVERITIES, { moderate: 'medium' }).optional(),
    limit: limit(100, 500),
  }),
  response: z.object({
    ...credit,
    total: z.int(),
    advisories: z.array(Ranked.extend({ ai_category: PackageCategory })),
  }),
  example: () => ({ query: { limit: 10 } }),
});

export const exploitedInWild = defineEndpoint({
  path: '/api/premium/ai-cves/exploited-in-wild',
  summary: 'List the flaws in tracked AI packages that are known to be exploited.',
  access: paid(1, { freeSibling: '/api/security/kev' }),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({ limit: limit(100, 500) }),
  response: z.object({ ...credit, total: z.int(), advisories: z.array(Ranked) }),
});

export const advisoryFeed = defineEndpoint({
  path: '/api/premium/security/ghsa/ai-feed',
  summary: 'List the recent advisories for tracked AI packages, newest first, with counts by severity and ecosystem.',
  notes: ["The advisories come from OSV, which carries GitHub's."],
  access: paid(1, { freeSibling: '/api/ai-safety/packages/security' }),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({
    days: integer({ min: 1, max: 3650 }).default(90),
    severity: choice(SEVERITIES, { moderate: 'medium' }).optional(),
    ecosystem: ecosystemInput.optional(),
    limit: limit(100, 500),
  }),
  floor: { kind: 'samples', least: 1, of: 'advisories' },
  response: z.object({
    since: z.string(),
    total: z.int(),
    by_severity: Counts,
    by_ecosystem: Counts,
    advisories: z.array(Advisory.extend({ ai_category: PackageCategory })),
  }),
  example: () => ({ query: { days: 3650, limit: 10 } }),
});

export const aiCve = defineEndpoint({
  path: '/api/premium/ai-cves/cve',
  summary: 'Get the affected packages, ranges and fixes of one CVE.',
  access: paid(1, { freeSibling: cveRecord.path }),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({ cve_id: cveIdInput }),
  aliases: { id: 'cve_id' },
  response: Found.extend(credit),
  example: () => ({ query: { cve_id: 'CVE-2025-3248' } }),
});

export const aiCveBatch = defineEndpoint({
  path: '/api/premium/ai-cves/batch',
  summary: 'Get the affected packages, ranges and fixes of up to 10 CVEs.',
  access: paid(1, { freeSibling: cveRecord.path }),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({ ids: commaList(cveIdInput, { max: 10 }) }),
  response: z.object({ ...credit, total_requested: z.int(), total_found: z.int(), results: z.array(Found) }),
  example: () => ({ query: { ids: 'CVE-2025-3248,CVE-2025-68613' } }),
});

export const corroborated = defineEndpoint({
  path: '/api/premium/security/corroborated',
  summary: "List a package's flaws, each with what KEV, EPSS, SSVC and the CVE list confirm.",
  notes: [
    'A flaw is corroborated when its CVE record or KEV names the same product. EPSS is joined for the newest 100.',
  ],
  access: paid(1),
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({ package: text(214) }),
  response: z.object({
    package_query: z.string(),
    matched_package: z.string(),
    claim: z.string(),
    advisory_count: z.int(),
    advisories: z.array(
      z.object({
        source_url: z.string(),
        overall: z.enum(['corroborated', 'single_source']),
        corroborated_claim: z.object({
          affected_products: z.array(z.string()),
          product_corroboration: z.enum(['confirmed', 'unconfirmed']),
        }),
        deterministic_enrichment: z.object({
          cves_verbatim_verified: z.array(z.string()),
          kev_listed: z.boolean(),
          epss_percentile: z.number().nullable(),
          ssvc: Ssvc.nullable(),
          osv_packages: z.array(z.string()),
        }),
        verbatim_context: Advisory.pick({
          affected_version_ranges: true,
          fixed_versions: true,
          severity_label: true,
          exploited_in_wild: true,
        }),
      }),
    ),
  }),
  example: () => ({ query: { package: 'langflow' } }),
});
