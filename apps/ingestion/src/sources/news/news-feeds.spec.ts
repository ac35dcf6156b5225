import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { feedHealth, newsArticles } from '@fairfeed/contracts/news';
import { parse } from 'yaml';
import { Extractor } from '../../knowledge/extraction';
import { answer, collectFrom, REAL_RECORDING } from '../../testing/collect-from';
import { growStories } from './clusters';
import { newsFeeds } from './news-feeds';

const OPENAI = 'https://openai.com/news/rss.xml';
const TECHCRUNCH = 'https://techcrunch.com/category/artificial-intelligence/feed/';
const HACKER_NEWS = 'https://hn.algolia.com/api/v1/search_by_date?query=AI';
const rules = new Extractor(() => undefined);

const item = (title, link = 'https://a.invalid/1', more = '') =>
  `<item><title>${title}</title><link>${link}</link>${more}</item>`;
const rss = (...items) => `<rss version="2.0"><channel><title>t</title>${items.join('')}</channel></rss>`;
const articlesOf = async (...items) =>
  (await collectFrom(newsFeeds, { [OPENAI]: rss(...items) })).records(newsArticles);

test.each([
  ['AT&T & friends', 'AT&T & friends'],
  ['<![CDATA[It&#8217;s R&D &amp; more]]>', 'It’s R&D & more'],
  ['<![CDATA[Inside <think> tags, 1 < 2, <em>really</em>]]>', 'Inside <think> tags, 1 < 2, really'],
  ['A\0B\u202e\n  C', 'AB C'],
])('the title %j reads as %j', async (written, read) => {
  expect((await articlesOf(item(written)))[0].title).toBe(read);
});

test('ten items with one guid are ten articles', async () => {
  const items = Array.from({ length: 10 }, (_, index) =>
    item('Same', `https://a.invalid/${index}`, '<guid>one</guid>'),
  );

  expect(await articlesOf(...items)).toHaveLength(10);
});

test.each([197, 198, 199, 200])('a snippet is never cut inside an emoji that starts at %i', async (start) => {
  const [{ snippet }] = await articlesOf(
    item('T', undefined, `<description>\0${'x'.repeat(start)}👩‍🚀 and more</description>`),
  );

  expect(snippet).toBe(`${'x'.repeat(Math.min(start, 199))}…`);
  expect(snippet.isWellFormed()).toBe(true);
});

test('a link that is not on the web is dropped', async () => {
  expect((await articlesOf(item('Bad', 'javascript:alert(1)'), item('Good'))).map(({ title }) => title)).toEqual([
    'Good',
  ]);
});

test('an undated or future item keeps the time at which it was first seen', async () => {
  const upstream = {
    [OPENAI]: rss(item('A'), item('B', 'https://a.invalid/2', '<pubDate>Fri, 01 Jan 2100 00:00:00 GMT</pubDate>')),
  };
  const { sink } = await collectFrom(newsFeeds, upstream, { now: new Date('2026-01-01') });
  const again = await collectFrom(newsFeeds, upstream, { sink, now: new Date('2026-01-02') });

  expect(again.records(newsArticles).map(({ publishedAt }) => publishedAt)).toEqual(
    Array(2).fill('2026-01-01T00:00:00.000Z'),
  );
});

test("a publisher's entry replaces an earlier Hacker News link to it, however the address is spelled", async () => {
  const hits = [
    {
      objectID: '1',
      title: 'Link',
      url: 'http://www.techcrunch.com/a/?utm_source=hn',
      created_at: '2026-01-01T00:00:00Z',
    },
  ];
  const linked = await collectFrom(newsFeeds, { [HACKER_NEWS]: { hits } });
  expect(linked.records(newsArticles)).toMatchObject([{ source: 'Hacker News', outlet: 'TechCrunch' }]);

  const both = { [HACKER_NEWS]: { hits }, [TECHCRUNCH]: rss(item('Own', 'https://techcrunch.com/a')) };
  expect((await collectFrom(newsFeeds, both, { sink: linked.sink })).records(newsArticles)).toMatchObject([
    { title: 'Own', source: 'TechCrunch' },
  ]);
});

test('a failing feed is counted, and with no feed at all the poll fails', async () => {
  const polled = await collectFrom(newsFeeds, { [OPENAI]: answer(503), [TECHCRUNCH]: rss() });
  const statusOf = (id) => polled.records(feedHealth)[0].sources.find((feed) => feed.id === id).last_status;

  expect([statusOf('openai'), statusOf('techcrunch')]).toEqual(['error', 'empty']);
  await expect(collectFrom(newsFeeds, { [OPENAI]: '<html></html>' })).rejects.toThrow('No feed could be read.');
});

test('a story keeps its id when an earlier article joins it, and ends after two days', async () => {
  const article = (id, day) => ({
    id,
    title: 'Acme buys Widget Corp',
    outlet: id,
    publishedAt: `2026-01-0${day}T00:00:00.000Z`,
  });
  const known = await growStories([], [article('a', 2)], rules);
  const grown = await growStories(known, [article('a', 2), article('b', 1), article('c', 6)], rules);

  expect(grown.map(({ cluster_id, articles }) => [cluster_id, articles.map(({ id }) => id)])).toEqual([
    ['a', ['b', 'a']],
    ['c', ['c']],
  ]);
});

(REAL_RECORDING ? describe : describe.skip)('on the real feeds', () => {
  let articles;
  beforeAll(async () => {
    articles = (await collectFrom(newsFeeds, REAL_RECORDING))
      .records(newsArticles)
      .sort((a, b) => b.publishedAt.localeCompare(a.publishedAt));
  });

  test('no title keeps an entity, and no snippet is over 200 characters or holds markup', () => {
    expect(articles.length).toBeGreaterThan(1000);
    expect(
      articles.filter(({ title, snippet }) => /&#?\w+;|<\/\w+>/.test(title + snippet) || snippet.length > 200),
    ).toEqual([]);
  });

  test('the stories agree with the labels as far as the docs say', async () => {
    const pairsIn = (groups) =>
      groups.flatMap((ids) => ids.flatMap((a) => ids.filter((b) => a < b).map((b) => `${a} ${b}`)));
    const labels = Object.values(parse(readFileSync(join(__dirname, 'story-labels.yaml'), 'utf8')));
    const newest = articles.slice(0, 100);
    const stories = await growStories([], newest, rules);
    const [labelled, found] = [pairsIn(labels), pairsIn(stories.map((story) => story.articles.map(({ id }) => id)))];

    expect(newest.map(({ id }) => id)).toEqual(expect.arrayContaining(labels.flat()));
    expect({
      labelled: labelled.length,
      found: found.length,
      right: found.filter((pair) => labelled.includes(pair)).length,
    }).toEqual({ labelled: 14, found: 10, right: 10 });
  });
});
