import { isStopWord, round, stemOf, wordsOf } from '@fairfeed/contracts';
import type { Article, Headline } from '@fairfeed/contracts/news';
import { unique } from '../../../answering';
import { toHeadline } from '../../../knowledge/stories/headline';

export type Ranked = Headline & { relevance: number; matched_terms: string[] };

export function searchTerms(query: string): string[] {
  const terms = query
    .split(/[\s,;]+/)
    .map((term) => /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?(?:\+\+|#)?/u.exec(term.toLowerCase())?.[0] ?? '');
  return unique(terms).filter((term) => term && !isStopWord(term));
}

/** Text as the stems of its words, so that "GPT-5" is found in "gpt 5" and "models" in "model". "C++" is not "C". */
function spelled(text: string): string {
  return ` ${wordsOf(text.replace(/(?<=\p{L})\+\+/gu, ' plusplus').replace(/(?<=\p{L})#/gu, ' sharp'))
    .map(stemOf)
    .join(' ')} `;
}

/** The articles that hold any term, or all when there is none: .7 for the hits, with 3 to 1 for the title, and .3 for recency. */
export function rankArticles(articles: readonly Article[], terms: readonly string[]): Ranked[] {
  const needles = terms.map((term) => ({ term, needle: spelled(term) }));
  const matches = articles.flatMap((article) => {
    const [title, snippet] = [spelled(article.title), spelled(article.snippet)];
    const hits = needles
      .map(({ term, needle }) => ({
        term,
        points: 3 * Number(title.includes(needle)) + Number(snippet.includes(needle)),
      }))
      .filter(({ points }) => points > 0);
    return terms.length && !hits.length ? [] : { article, hits, time: Date.parse(article.publishedAt) };
  });
  const times = matches.map(({ time }) => time);
  const [oldest, newest] = [Math.min(...times), Math.max(...times)];
  return matches
    .map(({ article, hits, time }) => {
      const share = hits.reduce((sum, { points }) => sum + points, 0) / (4 * terms.length || 1);
      const recency = newest > oldest ? (time - oldest) / (newest - oldest) : 1;
      return {
        ...toHeadline(article),
        relevance: round(0.7 * share + 0.3 * recency, 4),
        matched_terms: hits.map(({ term }) => term),
      };
    })
    .sort((a, b) => b.relevance - a.relevance || b.published_at.localeCompare(a.published_at));
}
