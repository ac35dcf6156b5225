import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, paid } from '../core/endpoint';
import { choice, integer, limit } from '../core/input';
import { filled } from '../core/provenance';
import { addDays, dayOf } from '../core/time';
import { daysBack } from '../core/window';
import { papers, SUBFIELDS } from './datasets';

/** A submission is announced up to some days later, so a day's papers are not all known until it is this old. */
export const SETTLING_DAYS = 6;

export const paperAuthors = defineDataset({
  name: 'paper-authors',
  summary: "A paper's authors, as OpenAlex tells them apart.",
  record: z.object({
    arxiv_id: z.string(),
    date: z.iso.date(),
    subfield_tag: z.enum(SUBFIELDS),
    authors: z.array(z.object({ id: z.string(), name: z.string(), orcid: z.string().nullable() })).min(1),
  }),
  key: (paper) => paper.arxiv_id,
  index: ({ date, subfield_tag, authors }) => ({
    at: `${date}T00:00:00Z`,
    tags: [`subfield:${subfield_tag}`, ...authors.map(({ id }) => `author:${id}`)],
  }),
  large: true,
  public: false,
});

export const CitedWork = z.object({
  openalex_id: z.string(),
  title: z.string(),
  doi: z.string().nullable(),
  arxiv_id: z.string().nullable(),
  published: z.iso.date().describe('For a preprint, no earlier than the month in its arXiv id.'),
  cited_by_count: z.int(),
});
export type CitedWork = z.infer<typeof CitedWork>;

export const citedWorks = defineDataset({
  name: 'cited-works',
  summary:
    "The 100 most cited works on AI and computer vision of each of the last eight quarters, by OpenAlex's count.",
  record: CitedWork,
  key: (work) => work.openalex_id,
  // Most counts move every day, which would crowd the change feed.
  public: false,
});

const subfield_tag = choice(SUBFIELDS).optional();

export const researchVelocity = defineEndpoint({
  path: '/api/premium/research/velocity',
  summary: 'Count the AI preprints of each week by topic, and say which topics are growing.',
  access: paid(1),
  datasets: [papers],
  query: z.object({
    weeks: integer({ min: 2, max: 26 })
      .default(8)
      .describe('How many weeks. The last ends seven days ago, since arXiv announces papers late.'),
    subfield_tag,
  }),
  window: ({ weeks }, now) => daysBack(papers, 7 * weeks - 1, new Date(addDays(dayOf(now), -SETTLING_DAYS - 1))),
  floor: { kind: 'series' },
  response: z.object({
    weeks: z.array(
      z.object({
        from: z.string(),
        to: z.string(),
        papers: z.int().nullable().describe('Of all topics. Null for a week that lacks a day.'),
      }),
    ),
    topics: z.array(
      z.object({
        subfield_tag: z.string(),
        papers_by_week: z.array(z.int().nullable()).describe('In the order of `weeks`.'),
        papers_per_week: z.number(),
        change_pct: z
          .number()
          .nullable()
          .describe('The later half of the whole weeks against the earlier half. Null under 10 earlier papers.'),
        share_change_points: z
          .number()
          .nullable()
          .describe('The same for its share of all papers, which holidays and deadlines move less.'),
      }),
    ),
    attribution: filled.attribution,
  }),
});

export const CITATION_GAIN_DAYS = 30;

export const citationVelocity = defineEndpoint({
  path: '/api/premium/research/citation-velocity',
  summary: 'Rank the AI papers of the last two years by how fast they gain citations.',
  access: paid(1),
  datasets: [citedWorks],
  query: z.object({ limit: limit(25, 100) }),
  floor: { kind: 'samples', least: 10, of: 'cited works' },
  response: z.object({
    ranked_by: z
      .enum(['gained_30d', 'citations_per_month'])
      .describe('The measured gain, once there is a reading from 30 days ago. Until then, the rate since publication.'),
    works_tracked: z.int().describe(citedWorks.summary),
    works: z.array(
      CitedWork.extend({
        citations_per_month: z.number().describe('Since publication, counting at least one month.'),
        gained_30d: z.int().nullable().describe('Null where the work was not tracked 30 days ago.'),
      }),
    ),
    attribution: filled.attribution,
  }),
});

export const activeAuthors = defineEndpoint({
  path: '/api/premium/research/authors',
  summary: 'Rank researchers by how many AI preprints they have written lately.',
  access: paid(1),
  datasets: [papers, paperAuthors],
  query: z.object({ days: integer({ min: 14, max: 365 }).default(90), subfield_tag, limit: limit(25, 100) }),
  window: ({ days }, now) => daysBack(papers, days - 1, now),
  floor: { kind: 'samples', least: 30, of: 'papers with known authors' },
  response: z.object({
    papers: z.int(),
    papers_with_authors: z.int().describe('The ranking rests on these. The last week’s papers are not among them yet.'),
    authors: z.array(
      z.object({
        name: z.string(),
        openalex_id: z.string(),
        orcid: z.string().nullable(),
        papers: z.int(),
        top_subfield: z.string(),
        latest_arxiv_ids: z.array(z.string()),
      }),
    ),
    not_measured: z.array(z.string()),
    attribution: filled.attribution,
  }),
});
