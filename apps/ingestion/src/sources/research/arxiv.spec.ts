import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addDays } from '@fairfeed/contracts';
import { paperAffiliations, paperDays, papers } from '@fairfeed/contracts/research';
import { parse } from 'yaml';
import { collectFrom, REAL_RECORDING } from '../../testing/collect-from';
import { arxiv, dayUrl } from './arxiv';
import { openAlex } from './openalex';

const TODAY = '2026-03-31';
const YESTERDAY = '2026-03-30';
const now = new Date(`${TODAY}T06:00:00Z`);

const entry = (id, date = YESTERDAY, category = 'cs.AI') =>
  `<entry><id>http://arxiv.org/abs/${id}v2</id><title>A\n title</title><summary>Text.</summary><published>${date}T10:00:00Z</published><category term="${category}"/></entry>`;
const page = (total, ...entries) =>
  `<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"><id>x</id><opensearch:totalResults>${total}</opensearch:totalResults>${entries.join('')}</feed>`;
const emptyYear = Object.fromEntries(
  Array.from({ length: 367 }, (_, back) => [dayUrl(addDays(TODAY, -back), 0), page(0)]),
);
const live = (answers, options = {}) =>
  collectFrom(arxiv, { ...emptyYear, ...answers }, { now, live: true, ...options });

test('a day is read page by page', async () => {
  const read = await live({
    [dayUrl(YESTERDAY, 0)]: page(3, entry('2603.1'), entry('math/0601001', YESTERDAY, 'math.CO')),
    [dayUrl(YESTERDAY, 2)]: page(3, entry('2603.3')),
  });

  expect(read.records(papers).map(({ arxiv_id, title }) => [arxiv_id, title])).toEqual([
    ['2603.1', 'A title'],
    ['2603.3', 'A title'],
  ]);
  expect(read.asOf).toEqual(now);
});

test('a year is backfilled 20 days a run, and after that a day is read again for six days, and at 14 and 45', async () => {
  let read = await live({});
  expect(read.records(paperDays)).toHaveLength(20);
  for (let run = 1; run < 19; run++)
    read = await live({}, { sink: read.sink, cursor: read.cursor, now: new Date(now.getTime() + run) });
  expect([read.records(paperDays).length, read.asOf]).toEqual([365, now]);

  const readAgain = async (time) =>
    (await live({}, { sink: read.sink, now: new Date(time) }))
      .records(paperDays)
      .flatMap(({ date, read_on }) => (read_on === '2026-04-01' ? date : []))
      .sort();
  // The evening's announcement is not in before six.
  expect(await readAgain('2026-04-01T05:10Z')).toEqual([]);
  expect(await readAgain('2026-04-01T06:10Z')).toEqual(
    ['02-15', '03-18', '03-26', '03-27', '03-28', '03-29', '03-30', '03-31'].map((day) => `2026-${day}`),
  );
});

test('an empty page in the middle leaves the day unread, and the data stale', async () => {
  const read = await live({ [dayUrl(YESTERDAY, 0)]: page(2, entry('2603.1')), [dayUrl(YESTERDAY, 1)]: page(0) });

  expect([read.records(paperDays), read.asOf, read.problems]).toEqual([
    [],
    null,
    [`${YESTERDAY}: The page at 1 is empty.`],
  ]);
});

test.each([
  ['Rate exceeded.', 'rate limit'],
  [
    page(1, '<entry><id>https://arxiv.org/api/errors#bad</id><title>Error</title><summary>bad id</summary></entry>'),
    'bad id',
  ],
  ['<html></html>', 'not an Atom feed'],
])('a refusal sent with status 200 ends the run', async (body, message) => {
  await expect(live({ [dayUrl(YESTERDAY, 0)]: body })).rejects.toThrow(message);
});

test('OpenAlex is asked by DOI, once, for the papers of settled days', async () => {
  const { sink } = await live({
    [dayUrl('2026-03-20', 0)]: page(1, entry('2603.7', '2026-03-20')),
    [dayUrl(YESTERDAY, 0)]: page(1, entry('2603.9')),
  });
  const institutions = [{ display_name: 'Acme', type: 'company' }];
  const works = {
    results: [{ doi: 'https://doi.org/10.48550/arXiv.2603.7', authorships: [{ institutions }, { institutions }] }],
  };
  const url = 'https://api.openalex.org/works?filter=doi:10.48550/arxiv.2603.7&select=doi,authorships&per-page=100';
  const read = await collectFrom(openAlex, { [url]: works }, { now, live: true, sink });

  expect(read.records(paperAffiliations)).toEqual([
    { arxiv_id: '2603.7', date: '2026-03-20', labs: [{ name: 'Acme', type: 'industry' }] },
  ]);
  expect((await collectFrom(openAlex, {}, { now, live: true, sink, cursor: read.cursor })).problems).toEqual([]);
});

(REAL_RECORDING ? describe : describe.skip)('on the real searches', () => {
  let read;
  beforeAll(async () => {
    read = await collectFrom(arxiv, REAL_RECORDING);
  });

  test("an author's department is dropped from the institution", () => {
    expect(read.records(paperAffiliations).flatMap(({ labs }) => labs)).toContainEqual({
      name: 'Duke University',
      type: 'academia',
    });
  });

  test('the tags agree with the labels as far as the docs say', () => {
    const labels = parse(readFileSync(join(__dirname, 'paper-labels.yaml'), 'utf8'));
    const labelled = read.records(papers).filter(({ arxiv_id }) => arxiv_id in labels);
    const agreeing = (field, column) =>
      labelled.filter((paper) => paper[field] === labels[paper.arxiv_id][column]).length;

    expect([labelled.length, agreeing('subfield_tag', 0), agreeing('methodology_bucket', 1)]).toEqual([100, 61, 47]);
  });
});
