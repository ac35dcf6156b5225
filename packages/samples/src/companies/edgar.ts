import { dayAgo, type Sample, type SampleAnswer } from '../sample';

const CIKS = [
  1045810, 2488, 1730168, 1046179, 1973239, 789019, 1652044, 1018724, 1341439, 1321655, 1375365, 320193, 1326801,
  1318605,
];
/** Only this company's sample has reports to compare. */
const REPORTING_CIK = 320193;

/** Newest first. No real accession starts with ten zeros. */
const REPORTS = [
  { accession: '0000000000-00-000003', age: 10, quarter: 'third', sales: '$12 to $13 billion', widgets: 'decreased' },
  { accession: '0000000000-00-000002', age: 100, quarter: 'second', sales: '$10 to $11 billion', widgets: 'increased' },
  { accession: '0000000000-00-000001', age: 190, quarter: 'first', sales: '$10 to $11 billion', widgets: 'increased' },
];

function report({ quarter, sales, widgets }: (typeof REPORTS)[number]): string {
  const paragraphs = [
    'Item 2. Management’s Discussion and Analysis',
    `This invented sample report covers the ${quarter} quarter.`,
    `The Sample Company expects net sales of ${sales} for the year.`,
    `Sample widget net sales ${widgets} during the ${quarter} quarter.`,
    'Item 5. Other Information',
    'The Sample Company uses artificial intelligence to sort invented widgets.',
    `The Sample Company sold AI toasters in the ${quarter} quarter.`,
    quarter === 'third'
      ? 'New rules on AI could make invented toast dearer.'
      : 'No machine learning expert has left this invented firm.',
  ];
  return `<html><body>${paragraphs.map((text) => `<p>${text}</p>`).join('')}</body></html>`;
}

const standIns = (now: Date): SampleAnswer[] => [
  ...CIKS.map((cik) => {
    const filings = cik === REPORTING_CIK ? REPORTS : [{ accession: '0000000000-00-000009', age: 5 }];
    const recent = {
      accessionNumber: filings.map(({ accession }) => accession),
      filingDate: filings.map(({ age }) => dayAgo(now, age)),
      form: filings.map(() => (cik === REPORTING_CIK ? '10-Q' : '8-K')),
      primaryDocument: filings.map(() => 'sample.htm'),
    };
    return {
      url: `https://data.sec.gov/submissions/CIK${String(cik).padStart(10, '0')}.json`,
      body: { name: 'Sample Company (invented)', exchanges: ['Sample Exchange'], filings: { recent } },
    };
  }),
  ...REPORTS.map((each) => ({
    url: `https://www.sec.gov/Archives/edgar/data/${REPORTING_CIK}/${each.accession.replaceAll('-', '')}/sample.htm`,
    body: report(each),
  })),
];

export const edgar: Sample = (now, cast) => cast(standIns(now), []);
