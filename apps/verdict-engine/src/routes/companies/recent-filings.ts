import { filingIndexes, recentFilings } from '@fairfeed/contracts/companies';
import { billableIf, defineHandler } from '../../answering';

export const recentFilingsHandler = defineHandler(recentFilings, {
  load: (_input, store) => store.aged(filingIndexes),
  decide({ limit }, indexes) {
    const filings = indexes
      .flatMap(({ body, stale }) =>
        body.latest.map((filing) => ({ ...filing, ticker: body.ticker, company: body.name, stale })),
      )
      .sort((a, b) => b.filing_date.localeCompare(a.filing_date) || a.ticker.localeCompare(b.ticker));
    return billableIf(filings.length > 0, { filings: filings.slice(0, limit) });
  },
});
