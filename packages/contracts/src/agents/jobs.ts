import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, limit, text } from '../core/input';
import { filled, staleMark } from '../core/provenance';

export const JOB_CATEGORIES = [
  'research',
  'engineering',
  'product',
  'design',
  'sales',
  'marketing',
  'policy',
  'operations',
  'other',
] as const;
const JOB_STATUSES = ['active', 'closed'] as const;
export const FREE_JOBS = 25;

export const Job = z.object({
  id: z.string(),
  status: z.enum(JOB_STATUSES),
  title: z.string(),
  company: z.string(),
  category: z.enum(JOB_CATEGORIES),
  location: z.string().nullable(),
  remote: z.boolean().nullable(),
  url: z.string(),
  created_at: z.string().nullable(),
  closed_at: z.string().nullable().describe('When it was first seen to have left its board.'),
});
export type Job = z.infer<typeof Job>;

export const openJobs = defineDataset({
  name: 'jobs',
  summary: "The jobs on AI companies' boards.",
  record: Job,
  key: ({ id }) => id,
});

export const closedJobs = defineDataset({
  name: 'closed-jobs',
  summary: 'The jobs that left their boards in the last 180 days.',
  record: Job,
  key: ({ id }) => id,
});

const filters = {
  category: choice(JOB_CATEGORIES).optional(),
  q: text().optional().describe('Words that the title, company and location must hold between them.'),
};
const listing = {
  count: z.int(),
  total_matches: z.int(),
  jobs: z.array(Job.extend({ stale: staleMark })),
  attribution: filled.attribution,
};

export const latestJobs = defineEndpoint({
  path: '/api/jobs',
  summary: 'List the newest jobs at AI companies.',
  access: free,
  datasets: [openJobs],
  query: z.object({ ...filters, limit: limit(FREE_JOBS, FREE_JOBS) }),
  response: z.object({ ...listing, capped_at: z.int() }),
});

export const jobSearch = defineEndpoint({
  path: '/api/premium/jobs',
  summary: 'Search the open or closed jobs at AI companies.',
  notes: [
    'The jobs come from the boards in the curated file `job-boards.yaml`. `category` comes from words in the ' +
      "title, and then in the team's name. `q` finds the jobs that hold all its words in the title, company or " +
      'location.',
    'A job that leaves its board is `closed`, and is kept for 180 days. A board that is read only in part closes ' +
      'nothing. The jobs of a board that has not been read lately are marked `stale`.',
  ],
  access: paid(1, { freeSibling: latestJobs.path }),
  datasets: [openJobs],
  query: z.object({
    ...filters,
    status: choice(JOB_STATUSES, { open: 'active' }).default('active'),
    limit: limit(200, 500),
  }),
  response: z.object({ ...listing, status: z.string(), category: z.string().nullable(), q: z.string().nullable() }),
});
