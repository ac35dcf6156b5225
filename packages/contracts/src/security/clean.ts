// One record each, in a fixed shape that is small enough for a model's context.
import { z } from 'zod';
import { MAX_AGE } from '../core/dataset';
import { defineEndpoint, paid } from '../core/endpoint';
import { Severity } from './advisory-dataset';
import { cveRecord } from './cve';
import { cveIdInput, cveRecordLookup, Ssvc } from './cve-dataset';
import { epssScoresLookup } from './epss';
import { kevRecent } from './kev';
import { kevEntries } from './kev-dataset';

const byId = { query: z.object({ id: cveIdInput.describe('A CVE id.') }), maxAgeSeconds: MAX_AGE.daily };

export const cleanCve = defineEndpoint({
  ...byId,
  path: '/api/premium/clean/cve/{id}',
  lookups: [cveRecordLookup],
  summary: "Get a CVE's record in under 300 tokens.",
  notes: ['Long texts are cut short. Add `fields=data` to leave out the evidence.'],
  access: paid(1, { freeSibling: cveRecord.path }),
  response: z.object({
    data: z.object({
      id: z.string(),
      state: z.string(),
      published: z.string().nullable(),
      summary: z.string().nullable(),
      severity: Severity,
      cvss_v3_score: z.number().nullable(),
      weakness: z.string().nullable(),
      products: z.array(z.string()).describe('The first three.'),
      product_count: z.int(),
      ssvc: Ssvc.nullable(),
    }),
  }),
  example: () => ({ query: { id: 'CVE-2025-3248' } }),
});

export const cleanKev = defineEndpoint({
  ...byId,
  path: '/api/premium/clean/kev/{id}',
  summary: "Get a CVE's entry in the catalog of known exploited vulnerabilities, in under 300 tokens.",
  access: paid(1, { freeSibling: kevRecent.path }),
  datasets: [kevEntries],
  response: z.object({
    data: z.object({
      id: z.string(),
      vendor: z.string(),
      product: z.string(),
      added: z.string(),
      due: z.string(),
      ransomware: z.string().nullable(),
      summary: z.string(),
      action: z.string(),
    }),
  }),
  example: () => ({ query: { id: 'CVE-2025-3248' } }),
});

export const cleanEpss = defineEndpoint({
  ...byId,
  path: '/api/premium/clean/epss/{id}',
  lookups: [epssScoresLookup],
  summary: "Get a CVE's EPSS probability in under 300 tokens.",
  access: paid(1),
  response: z.object({
    data: z.object({
      id: z.string(),
      date: z.string(),
      probability: z.number().describe('Of exploitation in the next 30 days, from 0 to 1.'),
      percentile: z.number(),
      earliest: z.object({ date: z.string(), probability: z.number() }).nullable().describe('Of the last 30 days.'),
    }),
  }),
  example: () => ({ query: { id: 'CVE-2021-44228' } }),
});
