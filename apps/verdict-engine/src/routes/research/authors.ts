import { timeBounds } from '@fairfeed/contracts';
import { activeAuthors, paperAuthors, papers } from '@fairfeed/contracts/research';
import { billable, bodies, countBy, defineHandler, groupBy } from '../../answering';

const MOST_RANKED = 500;
const NOT_MEASURED = [
  'OpenAlex tells authors apart by a program, which can merge namesakes or split one person. An ORCID makes that less likely.',
  'A count of papers says nothing of their worth, or of an author’s part in them.',
];

export const activeAuthorsHandler = defineHandler(activeAuthors, {
  async load({ subfield_tag, limit }, store, _now, range) {
    const filter = { ...timeBounds(range), allTags: subfield_tag ? [`subfield:${subfield_tag}`] : [] };
    const [total, known, counts] = await Promise.all([
      store.count(papers, filter),
      store.count(paperAuthors, filter),
      store.countTags(paperAuthors, 'author:', { ...filter, limit: Math.min(limit, MOST_RANKED) }),
    ]);
    const ranked = [...counts.keys()];
    const tags = ranked.map((id) => `author:${id}`);
    return {
      total,
      known,
      ranked,
      written: bodies(await store.find(paperAuthors, { ...filter, tags, order: 'newest' })),
    };
  },
  decide(_input, { total, known, ranked, written }) {
    const credits = written.flatMap((paper) => paper.authors.map((author) => ({ ...paper, ...author })));
    const byAuthor = groupBy(credits, ({ id }) => id);
    const authors = ranked.flatMap((id) => {
      const own = byAuthor.get(id) ?? [];
      const [latest] = own;
      const [topic] = Object.entries(countBy(own, (each) => each.subfield_tag)).sort((a, b) => b[1] - a[1]);
      if (!latest || !topic) return [];
      const latest_arxiv_ids = own.slice(0, 3).map(({ arxiv_id }) => arxiv_id);
      return { ...latest, openalex_id: id, papers: own.length, top_subfield: topic[0], latest_arxiv_ids };
    });
    return billable(
      { papers: total, papers_with_authors: known, authors, not_measured: NOT_MEASURED },
      { found: known },
    );
  },
});
