import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, paid, preview } from '../core/endpoint';
import { choice, text } from '../core/input';
import { filled } from '../core/provenance';
import { filingIndexes } from './filings';

export const REPORT_FORMS = ['10-K', '10-Q'] as const;
export const MATERIALITIES = ['material', 'minor', 'boilerplate'] as const;

export const GuidanceChange = z.object({
  topic: z.string(),
  prior_text: z.string().nullable().describe('Word for word, apart from white space. Null for an addition.'),
  current_text: z.string().nullable(),
  prior_value: z.string().nullable(),
  current_value: z.string().nullable(),
  section: z.string(),
  category: z.enum([
    'revenue_guidance',
    'margin_guidance',
    'capex_guidance',
    'eps_guidance',
    'segment_outlook',
    'risk_factor',
    'liquidity',
    'strategic',
    'other',
  ]),
  change_type: z.enum([
    'raised',
    'lowered',
    'reaffirmed',
    'initiated',
    'withdrawn',
    'widened',
    'narrowed',
    'added',
    'removed',
    'reworded',
    'other',
  ]),
  direction: z.enum(['up', 'down', 'neutral', 'unclear']),
  materiality: z.enum(MATERIALITIES),
});
export type GuidanceChange = z.infer<typeof GuidanceChange>;

const Compared = z.object({
  ticker: z.string(),
  cik: z.string(),
  company_name: z.string(),
  form: z.string(),
  accession_number: z.string(),
  prior_accession_number: z.string(),
  filing_date: z.string(),
  prior_filing_date: z.string(),
  source_url: z.string(),
  prior_source_url: z.string(),
  method: z.string(),
});

export const accessionInput = text(30).regex(
  /^\d{10}[- ]?\d{2}[- ]?\d{6}$/,
  'Give an accession number, such as 0000320193-25-000073.',
);

export const GuidanceDelta = Compared.extend({ changes: z.array(GuidanceChange) });
export type GuidanceDelta = z.infer<typeof GuidanceDelta>;

export const guidanceDeltas = defineDataset({
  name: 'sec-guidance-deltas',
  summary: "What changed in the text of a 10-K or 10-Q since the company's previous one.",
  record: GuidanceDelta,
  key: (delta) => delta.accession_number,
  index: ({ ticker, form, filing_date }) => ({ tags: [`${ticker} ${form}`], at: `${filing_date}T00:00:00Z` }),
  large: true,
  // Each record holds a whole answer of up to a megabyte, which no page of the change feed should.
  public: false,
});

const counts = z.record(z.string(), z.int());

const Summarised = Compared.extend({
  materiality_summary: z.object({
    total_changes: z.int(),
    by_materiality: counts,
    by_category: counts,
    by_change_type: counts,
    by_direction: counts,
    headline: z.string(),
  }),
  freshness: z.object({
    model: z.literal('input_keyed'),
    superseded: z.boolean(),
    superseded_by: z.string().nullable(),
  }),
  capturedAt: z.string(),
  attribution: filled.attribution,
});

const PAID_PATH = '/api/premium/sec/filings/guidance-delta';
const PREVIEW_PATH = '/api/preview/sec/filings/guidance-delta';

const common = {
  datasets: [filingIndexes, guidanceDeltas],
  // Two filings never change. Only a later one makes their delta stale.
  maxAgeSeconds: null,
  query: z.object({
    ticker: text(20).optional().describe('With `form`, for the latest comparison.'),
    form: choice(REPORT_FORMS).optional(),
    accession: accessionInput.optional(),
  }),
  aliases: { accession_number: 'accession' },
  example: () => ({ query: { ticker: 'AAPL', form: '10-Q' } }),
};

export const guidanceDelta = defineEndpoint({
  ...common,
  path: PAID_PATH,
  summary: 'Quote what changed in a 10-K or 10-Q since the one before, and say what is material.',
  notes: [
    "Ask with `ticker` and `form`, or with `accession`. Each company's latest 10-K and latest three 10-Qs are " +
      'compared with the report before, and comparisons are kept. TSM and ARM file neither form. Once a later ' +
      'report of the same form is known, the delta is `superseded` and free.',
    "The comparison reads the sentences of four items: management's discussion, risk factors, legal proceedings " +
      'and market risk. Tables of figures, the notes to the statements, page numbers and footers are left out. ' +
      'Where a page ends within a sentence, its longer piece is quoted.',
    "A change is `material` when a forecast's figure moves, appears or goes, when a reported figure moves by 5% " +
      'or more, or when a trend turns. So is a new sentence that has a figure, or that is a risk factor or a legal ' +
      'proceeding. So is a sentence that newly names tariffs, an impairment, an appeal or the like.',
    'A change is `boilerplate` when only dates and reporting periods differ. Any other change is `minor`, a ' +
      'reaffirmed forecast included.',
    'Many companies give their forecasts in an 8-K, which is not compared.',
  ],
  access: paid(1, { freeSibling: PREVIEW_PATH }),
  response: Summarised.extend({ changes: z.array(GuidanceChange) }),
});

export const guidanceDeltaPreview = defineEndpoint({
  ...common,
  path: PREVIEW_PATH,
  summary: 'Count and classify what changed in a 10-K or 10-Q, without the quotes.',
  access: preview(PAID_PATH),
  response: Summarised.extend({
    changes: z.array(GuidanceChange.pick({ category: true, change_type: true, direction: true, materiality: true })),
  }),
});
