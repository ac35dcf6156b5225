import { parseAtomFeed } from 'feedsmith';
import { newsFeedHandler } from './atom-feed';

test('a headline and its link stay text, and a stale feed says so', () => {
  const [title, url, at] = [
    'R&D on <script>x</script> ]]> ends',
    'https://news.test/?a="1"&b=2',
    '2026-01-01T00:00:00.000Z',
  ];
  const article: any = { id: '1', title, url, source: 'Sample', snippet: '', categories: [], publishedAt: at };

  const xml = newsFeedHandler.render({ articles: [article], updated: at }, { stale: true, empty: false });

  expect(parseAtomFeed(xml)).toMatchObject({
    subtitle: { value: `The sources have not been read since ${at}.` },
    entries: [{ title: { value: title }, links: [{ href: url }] }],
  });
});
