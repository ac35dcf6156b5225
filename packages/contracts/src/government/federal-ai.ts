import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { day } from '../core/date-input';
import { defineEndpoint, paid } from '../core/endpoint';
import { choice, flag, limit, text } from '../core/input';
import { filled } from '../core/provenance';

/** The Federal Register is searched from this day on. */
export const FEDERAL_AI_SINCE = '2023-01-01';

export const FederalDocument = z.object({
  id: z.string(),
  title: z.string(),
  doc_type: z.string(),
  abstract: z.string().nullable(),
  agencies: z.array(z.string()),
  publication_date: z.iso.date(),
  effective_on: z.iso.date().nullable(),
  comments_close_on: z.iso.date().nullable(),
  comment_url: z.string().nullable(),
  source_url: z.string(),
});
export type FederalDocument = z.infer<typeof FederalDocument>;

export const federalAiDocuments = defineDataset({
  name: 'federal-ai-documents',
  summary: 'Federal Register documents whose title or abstract names AI.',
  covers: 'all',
  record: FederalDocument,
  key: ({ id }) => id,
  index: ({ publication_date }) => ({ at: `${publication_date}T00:00:00Z` }),
});

export const federalAiPolicy = defineEndpoint({
  path: '/api/premium/federal-ai-policy',
  summary: `List the US Federal Register's rules, notices and executive orders on AI since ${FEDERAL_AI_SINCE}, with the open comment periods.`,
  access: paid(1),
  datasets: [federalAiDocuments],
  query: z.object({
    agency: text()
      .optional()
      .describe('Whole words of an agency’s name, or its initials.')
      .meta({ examples: ['commerce'] }),
    doc_type: choice(['Rule', 'Proposed Rule', 'Notice', 'Presidential Document'], {
      'final rule': 'Rule',
      prorule: 'Proposed Rule',
      presdocu: 'Presidential Document',
    })
      .optional()
      .describe('Only this kind. An executive order is a Presidential Document.'),
    open_only: flag().default(false).describe('Only what is open for comment, the nearest deadline first.'),
    from: day().optional().describe('The first day of publication.'),
    to: day().optional().describe('The last day of publication.'),
    limit: limit(25, 100),
  }),
  aliases: { type: 'doc_type' },
  response: z.object({
    total: z.int().describe('Only a document whose title or abstract names AI counts.'),
    by_type: z.record(z.string(), z.int()),
    open_for_comment: z
      .array(FederalDocument.pick({ id: true, title: true, comments_close_on: true }).extend({ days_left: z.int() }))
      .describe('Of all that match. A period ends with its last day in Washington, on which `days_left` is 0.'),
    documents: z.array(FederalDocument.extend({ comments_open: z.boolean() })),
    attribution: filled.attribution,
  }),
});
