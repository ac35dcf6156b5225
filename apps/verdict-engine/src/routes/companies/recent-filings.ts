import { wordsOf } from '@fairfeed/contracts';
import { filingIndexes, recentFilings, type Filing, type FilingIndex } from '@fairfeed/contracts/companies';
import { billableIf, defineHandler } from '../../answering';

const bare = (form: string): string => wordsOf(form).join('');

function filingsIn({ latest, reports, other_reports = [] }: FilingIndex): Filing[] {
  return [...new Map([...latest, ...reports, ...other_reports].map((each) => [each.accession_number, each])).values()];
}

export const recentFilingsHandler = defineHandler(recentFilings, {
  load: (_input, store) => store.aged(filingIndexes),
  decide({ form, limit }, indexes) {
    const filings = indexes
      .flatMap(({ body, stale }) =>
        filingsIn(body).map((filing) => ({ ...filing, ticker: body.ticker, company: body.name, stale })),
      )
      .filter((filing) => !form || bare(filing.form) === bare(form))
      .sort((a, b) => b.filing_date.localeCompare(a.filing_date) || a.ticker.localeCompare(b.ticker));
    return billableIf(filings.length > 0, { filings: filings.slice(0, limit) });
  },
});
