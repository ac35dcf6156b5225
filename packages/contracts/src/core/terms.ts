import { stem } from 'porter2';

/** Finds which of some terms a text holds as whole words, in any letter case. A space or hyphen in a term matches any of either. */
export function termFinder(terms: readonly string[]): (text: string) => string[] {
  const patterns = terms.map((term) => {
    const escaped = term.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/[ -]/g, '[\\s\\p{Pd}]+');
    return { term, pattern: new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, 'iu') };
  });
  return (text) => patterns.filter(({ pattern }) => pattern.test(text)).map(({ term }) => term);
}

/** Runs of letters and digits, in lower case. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The English stop words that Postgres leaves out of its text index. */
const STOP_WORDS = new Set(
  wordsOf(`a about above after again against all am an and any are as at be because been before being below between both
  but by can did do does doing don down during each few for from further had has have having he her here hers herself him
  himself his how i if in into is it its itself just me more most my myself no nor not now of off on once only or other our
  ours ourselves out over own s same she should so some such t than that the their theirs them themselves then there these
  they this those through to too under until up very was we were what when where which while who whom why will with you your
  yours yourself yourselves`),
);

export const isStopWord = (word: string): boolean => STOP_WORDS.has(word);

/** A lower-case word's stem by Porter2, which is also what Postgres indexes English by. */
export const stemOf = (word: string): string => stem(word);
