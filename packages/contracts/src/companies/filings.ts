import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { limit, text } from '../core/input';
import { filled, staleMark } from '../core/provenance';
import { HOUR_SECONDS } from '../core/time';
import { Commitment } from './capital';

export const Filing = z.object({
  accession_number: z.string(),
  form: z.string(),
  filing_date: z.iso.date(),
  primary_doc_url: z.string(),
});
export type Filing = z.infer<typeof Filing>;

export const FilingIndex = z.object({
  ticker: z.string(),
  cik: z.string(),
  name: z.string(),
  exchange: z.string().nullable(),
  /** Each list runs from the newest. */
  latest: z.array(Filing),
  /** Forms 10-K and 10-Q. */
  reports: z.array(Filing),
  /** Forms 8-K, 6-K and 20-F. */
  other_reports: z.array(Filing).optional(),
});
export type FilingIndex = z.infer<typeof FilingIndex>;

/** A partition for each ticker. */
export const filingIndexes = defineDataset({
  name: 'sec-filings',
  summary: 'The latest SEC filings of 14 companies in AI.',
  record: FilingIndex,
  key: (index) => index.ticker,
});

export const companyProfile = defineEndpoint({
  path: '/api/premium/ai-companies/{ticker}',
  summary: "One listed company's latest filings, news and AI investments.",
  notes: [
    'The tickers are NVDA, AMD, AVGO, TSM, ARM, MSFT, GOOGL, AMZN, ORCL, PLTR, SMCI, AAPL, META and TSLA. The ' +
      "answer has the company's latest 10 filings, and is as old as the last reading of that company.",
  ],
  access: paid(1),
  datasets: [filingIndexes],
  maxAgeSeconds: 9 * HOUR_SECONDS,
  query: z.object({ ticker: text(20) }),
  response: z.object({
    capturedAt: filled.asOf,
    ticker: z.string(),
    cohort_size: z.int(),
    company: z.object({
      ticker: z.string(),
      cik: z.string(),
      display_name: z.string(),
      category: z.string(),
      ai_angle: z
        .string()
        .nullable()
        .describe(
          'Always null: it would be an opinion, and no source states one. `category` gives the line of business.',
        ),
      exchange: z.string().nullable(),
    }),
    filings: z.object({ count: z.int(), items: z.array(Filing), source: filled.source, license: filled.license }),
    news: z.object({
      count: z.int(),
      items: z.array(
        z.object({
          id: z.string(),
          title: z.string(),
          url: z.string(),
          source: z.string(),
          publishedAt: z.string(),
          matched_aliases: z.array(z.string()),
        }),
      ),
      aliases_used: z.array(z.string()),
      sanitization: z.string(),
    }),
    funding_as_investor: z.object({ count: z.int(), items: z.array(Commitment), description: z.string() }),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { ticker: 'NVDA' } }),
});

export const recentFilings = defineEndpoint({
  path: '/api/sec/filings/recent',
  summary: 'List the newest SEC filings of the tracked companies in AI.',
  access: free,
  datasets: [filingIndexes],
  query: z.object({
    form: text(20)
      .optional()
      .meta({ examples: ['10-Q'] }),
    limit: limit(25, 25),
  }),
  response: z.object({
    filings: z.array(Filing.extend({ ticker: z.string(), company: z.string(), stale: staleMark })),
  }),
});
