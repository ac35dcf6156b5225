import { Extractor } from '../../../knowledge/extraction';
import { httpOver, REAL_RECORDING } from '../../../testing/collect-from';
import { compareFilings } from './compare-filings';

const rules = new Extractor(() => undefined);
const report = (...paragraphs) =>
  ['Item 7. Management’s Discussion and Analysis', 'This sentence is in both of the reports.', ...paragraphs]
    .map((text) => `<p>${text}</p>`)
    .join('');
const changes = async (prior, current) =>
  (await compareFilings({ prior: report(...prior), current: report(...current) }, rules)).changes;

test.each([
  ['$900 million', '$1.1 billion', 'raised', 'material'],
  ['between $10 billion and $12 billion', 'between $9 billion and $11 billion', 'lowered', 'material'],
  ['$10 to $12 billion', '$9 to $13 billion', 'widened', 'material'],
  ['40% to 44%', '41-43%', 'narrowed', 'material'],
  ['$2,000 million', '$2 billion', 'reaffirmed', 'minor'],
])('guidance from %s to %s is %s', async (from, to, change_type, materiality) => {
  const guidance = (figure) => [`For the whole of the year we expect capital expenditures of ${figure}.`];

  expect(await changes(guidance(from), guidance(to))).toMatchObject([
    { category: 'capex_guidance', change_type, materiality },
  ]);
});

test('guidance that appears is initiated, and guidance that goes is withdrawn', async () => {
  expect(
    await changes(['We expect a gross margin of 40% this year.'], ['Earnings per share are expected to be $2.10.']),
  ).toMatchObject([
    { category: 'eps_guidance', change_type: 'initiated', current_value: '$2.10', prior_text: null },
    { category: 'margin_guidance', change_type: 'withdrawn', prior_value: '40%', current_text: null },
  ]);
});

test('a page that ends within a sentence changes nothing, and is never quoted', async () => {
  const broken = [
    'The case is now before the U.S. District Court for the',
    '17',
    'Table of Contents',
    'second district.',
  ];

  expect(await changes(['The case is now before the U.S. District Court for the second district.'], broken)).toEqual(
    [],
  );
  expect(await changes([], broken)).toMatchObject([{ current_text: broken[0] }]);
});

test('a page that is no report is refused, rather than read as all new', async () => {
  await expect(compareFilings({ prior: '<p>Access denied.</p>', current: report() }, rules)).rejects.toThrow(
    'no readable items',
  );
});

(REAL_RECORDING ? describe : describe.skip)("Apple's 10-Qs of May and August 2025", () => {
  let html, found;
  beforeAll(async () => {
    const http = await httpOver(REAL_RECORDING);
    const read = (path) => http.text(`https://www.sec.gov/Archives/edgar/data/320193/${path}.htm`);
    html = {
      prior: await read('000032019325000057/aapl-20250329'),
      current: await read('000032019325000073/aapl-20250628'),
    };
    found = (await compareFilings(html, rules)).changes;
  });

  test.each([
    [
      'manufacturing purchase obligations',
      { prior_value: '$38.4 billion', current_value: '$44.1 billion', direction: 'up' },
    ],
    ['the Company repurchased', { prior_value: '$25.0 billion', current_value: '$21.0 billion', direction: 'down' }],
    ['Greater China net sales increased', { category: 'segment_outlook', direction: 'up' }],
    ['Europe net sales increased', { direction: 'up' }],
    ['iPad net sales decreased', { direction: 'down' }],
    ['due primarily to tariffs', { category: 'margin_guidance' }],
    ['effective tax rate for the third quarter of 2025 was higher', { direction: 'up' }],
    ['has appealed the Commission’s Article 5(4) decision', { section: 'Legal Proceedings' }],
    ['request to stay the decision pending appeal was denied', { change_type: 'added' }],
  ])('"%s" is a material change', (words, expected) => {
    expect(found.find(({ current_text }) => current_text?.includes(words))).toMatchObject({
      ...expected,
      materiality: 'material',
    });
  });

  test('new dates are boilerplate, and footers are nothing', () => {
    for (const words of [
      'Americas net sales increased',
      'released from escrow',
      'no material changes to the Company’s market risk',
    ])
      expect(found.find(({ current_text }) => current_text?.includes(words)).materiality).toBe('boilerplate');
    expect(JSON.stringify(found)).not.toContain('Form 10-Q |');
  });

  test('each quote is in its filing word for word', () => {
    // Worked out without the product's own HTML reader.
    const textOf = (page) =>
      page
        .replace(/<[^>]*>/g, '')
        .replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code))
        .replaceAll('&amp;', '&')
        .replace(/\s+/g, ' ');
    const [prior, current] = [textOf(html.prior), textOf(html.current)];

    expect(found.length).toBeGreaterThan(50);
    expect(
      found.filter(
        ({ prior_text, current_text }) => !prior.includes(prior_text ?? '') || !current.includes(current_text ?? ''),
      ),
    ).toEqual([]);
  });
});
