import {
  filingIndexes,
  guidanceDeltas,
  REPORT_FORMS,
  type Filing,
  type FilingIndex,
} from '@fairfeed/contracts/companies';
import { z } from 'zod';
import { defineSource, type Collecting } from '../../../collecting';
import { Extractor } from '../../../knowledge/extraction';
import { ARCHIVES, asEdgarCaller, EDGAR, secFilings } from '../sec-filings';
import { compareFilings } from './compare-filings';

/** How many of each form's latest reports are compared with their forerunners. */
const REPORTS_COMPARED = { '10-K': 1, '10-Q': 3 };
const PAIRS_PER_RUN = 15;
const MINUTE_MS = 60_000;

interface ReportPair {
  index: FilingIndex;
  current: Filing;
  prior: Filing;
}

async function pairsOf({ http }: Collecting, index: FilingIndex): Promise<ReportPair[]> {
  const urlsOf = ({ prior, current }: ReportPair): string[] => [prior.primary_doc_url, current.primary_doc_url];
  const byForm = REPORT_FORMS.map((form) => {
    const reports = index.reports.filter((report) => report.form === form);
    const pairs = reports.slice(1).map((prior, newer) => ({ index, prior, current: reports[newer] as Filing }));
    return { pairs, latest: pairs.slice(0, REPORTS_COMPARED[form]) };
  });
  const urls = await http.listing(
    ARCHIVES,
    byForm.flatMap(({ latest }) => latest.flatMap(urlsOf)),
  );
  return byForm.flatMap(({ pairs }) => pairs.filter((pair) => urlsOf(pair).every((url) => urls.includes(url))));
}

async function storeDelta(run: Collecting, { index, prior, current }: ReportPair, extractor: Extractor): Promise<true> {
  const read = (report: Filing): Promise<string> => run.http.text(report.primary_doc_url, asEdgarCaller(run));
  const html = { prior: await read(prior), current: await read(current) };
  const delta = {
    ...(await compareFilings(html, extractor)),
    ticker: index.ticker,
    cik: index.cik,
    company_name: index.name,
    form: current.form,
    accession_number: current.accession_number,
    prior_accession_number: prior.accession_number,
    filing_date: current.filing_date,
    prior_filing_date: prior.filing_date,
    source_url: current.primary_doc_url,
    prior_source_url: prior.primary_doc_url,
  };
  await run.append(guidanceDeltas, [delta]);
  return true;
}

export const secGuidance = defineSource({
  ...EDGAR,
  id: 'sec-guidance',
  schedule: '50 * * * *',
  datasets: [guidanceDeltas],
  urls: [ARCHIVES],
  after: [secFilings.id],
  timeoutMs: 30 * MINUTE_MS,
  provenOnRealAnswer: true,
  async collect(run) {
    // The cursor spares loading every stored delta only to learn that it is there.
    const done = z.array(z.string()).default([]).parse(run.cursor.value);
    const indexes = await run.stored(filingIndexes);
    const due = (await Promise.all(indexes.map(({ body }) => pairsOf(run, body))))
      .flat()
      .filter(({ current }) => !done.includes(current.accession_number))
      .sort((a, b) => b.current.filing_date.localeCompare(a.current.filing_date));
    const extractor = new Extractor(run.setting, { budgetMs: 20 * MINUTE_MS });
    for (const pair of due.slice(0, PAIRS_PER_RUN)) {
      const { accession_number } = pair.current;
      if (await run.part(accession_number, () => storeDelta(run, pair, extractor))) done.push(accession_number);
    }
    run.cursor.value = done;
  },
});
