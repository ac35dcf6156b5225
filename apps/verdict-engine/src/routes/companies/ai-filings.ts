import { ApiError, invalidRequest, openRange, type InputOf } from '@fairfeed/contracts';
import {
  aiDisclosures,
  aiFlaggedFilings,
  AiPassage,
  aiPassages,
  filingIndexes,
  filingsByForm,
  PERIODIC_FORMS,
  readFilings,
  requireCompany,
  type Filing,
  type ReadFiling,
} from '@fairfeed/contracts/companies';
import {
  billable,
  billableIf,
  bodies,
  countBy,
  defineHandler,
  groupBy,
  loadNewestFirst,
  notBillable,
  sumOf,
  topBy,
  unique,
  type Basis,
} from '../../answering';

const load = loadNewestFirst(readFilings, (filing) => filing.filing_date);
const speaksOfAi = ({ ai_mentions }: ReadFiling): boolean => ai_mentions > 0;

/** An answer about one company is as old as the last reading of its list of filings. */
const basisOf = (ticker: string | undefined): Basis[] =>
  ticker ? [{ dataset: filingIndexes, partitions: [requireCompany(ticker).ticker] }] : [];

function matching(
  filings: readonly ReadFiling[],
  input: { ticker?: string; form?: string; from?: string; to?: string },
): ReadFiling[] {
  const { from = '', to = '9999' } = openRange(input);
  const wanted = input.ticker && requireCompany(input.ticker).ticker;
  return filings.filter(
    ({ ticker, form, filing_date }) =>
      ticker === (wanted ?? ticker) && form === (input.form ?? form) && filing_date >= from && filing_date <= to,
  );
}

export const aiFlaggedFilingsHandler = defineHandler(aiFlaggedFilings, {
  load,
  decide(input, all) {
    const read = matching(all, input);
    const flagged = read.filter(speaksOfAi);
    const whyEmpty = read.length
      ? 'None of the filings that match speaks of AI.'
      : 'No filing that matches has been read.';
    return billableIf(
      flagged.length > 0,
      { filings_read: read.length, total: flagged.length, filings: flagged.slice(0, input.limit) },
      { restsOn: basisOf(input.ticker), whyEmpty },
    );
  },
});

export const filingsByFormHandler = defineHandler(filingsByForm, {
  load,
  decide(input, all) {
    const read = matching(all, input);
    const forms = [...groupBy(read, ({ form }) => form)]
      .map(([form, filings]) => ({
        form,
        filings: filings.length,
        ai_flagged: filings.filter(speaksOfAi).length,
        ai_mentions: sumOf(filings, ({ ai_mentions }) => ai_mentions),
        companies: unique(filings.map(({ ticker }) => ticker)).length,
        first_filing_date: filings.at(-1)?.filing_date ?? '',
        last_filing_date: filings[0]?.filing_date ?? '',
        most_mentions: topBy(filings, ({ ai_mentions }) => ai_mentions, 1)[0] ?? null,
      }))
      .sort((a, b) => b.ai_mentions - a.ai_mentions);
    return billable({ filings_read: read.length, forms }, { restsOn: basisOf(input.ticker), found: read.length });
  },
});

type Asked = InputOf<typeof aiDisclosures>;

const digitsOf = (accession: string): string => accession.replace(/\D/g, '');
const isAskedForm = ({ form }: Asked, filing: Filing): boolean =>
  (form ? [form] : PERIODIC_FORMS).some((each) => each === filing.form);

function requireFiling(input: Asked, all: readonly ReadFiling[]): ReadFiling {
  const { accession, ticker } = input;
  const candidates = matching(all, input);
  const filing = accession
    ? all.find((each) => digitsOf(each.accession_number) === digitsOf(accession))
    : candidates.find((each) => isAskedForm(input, each) && (ticker || speaksOfAi(each)));
  if (!filing)
    throw new ApiError(
      'not_found',
      `No such filing has been read. ${aiFlaggedFilings.path} lists those that speak of AI.`,
    );
  if (!candidates.includes(filing))
    throw invalidRequest({
      parameter: 'accession',
      message: `It is a ${filing.form} of ${filing.ticker}, so leave out ticker and form.`,
    });
  return filing;
}

const CHANGES = AiPassage.shape.change.unwrap().options;
const rankOf = ({ change }: AiPassage): number => (change ? CHANGES.indexOf(change) : 0);

export const aiDisclosuresHandler = defineHandler(aiDisclosures, {
  async load(input, store) {
    const filing = requireFiling(input, await load(input, store));
    const [quoted] = bodies(await store.find(aiPassages, { keys: [filing.accession_number] }));
    const index = bodies(await store.all(filingIndexes)).find(({ ticker }) => ticker === filing.ticker);
    return {
      filing,
      quoted: quoted?.passages ?? [],
      listed: [...(index?.reports ?? []), ...(index?.other_reports ?? [])],
    };
  },
  decide(input, { filing, quoted, listed }) {
    const wantsLatest = input.ticker && !input.accession;
    const later = wantsLatest
      ? listed.find((each) => isAskedForm(input, each) && each.filing_date > filing.filing_date)
      : undefined;
    const passages = quoted
      .filter(({ change }) => !input.new_only || change === 'new')
      .sort((a, b) => rankOf(a) - rankOf(b));
    const body = {
      filing,
      superseded_by: later?.accession_number ?? null,
      total: passages.length,
      by_change: filing.prior_accession_number ? countBy(quoted, ({ change }) => String(change)) : {},
      passages: passages.slice(0, input.limit),
    };
    const restsOn = basisOf(filing.ticker);
    if (later) return notBillable('stale_data', body, { restsOn });
    const whyNoneNew = filing.prior_accession_number
      ? 'None of its sentences on AI is new.'
      : 'It has no prior report to be compared with.';
    return billableIf(passages.length > 0, body, {
      restsOn,
      whyEmpty: quoted.length ? whyNoneNew : 'No sentence of its main document names AI.',
    });
  },
});
