import { termFinder } from '@fairfeed/contracts';
import {
  COMPANIES,
  companyProfile,
  filingIndexes,
  fundingCommitments,
  requireCompany,
} from '@fairfeed/contracts/companies';
import { newsArticles } from '@fairfeed/contracts/news';
import { billable, bodies, defineHandler, notBillable } from '../../answering';
import { SANITIZATION } from '../../knowledge/stories/headline';

const ARTICLES_LISTED = 10;
/** The index matches stems, so some of what it finds names no alias. */
const ARTICLES_READ = 100;

export const companyProfileHandler = defineHandler(companyProfile, {
  async load({ ticker }, store) {
    const company = requireCompany(ticker);
    const [indexes, articles, commitments] = await Promise.all([
      store.all(filingIndexes),

      store.aside.find(newsArticles, { anyWords: company.aliases, order: 'newest', limit: ARTICLES_READ }),
      store.aside.all(fundingCommitments),
    ]);
    return {
      company,
      index: bodies(indexes).find((index) => index.ticker === company.ticker),

      articles: bodies(articles),
      commitments: bodies(commitments),
    };
  },
  decide(_input, { company, index, articles, commitments }) {
    const aliasesIn = termFinder(company.aliases);
    const news = articles
      .map((article) => ({ ...article, matched_aliases: aliasesIn(`${article.title} ${article.snippet}`) }))
      .filter(({ matched_aliases }) => matched_aliases.length > 0)
      .slice(0, ARTICLES_LISTED);
    const investments = commitments.filter(({ investor }) => aliasesIn(investor).length > 0);
    const filings = index?.latest ?? [];
    const body = {
      ticker: company.ticker,
      cohort_size: COMPANIES.length,
      company: { ...company, ai_angle: null, exchange: index?.exchange ?? null },
      filings: { count: filings.length, items: filings },
      news: { count: news.length, items: news, aliases_used: company.aliases, sanitization: SANITIZATION },
      funding_as_investor: {
        count: investments.length,
        items: investments,
        description: 'Its announced investments among the curated commitments.',
      },
    };
    return index
      ? billable(body, { restsOn: [{ dataset: filingIndexes, partitions: [company.ticker] }] })
      : notBillable('empty_result', body, { whyEmpty: `EDGAR's index for ${company.ticker} has not been read.` });
  },
});
