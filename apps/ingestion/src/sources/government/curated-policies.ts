import { commaList, day, text } from '@fairfeed/contracts';
import { aiPolicies, policyChoices } from '@fairfeed/contracts/government';
import { z } from 'zod';
import { defineCuratedSource, provenance } from '../../collecting';

export const aiPoliciesFile = defineCuratedSource({
  file: 'ai-policies.yaml',
  dataset: aiPolicies,
  row: z.strictObject({
    id: text(),
    title: text(300),
    ...policyChoices,
    enacted_date: day().nullable().default(null),
    effective_date: day().nullable().default(null),
    summary: text(2000),
    citations: z.array(text(2000)).default([]),
    scope: commaList(text(), { min: 0, max: 20 }).default([]),
    ...provenance,
  }),
});
