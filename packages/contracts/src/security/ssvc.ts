import { z } from 'zod';
import { MAX_AGE } from '../core/dataset';
import { defineEndpoint, paid } from '../core/endpoint';
import { choice, flag } from '../core/input';
import { filled } from '../core/provenance';
import { cveRecord } from './cve';
import { cveIdInput, cveRecordLookup, Ssvc } from './cve-dataset';
import { kevEntries } from './kev-dataset';

export const MISSION_LEVELS = ['low', 'medium', 'high'] as const;
export const SsvcDecision = z.enum(['track', 'track*', 'attend', 'act']);
export type SsvcDecision = z.infer<typeof SsvcDecision>;

export const ssvcVerdict = defineEndpoint({
  path: '/api/premium/security/ssvc-verdict',
  lookups: [cveRecordLookup],
  summary: "Say how urgently to patch a CVE, by CISA's SSVC decision tables.",
  notes: [
    "The decision follows from CISA's three ratings in the CVE record and your `mission_wellbeing`. The tables " +
      'are the two that CERT/CC publishes.',
  ],
  access: paid(1, { freeSibling: cveRecord.path }),
  datasets: [kevEntries],
  maxAgeSeconds: MAX_AGE.daily,
  query: z.object({
    cve: cveIdInput.describe('A CVE id.'),
    mission_wellbeing: choice(MISSION_LEVELS)
      .optional()
      .describe('What its loss would mean to you. Medium is assumed, and the answer says so.'),
    publicly_exposed: flag()
      .optional()
      .describe('Whether the internet can reach it. This picks the time to fix it in.'),
  }),
  aliases: { cve_id: 'cve', id: 'cve', mission: 'mission_wellbeing' },
  response: z.object({
    verdict_kind: z.literal('ssvc'),
    cve_id: z.string(),
    decision: SsvcDecision.nullable().describe("Null, and free, while any of CISA's three ratings is lacking."),
    why: z.string(),
    mission_wellbeing: z.enum(MISSION_LEVELS),
    ratings: Ssvc.describe('What the decision rests on. A flaw on KEV is `active`, whatever it was rated.'),
    on_kev: z.boolean(),
    by_mission_wellbeing: z.object({ low: SsvcDecision, medium: SsvcDecision, high: SsvcDecision }).nullable(),
    remediation: z
      .object({ timeline: z.string().nullable(), if_exposed: z.string(), if_not_exposed: z.string() })
      .nullable()
      .describe(
        "By the table of CISA's BOD 26-04, which binds US federal agencies. `timeline` needs `publicly_exposed`.",
      ),
    not_measured: z.array(z.string()),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { cve: 'CVE-2025-3248', mission_wellbeing: 'high' } }),
});
