import { addDays, dayOf, openRange, timeBounds } from '@fairfeed/contracts';
import {
  emergingKeywords,
  KEYWORD_WINDOWS,
  keywordTrends,
  paperAffiliations,
  papers,
  recentPapers,
  researchMilestones,
  topicSearch,
} from '@fairfeed/contracts/research';
import type { Page, RecordFilter, Store } from '@fairfeed/datastore';
import { billableIf, bodies, defineHandler, unique } from '../../answering';

const MILESTONE_DAYS = 30;
const MILESTONES_LISTED = 200;

async function loadPapers(store: Store, filter: RecordFilter, page: Page) {
  const [rows, total] = await Promise.all([
    store.find(papers, { ...filter, ...page, order: 'newest' }),
    store.count(papers, filter),
  ]);
  const affiliated = await store.aside.find(paperAffiliations, { keys: rows.map(({ key }) => key) });
  const labsOf = new Map(affiliated.map(({ key, body }) => [key, body.labs.map(({ name }) => name)]));
  return {
    total,
    papers: bodies(rows).map((paper) => ({ ...paper, affiliations: labsOf.get(paper.arxiv_id) ?? [] })),
    method: unique(bodies(rows).map(({ method }) => method)).join(', ') || null,
  };
}

export const researchMilestonesHandler = defineHandler(researchMilestones, {
  load: (_input, store, now) =>
    loadPapers(
      store,
      { tags: ['milestone'], ...timeBounds({ from: addDays(dayOf(now), 1 - MILESTONE_DAYS) }) },
      { limit: MILESTONES_LISTED },
    ),
  decide: (_input, facts) =>
    billableIf(
      facts.total > 0,
      { ...facts, window_days: MILESTONE_DAYS },
      { whyEmpty: 'No stored paper of the last 30 days claims a landmark result.' },
    ),
});

export const topicSearchHandler = defineHandler(topicSearch, {
  load({ subfield_tag, methodology_bucket, since, until, milestone_only, limit, offset }, store) {
    const wanted = [
      subfield_tag && `subfield:${subfield_tag}`,
      methodology_bucket && `methodology:${methodology_bucket}`,
      milestone_only && 'milestone',
    ];
    const allTags = wanted.filter((tag) => typeof tag === 'string');
    return loadPapers(
      store,
      { allTags, ...timeBounds(openRange({ from: since, to: until }, 'since')) },
      { limit, offset },
    );
  },
  decide(input, facts) {
    const query = { subfield_tag: null, methodology_bucket: null, since: null, until: null, ...input };
    return billableIf(
      facts.papers.length > 0,
      { ...facts, query, total_matches: facts.total, returned: facts.papers.length },
      {
        whyEmpty: facts.total ? 'The offset is past the last match.' : 'No paper matches.',
      },
    );
  },
});

export const emergingKeywordsHandler = defineHandler(emergingKeywords, {
  load: async (_input, store) => ({
    trends: bodies(await store.all(keywordTrends))[0],
  }),
  decide(_input, { trends = { recent_papers: 0, baseline_papers: 0, keywords: [] } }) {
    const whyEmpty = `No trend shows in ${trends.recent_papers} recent and ${trends.baseline_papers} earlier papers. Each window needs 30.`;
    const body = { ...trends, ...KEYWORD_WINDOWS, total: trends.keywords.length };
    return billableIf(body.total > 0, body, { whyEmpty });
  },
});

export const recentPapersHandler = defineHandler(recentPapers, {
  load: async ({ limit }, store) => bodies(await store.find(papers, { order: 'newest', limit })),
  decide: (_input, newest) => billableIf(newest.length > 0, { papers: newest }),
});
