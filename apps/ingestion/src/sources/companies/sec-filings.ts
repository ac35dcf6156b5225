import type { Attribution } from '@fairfeed/contracts';
import {
  COMPANIES,
  Filing,
  filingIndexes,
  REPORT_FORMS,
  type Company,
  type FilingIndex,
} from '@fairfeed/contracts/companies';
import { z } from 'zod';
import { defineSource, type Collecting } from '../../collecting';
import type { RequestOptions } from '../../collecting/upstream/http';

const SUBMISSIONS = 'https://data.sec.gov/submissions/';
export const ARCHIVES = 'https://www.sec.gov/Archives/edgar/data/';
const LATEST_FILINGS = 10;
const LATEST_REPORTS = 20;
const OTHER_REPORTS = { '8-K': 12, '6-K': 12, '20-F': 3 };

const emailIn = (contact: string = ''): string | undefined => /[\w.+-]+@[\w-]+(\.[\w-]+)+/.exec(contact)?.[0];

/** The SEC wants a name and an e-mail address as the User-Agent. */
export function asEdgarCaller({ setting }: Collecting): RequestOptions {
  const name = setting('SERVICE_NAME')?.replace(/[^\w ]/g, '') ?? 'Fairfeed';
  return { headers: { 'user-agent': `${name} ${emailIn(setting('CONTACT')) ?? ''}`.trim() } };
}

/** It allows at most ten requests a second. */
export const EDGAR = {
  attribution: {
    source: 'SEC EDGAR',
    source_url: 'https://www.sec.gov/edgar',
    license: 'Public information of the US Securities and Exchange Commission',
    redistribution: 'commercial-permitted',
  } satisfies Attribution,
  requires: ['CONTACT'],
  unmet: (setting: Collecting['setting']): string | null =>
    emailIn(setting('CONTACT')) ? null : 'put an e-mail address in CONTACT',
  requestGapMs: 250,
};

const column = z.array(z.string());
const Submissions = z.object({
  name: z.string(),
  exchanges: z.array(z.string().nullable()),
  filings: z.object({
    recent: z.object({ accessionNumber: column.min(1), form: column, filingDate: column, primaryDocument: column }),
  }),
});

async function readIndex(run: Collecting, { ticker, cik }: Company): Promise<FilingIndex> {
  const { http, keepValid } = run;
  const { name, exchanges, filings } = await http.json(`${SUBMISSIONS}CIK${cik}.json`, Submissions, asEdgarCaller(run));
  const { accessionNumber, form, filingDate, primaryDocument } = filings.recent;
  const rows = accessionNumber.map((accession, row) => ({
    accession_number: accession,
    form: form[row],
    filing_date: filingDate[row],
    // An accession starts with its filer's CIK, which may be an agent's.
    primary_doc_url: `${ARCHIVES}${Number(cik)}/${accession.replaceAll('-', '')}/${primaryDocument[row] ?? ''}`,
  }));
  // The time of acceptance is in mixed zones, so only the date orders them.
  const newestFirst = keepValid(Filing, rows).sort((a, b) => b.filing_date.localeCompare(a.filing_date));
  const reports = newestFirst.filter((filing) => REPORT_FORMS.some((each) => each === filing.form));
  const otherReports = Object.entries(OTHER_REPORTS).flatMap(([name, count]) =>
    newestFirst.filter((filing) => filing.form === name).slice(0, count),
  );
  return {
    ticker,
    cik,
    name,
    exchange: exchanges[0] ?? null,
    latest: newestFirst.slice(0, LATEST_FILINGS),
    reports: reports.slice(0, LATEST_REPORTS),
    other_reports: newestFirst.filter((filing) => otherReports.includes(filing)),
  };
}

export const secFilings = defineSource({
  ...EDGAR,
  id: 'sec-filings',
  schedule: '25 */6 * * *',
  datasets: [filingIndexes],
  urls: COMPANIES.map(({ cik }) => `${SUBMISSIONS}CIK${cik}.json`),
  provenOnRealAnswer: true,
  async collect(run) {
    for (const company of COMPANIES) {
      await run.part(company.ticker, async () =>
        run.snapshot(filingIndexes, [await readIndex(run, company)], { partition: company.ticker }),
      );
    }
  },
});
