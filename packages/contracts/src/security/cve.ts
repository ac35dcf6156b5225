import { z } from 'zod';
import { rangeParameters, resolveRange } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { text } from '../core/input';
import { filled } from '../core/provenance';
import { Counts } from '../packages/releases';
import { npmAdvisories, pypiAdvisories, Severity } from './advisory-dataset';
import { CveFacts, cveIdInput, cvesByDay, Ssvc, cveRecordLookup } from './cve-dataset';
import { EpssScore, liveFields } from './epss';
import { kevEntries, KevEntry } from './kev-dataset';

export const cveRecord = defineEndpoint({
  path: '/api/security/cve/{id}',
  lookups: [cveRecordLookup],
  summary: 'Get one CVE record, as the CVE list holds it.',
  notes: ['The CVE list is asked live, and its answer is cached for an hour.'],
  access: free,
  query: z.object({ id: cveIdInput }),
  response: z.object({ ...liveFields, cve_id: z.string(), record: z.record(z.string(), z.unknown()) }),
  example: () => ({ query: { id: 'CVE-2025-3248' } }),
});

export const cveRange = defineEndpoint({
  path: '/api/premium/security/cve/range',
  summary: 'List the CVE ids published on each day of a range of up to 30 days.',
  notes: [
    "The ids come from the CVE list's own log, which reaches back about 30 days. A day that was never seen is " +
      'left out, and one that was seen in part is not `complete`.',
  ],
  access: paid(1, { freeSibling: cveRecord.path }),
  datasets: [cvesByDay],
  query: z.object(rangeParameters),
  window: (input, now) => ({ of: cvesByDay, ...resolveRange(input, now, { maxDays: 30 }) }),
  response: z.object({
    from: z.string(),
    to: z.string(),
    days_returned: z.int(),
    days_missing: z.int(),
    cves_total: z.int(),
    days: z.array(z.object({ date: z.string(), count: z.int(), cve_ids: z.array(z.string()), complete: z.boolean() })),
    attribution: filled.attribution,
  }),
});

export const exploitationTimeline = defineEndpoint({
  path: '/api/premium/cve/kev-exploitation-timeline',
  summary: "See how soon after disclosure a vendor's flaws were known to be exploited.",
  notes: [
    "Delays count from the CVE's publication. After a service's first start, the CVE records load at 600 an hour.",
  ],
  access: paid(1, { freeSibling: '/api/security/kev' }),
  datasets: [kevEntries],
  query: z.object({ vendor: text() }),
  response: z.object({
    vendor_query: z.string(),
    matched_vendor: z.string(),
    dataset_meta: z.object({
      dataset: z.string(),
      cves_total: z.int(),
      vendors_total: z.int(),
      coverage: z.string(),
      attribution: filled.attribution,
    }),
    vendor: z.object({
      vendor_normalized: z.string(),
      cve_count: z.int(),
      kev_count: z.int(),
      ransomware_count: z.int(),
      mean_days_disclosure_to_kev: z.number().nullable(),
      fastest_days_disclosure_to_kev: z.int().nullable(),
      severity_distribution: Counts,
      timeline: z.array(
        z.object({
          cve_id: z.string(),
          published_date: z.string().nullable(),
          kev_date_added: z.string(),
          days_disclosure_to_kev: z.int().nullable(),
          vulnerability_class: z.string().nullable(),
          cvss_v3_score: z.number().nullable(),
          attack_vector: z.string().nullable(),
          vendor_patch_status: z.literal('patch_available').nullable(),
          ransomware_use_known: z.boolean(),
          summary_one_sentence: z.string(),
        }),
      ),
    }),
  }),
  example: () => ({ query: { vendor: 'langflow' } }),
});

export const verifiedCve = defineEndpoint({
  path: '/api/premium/security/verified/{cve_id}',
  summary: 'Compare what the CVE list, KEV, EPSS, OSV and SSVC say of one CVE.',
  access: paid(1, { freeSibling: cveRecord.path }),
  datasets: [kevEntries, pypiAdvisories, npmAdvisories],
  query: z.object({ cve_id: cveIdInput }),
  response: z.object({
    cve_id: z.string(),
    rejected: z.boolean().describe('The CVE list has withdrawn this id. No source then counts as confirming it.'),
    confirmed_by: z.array(z.string()),
    unavailable: z.array(z.string()).describe('Sources that could not be asked. Their silence means nothing.'),
    exploited: z.boolean(),
    cve: CveFacts.omit({ ssvc: true, names_a_fix: true }).nullable(),
    kev: KevEntry.nullable(),
    epss: EpssScore.nullable(),
    ssvc: Ssvc.nullable(),
    osv: z.array(
      z.object({
        ids: z.array(z.string()),
        ecosystem: z.string(),
        package: z.string(),
        severity: Severity,
        affected_version_ranges: z.array(z.string()),
        fixed_versions: z.array(z.string()),
      }),
    ),
    disagreements: z.array(z.object({ topic: z.enum(['exploitation', 'severity', 'validity']), detail: z.string() })),
  }),
  example: () => ({ query: { cve_id: 'CVE-2025-3248' } }),
});
