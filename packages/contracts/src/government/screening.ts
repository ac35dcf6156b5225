import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, paid } from '../core/endpoint';
import { decimal, limit, text } from '../core/input';
import { filled } from '../core/provenance';

export const ScreenedParty = z.object({
  id: z.string(),
  list: z.string(),
  name: z.string(),
  alt_names: z.array(z.string()),
  type: z.string().nullable(),
  programs: z.string().nullable(),
  addresses: z.string().nullable().describe('The first 300 characters.'),
  start_date: z.string().nullable(),
  end_date: z.string().nullable().describe('An order that has ended may still be listed.'),
  license_requirement: z.string().nullable(),
  source_url: z.string().nullable(),
});
export type ScreenedParty = z.infer<typeof ScreenedParty>;

export const screenedParties = defineDataset({
  name: 'screening-list',
  summary: 'The parties on the US Consolidated Screening List.',
  record: ScreenedParty,
  key: (party) => party.id,
});

export const restrictedParty = defineEndpoint({
  path: '/api/premium/compliance/restricted-party',
  summary:
    "Look for a company's or a person's name in the US Consolidated Screening List of sanctioned and restricted parties.",
  notes: [
    "The name is compared with each party's name and its other names. Letter case, accents, word order and legal " +
      'forms such as "Ltd" make no difference. A long word may have a slip or two, and rare words count for more.',
    'A score of 1 means the same words. A name that is part of the other scores 0.7 or more.',
    "An answer with no match is free, and is not a clearance. Ownership, other spellings and other countries' " +
      'lists are not checked.',
  ],
  access: paid(1),
  datasets: [screenedParties],
  gate: true,
  query: z.object({
    name: text().describe('The name, in Latin letters.'),
    min_score: decimal({ min: 0.5, max: 1 }).default(0.7).describe('The least likeness to list. 1 is the same words.'),
    limit: limit(25, 100),
  }),
  response: z.object({
    name: z.string(),
    total: z.int(),
    matches: z.array(ScreenedParty.extend({ score: z.number(), matched_name: z.string() })),
    parties_searched: z.int(),
    why: z.string(),
    not_measured: z.array(z.string()),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { name: 'Sample Forbidden Optics' } }),
});
