import { z } from 'zod';
import { day, openRange } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, flag, integer, limit } from '../core/input';
import { filled } from '../core/provenance';
import { daysBack } from '../core/window';
import {
  AFFILIATION_TYPES,
  keywordTrends,
  KeywordTrends,
  METHODOLOGIES,
  Paper,
  paperAffiliations,
  papers,
  SUBFIELDS,
} from './datasets';

export const ListedPaper = Paper.extend({ affiliations: z.array(z.string()).describe('Empty where none is known.') });
export type ListedPaper = z.infer<typeof ListedPaper>;

const provenance = { capturedAt: filled.capturedAt, attribution: filled.attribution };

export const researchMilestones = defineEndpoint({
  path: '/api/premium/research/milestones',
  summary: "List the last 30 days' preprints whose authors claim a landmark result.",
  notes: [
    'A paper is listed if its abstract claims a first, a record or a solved problem. Nobody has checked the ' +
      'claim, and the accuracy of this tag has not been measured.',
  ],
  access: paid(1),
  datasets: [papers],
  window: (_input, now) => daysBack(papers, 29, now),
  response: z.object({
    ...provenance,
    window_days: z.int(),
    total: z.int(),
    method: z.string().nullable(),
    papers: z.array(ListedPaper).describe('The newest 200.'),
  }),
});

export const emergingKeywords = defineEndpoint({
  path: '/api/premium/research/emerging-keywords',
  summary: 'List the 50 phrases whose share of paper titles grew most, over 30 days against the 90 before.',
  notes: [
    'A phrase is two or three words of a title. Its `lift` is (recent count / recent papers) / ((baseline count + ' +
      '1) / (baseline papers + 1)).',
    'A phrase must be in 3 recent papers, and in one of each 2,000. With under 30 papers in either window, the ' +
      'answer is empty and free.',
  ],
  access: paid(1),
  datasets: [keywordTrends, papers],
  response: KeywordTrends.extend({
    ...provenance,
    recent_window_days: z.int(),
    baseline_window_days: z.int(),
    total: z.int(),
  }),
});

export const topicSearch = defineEndpoint({
  path: '/api/premium/research/topic-search',
  summary: 'Find preprints by subfield, methodology and date, newest first.',
  notes: [
    "The papers are arXiv's preprints in cs.AI, cs.LG, cs.CL and cs.CV. A day's papers are first read at 06:10 " +
      'UTC on the next day. They are read again daily until they are 6 days old, and at 14 and 45 days for those ' +
      'that moderation held.',
    "Rules tag a paper by its cue words, and count a title's above an abstract's. Treat such a tag as a coarse " +
      'filter. If the operator has set up a language model, that does the tagging, and `method` names it.',
  ],
  access: paid(1),
  datasets: [papers],
  query: z.object({
    subfield_tag: choice(SUBFIELDS).optional(),
    methodology_bucket: choice(METHODOLOGIES).optional(),
    since: day().optional(),
    until: day().optional(),
    milestone_only: flag().default(false),
    limit: limit(25, 100),
    offset: integer({ max: 1_000_000 }).default(0),
  }),
  window: ({ since, until }) => ({ of: papers, ...openRange({ from: since, to: until }, 'since') }),
  response: z.object({
    ...provenance,
    query: z.object({
      subfield_tag: z.string().nullable(),
      methodology_bucket: z.string().nullable(),
      since: z.string().nullable(),
      until: z.string().nullable(),
      milestone_only: z.boolean(),
      limit: z.int(),
      offset: z.int(),
    }),
    total_matches: z.int(),
    returned: z.int(),
    method: z.string().nullable(),
    papers: z.array(ListedPaper),
  }),
  example: () => ({ query: { subfield_tag: 'agents', limit: 5 } }),
});

export const LAB_WINDOWS = ['30d', '90d', '365d'] as const;

export const labProductivity = defineEndpoint({
  path: '/api/premium/research/lab-productivity',
  summary: 'Rank institutions by their preprints of the last 30, 90 and 365 days.',
  notes: [
    "A paper counts once for each institution among its authors. The affiliations are arXiv's own where it has " +
      "them, and otherwise OpenAlex's. The two may spell one institution differently, and it is then two rows.",
  ],
  access: paid(1),
  datasets: [papers, paperAffiliations],
  query: z.object({
    window: choice(LAB_WINDOWS, { 30: '30d', 90: '90d', 365: '365d' }).optional(),
    affiliation_type: choice(AFFILIATION_TYPES).optional(),
    limit: limit(25, 50),
  }),
  window: ({ window }, now) => daysBack(papers, parseInt(window ?? (LAB_WINDOWS.at(-1) as string), 10) - 1, now),
  floor: { kind: 'samples', least: 30, of: 'papers with a known institution' },
  response: z.object({
    ...provenance,
    query: z.object({ window: z.string().nullable(), affiliation_type: z.string().nullable(), limit: z.int() }),
    windows: z.record(
      z.string(),
      z.array(z.object({ affiliation: z.string(), papers: z.int(), type: z.enum(AFFILIATION_TYPES) })),
    ),
    coverage: z
      .record(z.string(), z.object({ papers: z.int(), with_affiliation: z.int() }))
      .describe('Most preprints name no institution, so the ranking rests on a part of them.'),
  }),
});

export const recentPapers = defineEndpoint({
  path: '/api/papers/arxiv-recent',
  summary: 'List the newest AI preprints on arXiv.',
  access: free,
  datasets: [papers],
  query: z.object({ limit: limit(25, 50) }),
  response: z.object({
    ...provenance,
    papers: z.array(Paper.pick({ arxiv_id: true, date: true, title: true, summary: true, url: true })),
  }),
});
