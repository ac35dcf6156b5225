import { isStopWord, stemOf, wordsOf } from '@fairfeed/contracts';
import type { Story, StoryArticle } from '@fairfeed/contracts/news';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { defineExtraction, isQuoteOf } from '../../knowledge/extraction';

const HEADLINE_FILLER = new Set(wordsOf('ai announcing ask hn introducing launch new reportedly say says show'));
const CANDIDATES_SHOWN = 8;

/** The stems of each headline's telling words. "5.6" and "7b" are words. */
const keywords = new LRUCache<string, Set<string>>({
  max: 5000,
  memoMethod(title) {
    const words =
      title
        .toLowerCase()
        .replace(/[’']\w+/g, '')
        .match(/[\p{L}\p{N}]+(?:\.\d+\w*)?/gu) ?? [];
    return new Set(words.filter((word) => !isStopWord(word) && !HEADLINE_FILLER.has(word)).map(stemOf));
  },
});

function compare(a: StoryArticle, b: StoryArticle): { shared: number; same: boolean } {
  const [ours, theirs] = [keywords.memo(a.title), keywords.memo(b.title)];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  const nearlyEqual = shared >= 2 && shared / (ours.size + theirs.size - shared) >= 0.7;
  // One outlet repeats its own formulas, so between its headlines only near equality counts.
  const overlapping = a.outlet !== b.outlet && shared >= 3 && shared / Math.min(ours.size, theirs.size) >= 0.4;
  return { shared, same: nearlyEqual || overlapping };
}

interface Placing {
  article: StoryArticle;
  /** The stories that began within two days of the article. */
  stories: readonly Story[];
}

function likeliest({ article, stories }: Placing): { story: Story; shared: number; same: boolean }[] {
  return stories
    .map((story) => {
      const pairs = story.articles.map((other) => compare(article, other));
      return { story, shared: Math.max(...pairs.map(({ shared }) => shared)), same: pairs.some(({ same }) => same) };
    })
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => Number(b.same) - Number(a.same) || b.shared - a.shared)
    .slice(0, CANDIDATES_SHOWN);
}

/** The story that an article also reports, or null when it begins one. */
export const sameStory = defineExtraction({
  name: 'same-story',
  byRules: (placing: Placing): Story | null => likeliest(placing).find(({ same }) => same)?.story ?? null,
  instruction:
    'Does the headline report the same event as one of the stories? A shared company or theme is not enough. ' +
    "Give that story's index, or null, and quote the headline's words that name the event.",
  show(placing) {
    const stories = likeliest(placing).map(({ story }, index) => ({
      index,
      headlines: story.articles.slice(0, 3).map(({ title }) => title),
    }));
    return stories.length ? { headline: placing.article.title, stories } : null;
  },
  reply: z.object({ index: z.int().min(0).nullable(), quote: z.string() }),
  accept({ index, quote }, placing) {
    if (index === null) return null;
    return isQuoteOf(placing.article.title, quote) ? likeliest(placing)[index]?.story : undefined;
  },
});
