import type { Story, StoryArticle } from '@fairfeed/contracts/news';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { defineExtraction, isQuoteOf } from '../../knowledge/extraction';

const COMMON = new Set(
  `a about after ai all an and announcing are as ask at be but by can do does for from has have hn how i in into introducing is it
   its just launch more new no not now of off on or our out over reportedly say says show than that the their this to up we what
   when which who why will with you your`.split(/\s+/),
);
const CANDIDATES_SHOWN = 8;

const keywordCache = new LRUCache<string, Set<string>>({ max: 5000 });

/** A headline's telling words, cut to rough stems. "5.6" and "7b" are words. */
function keywords(title: string): Set<string> {
  let stems = keywordCache.get(title);
  if (!stems) {
    const words =
      title
        .toLowerCase()
        .replace(/[’']\w+/g, '')
        .match(/[\p{L}\p{N}]+(?:\.\d+\w*)?/gu) ?? [];
    stems = new Set(
      words.filter((word) => !COMMON.has(word)).map((word) => word.replace(/(?<=\p{L}{3})(ing|ed|es|e|s)$/u, '')),
    );
    keywordCache.set(title, stems);
  }
  return stems;
}

function compare(a: StoryArticle, b: StoryArticle): { shared: number; same: boolean } {
  const [ours, theirs] = [keywords(a.title), keywords(b.title)];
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
