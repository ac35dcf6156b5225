import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { provenance } from './provenance';

export const NOTICE_WINDOW_DAYS = 90;

export const Notice = z.object({
  notice_id: z.string(),
  title: z.string(),
  solicitation_number: z.string().nullable(),
  agency: z.string().nullable(),
  agency_path: z.string().nullable(),
  notice_type: z.string(),
  posted_date: z.iso.date(),
  response_deadline: z.iso
    .datetime()
    .nullable()
    .describe('One that was posted with no time zone is read as UTC, so it errs early.'),
  naics_code: z.string().nullable(),
  set_aside: z.string().nullable(),
  active: z.boolean(),
  ui_link: z.string().nullable(),
  matched_keyword: z.string(),
});
export type Notice = z.infer<typeof Notice>;

export const solicitations = defineDataset({
  name: 'federal-solicitations',
  summary: "The last 90 days' US federal contract notices with an AI term in the title.",
  covers: 'all',
  record: Notice,
  key: (notice) => notice.notice_id,
});

const openTotals = {
  ...provenance,
  window_days: z.int(),
  total_open: z.int(),
  by_agency: z.array(z.object({ agency: z.string().nullable(), open_count: z.int() })),
  by_set_aside: z.array(z.object({ set_aside: z.string().nullable(), count: z.int() })),
};

export const aiOpportunities = defineEndpoint({
  path: '/api/procurement/ai-opportunities',
  summary: 'Count the open federal solicitations for AI work, and list the newest and the next to close.',
  access: free,
  datasets: [solicitations],
  response: z.object({
    ...openTotals,
    keywords: z.array(z.string()),
    unique_agencies: z.int(),
    closing_soon: z.array(Notice),
    recent: z.array(Notice),
  }),
});

export const opportunityDeadlines = defineEndpoint({
  path: '/api/premium/procurement/ai-opportunities/deadlines',
  summary: 'List every open federal solicitation for AI work, the next to close first.',
  notes: [
    'A notice counts if it was posted in the last 90 days with a keyword in its title, is active, and has not ' +
      'passed its deadline. Points of contact are never stored.',
  ],
  access: paid(1, { freeSibling: aiOpportunities.path }),
  datasets: [solicitations],
  response: z.object({ ...openTotals, deadlines: z.array(Notice.extend({ days_remaining: z.int().nullable() })) }),
});
