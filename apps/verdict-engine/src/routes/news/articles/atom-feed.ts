import { newsFeed } from '@fairfeed/contracts/news';
import { generateAtomFeed } from 'feedsmith';
import { defineHandler } from '../../../answering';
import { latestNewsHandler } from './handlers';

const ENTRIES = 50;

export const newsFeedHandler = defineHandler(newsFeed, {
  load: (input, ...rest) => latestNewsHandler.load({ ...input, limit: ENTRIES }, ...rest),
  decide: (input, ...rest) => latestNewsHandler.decide({ ...input, limit: ENTRIES }, ...rest),
  render: ({ articles, updated }, { stale }) =>
    generateAtomFeed({
      id: 'urn:fairfeed:news',
      title: { value: 'AI headlines' },
      subtitle: stale ? { value: `The sources have not been read since ${updated}.` } : undefined,
      updated,
      entries: articles.map(({ id, title, url, source, snippet, categories, publishedAt }) => ({
        id: `urn:fairfeed:news:${id}`,
        title: { value: title },
        summary: snippet ? { value: snippet } : undefined,
        links: [{ href: url }],
        authors: [{ name: source }],
        categories: categories.map((term) => ({ term })),
        updated: publishedAt,
      })),
    }),
});
