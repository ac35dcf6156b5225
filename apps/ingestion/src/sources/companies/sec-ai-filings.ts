import {
  aiPassages,
  filingIndexes,
  PERIODIC_FORMS,
  PROSE_FORMS,
  readFilings,
  type Filing,
  type FilingIndex,
} from '@fairfeed/contracts/companies';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { shorten } from '../../knowledge/extraction';
import { aiPassagesOf, readReport, type ReportText } from './ai-passages';
import { ARCHIVES, asEdgarCaller, EDGAR, secFilings } from './sec-filings';

/** How many of each company's latest filings are read. */
const LATEST = { '10-K': 2, '10-Q': 4, '20-F': 2, '8-K': 12, '6-K': 12 };
const FILINGS_PER_RUN = 40;

interface Due {
  index: FilingIndex;
  filing: Filing;
  prior: Filing | undefined;
}

const isPeriodic = (form: string): boolean => PERIODIC_FORMS.some((each) => each === form);

function latestOf(index: FilingIndex): Due[] {
  const inHtml = [...index.reports, ...(index.other_reports ?? [])].filter((each) =>
    /\.html?$/i.test(each.primary_doc_url),
  );
  return PROSE_FORMS.flatMap((form) => {
    const filings = inHtml.filter((each) => each.form === form);
    return filings
      .slice(0, LATEST[form])
      .map((filing, at) => ({ index, filing, prior: isPeriodic(form) ? filings[at + 1] : undefined }));
  });
}

/** Undefined for a document that EDGAR lists but does not serve, which must not fail every later run. */
async function fetchReport(run: Collecting, { primary_doc_url, form }: Filing): Promise<ReportText | undefined> {
  const { status, body } = await run.http.get(primary_doc_url, { ...asEdgarCaller(run), allowStatus: [404] });
  if (status === 404) return undefined;
  const report = readReport(new TextDecoder().decode(body));
  // Against an unreadable report, every sentence would look new.
  if (isPeriodic(form) && !report.sentences.length)
    throw new SourceError('malformed', 'The report has no readable text.');
  return report;
}

async function storeFiling(run: Collecting, { index, filing, prior }: Due): Promise<boolean> {
  const report = await fetchReport(run, filing);
  if (!report) return false;
  const before = prior && (await fetchReport(run, prior));
  const passages = aiPassagesOf(report, before);
  const added = passages.filter(({ change }) => change === 'new');
  const first = added[0] ?? passages.find(({ change }) => change !== 'removed');
  const summary = {
    ...filing,
    ticker: index.ticker,
    company: index.name,
    ai_mentions: report.mentions,
    prior_accession_number: before ? prior.accession_number : null,
    prior_ai_mentions: before?.mentions ?? null,
    new_passages: before ? added.length : null,
    excerpt: first ? shorten(first.text, 300) : null,
  };
  await run.append(aiPassages, [{ accession_number: filing.accession_number, passages }]);
  await run.append(readFilings, [summary]);
  return true;
}

export const secAiFilings = defineSource({
  ...EDGAR,
  id: 'sec-ai-filings',
  schedule: '20 * * * *',
  datasets: [readFilings, aiPassages],
  urls: [ARCHIVES],
  after: [secFilings.id],
  timeoutMs: 20 * 60_000,
  provenOnRealAnswer: true,
  async collect(run) {
    const done = new Set((await run.stored(readFilings)).map(({ key }) => key));
    const latest = (await run.stored(filingIndexes)).flatMap(({ body }) => latestOf(body));
    const wanted = latest.flatMap(({ filing, prior = filing }) => [filing.primary_doc_url, prior.primary_doc_url]);
    const urls = new Set(await run.http.listing(ARCHIVES, wanted));
    const due = latest
      .filter(({ filing }) => !done.has(filing.accession_number) && urls.has(filing.primary_doc_url))
      .map(({ prior, ...rest }) => ({ ...rest, prior: prior && urls.has(prior.primary_doc_url) ? prior : undefined }))
      .sort((a, b) => b.filing.filing_date.localeCompare(a.filing.filing_date));
    let stored = 0;
    for (const each of due) {
      if (await run.part(each.filing.accession_number, () => storeFiling(run, each))) stored++;
      if (stored === FILINGS_PER_RUN) break;
    }
  },
});
