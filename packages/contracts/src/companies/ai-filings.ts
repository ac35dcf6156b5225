import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { day } from '../core/date-input';
import { defineEndpoint, paid } from '../core/endpoint';
import { choice, flag, limit, text } from '../core/input';
import { filled } from '../core/provenance';
import { Filing, filingIndexes, recentFilings } from './filings';
import { accessionInput } from './guidance';

/** These cover a year or a quarter, and so are compared with the one before. */
export const PERIODIC_FORMS = ['10-K', '10-Q', '20-F'] as const;
export const PROSE_FORMS = [...PERIODIC_FORMS, '8-K', '6-K'] as const;

export const ReadFiling = Filing.extend({
  ticker: z.string(),
  company: z.string(),
  ai_mentions: z
    .int()
    .describe(
      'Of AI, GenAI, LLM, artificial intelligence, machine learning or large language model, in the main document. Exhibits are not read.',
    ),
  prior_accession_number: z
    .string()
    .nullable()
    .describe('The report of the same form that it was compared with, if any.'),
  prior_ai_mentions: z.int().nullable(),
  new_passages: z.int().nullable(),
  excerpt: z.string().nullable().describe('Its first new sentence on AI, or else its first.'),
});
export type ReadFiling = z.infer<typeof ReadFiling>;

export const readFilings = defineDataset({
  name: 'sec-ai-mentions',
  summary: "How often each of the tracked companies' recent reports names AI.",
  derivedFrom: [filingIndexes],
  record: ReadFiling,
  key: (filing) => filing.accession_number,
  index: ({ filing_date }) => ({ at: `${filing_date}T00:00:00Z` }),
});

export const AiPassage = z.object({
  change: z
    .enum(['new', 'reworded', 'removed', 'unchanged'])
    .nullable()
    .describe('Against the prior report. Null without one.'),
  section: z.string().nullable(),
  text: z.string().describe("One sentence, in the filing's own words. A removed one is the prior report's."),
  prior_text: z.string().optional().describe('What a reworded sentence said before.'),
});
export type AiPassage = z.infer<typeof AiPassage>;

export const aiPassages = defineDataset({
  name: 'sec-ai-passages',
  summary: 'The sentences of each report that name AI.',
  record: z.object({ accession_number: z.string(), passages: z.array(AiPassage) }),
  key: (filing) => filing.accession_number,
  large: true,
  public: false,
});

const ticker = text(20)
  .optional()
  .describe('Only this company.')
  .meta({ examples: ['NVDA'] });
const form = choice(PROSE_FORMS).optional();
const filed = {
  from: day().optional().describe('The first day of filing.'),
  to: day().optional().describe('The last day of filing.'),
};
const common = {
  access: paid(1, { freeSibling: recentFilings.path }),
  datasets: [readFilings],
  notes: [
    "At first each company's latest two 10-K or 20-F, four 10-Q, and twelve 8-K or 6-K filings are read, and then " +
      'each new one. Amendments and exhibits are not.',
    'A sentence is `reworded` if it shares half its words with one of the prior report, or differs only in dates ' +
      'and figures.',
  ],
};
const sample = {
  filings_read: z
    .int()
    .describe(
      'The reports that match and have been read. They are the latest of each form, not all that were ever filed.',
    ),
  attribution: filled.attribution,
};

export const aiFlaggedFilings = defineEndpoint({
  ...common,
  path: '/api/premium/sec/filings/ai-flagged',
  summary: "List the tracked companies' SEC filings that speak of AI, newest first.",
  query: z.object({ ticker, form, ...filed, limit: limit(25, 100) }),
  response: z.object({ ...sample, total: z.int(), filings: z.array(ReadFiling) }),
});

export const filingsByForm = defineEndpoint({
  ...common,
  path: '/api/premium/sec/filings/by-form',
  summary: "Count the tracked companies' SEC filings by form, and how many of each speak of AI.",
  query: z.object({ ticker, ...filed }),
  floor: { kind: 'samples', least: 3, of: 'filings that have been read' },
  response: z.object({
    ...sample,
    forms: z.array(
      z.object({
        form: z.string(),
        filings: z.int(),
        ai_flagged: z.int(),
        ai_mentions: z.int(),
        companies: z.int(),
        first_filing_date: z.string(),
        last_filing_date: z.string(),
        most_mentions: ReadFiling.pick({ ticker: true, accession_number: true, ai_mentions: true }).nullable(),
      }),
    ),
  }),
});

export const aiDisclosures = defineEndpoint({
  ...common,
  path: '/api/premium/sec/filings/ai-disclosures',
  summary: 'Quote what an SEC filing says of AI, with what is new since the report before it.',
  datasets: [readFilings, aiPassages],
  query: z.object({
    ticker: ticker.describe("This company's latest report. By default, the newest report on AI of any company."),
    form: form.describe('By default, whichever of 10-K, 10-Q and 20-F is the latest.'),
    accession: accessionInput.optional(),
    new_only: flag().default(false).describe('Only the sentences that the prior report lacks.'),
    limit: limit(50, 500),
  }),
  aliases: { accession_number: 'accession' },
  response: z.object({
    filing: ReadFiling.omit({ excerpt: true }),
    superseded_by: z
      .string()
      .nullable()
      .describe('A later report that has not been read yet. The answer is then stale, and free.'),
    total: z.int(),
    by_change: z.record(z.string(), z.int()),
    passages: z
      .array(AiPassage)
      .describe('What changed comes first. A sentence that is new in a 10-Q may have stood in the 10-K.'),
    attribution: filled.attribution,
  }),
});
