import { oneLine } from './plain-text';

const SHORTEST_QUOTE = 3;
const NUMBER = /\d+(?:[.,]\d+)*/g;
const ADDRESS = /\S+:\/\/\S+|\b[\w-]+\.(?:com|net|org|io|ai|dev|sh|xyz|app)\b/gi;

/** Whether the source holds these words exactly. Only white space may differ. */
export function isQuoteOf(source: string, quote: string): boolean {
  const words = oneLine(quote);
  return words.length >= SHORTEST_QUOTE && oneLine(source).includes(words);
}

/** Whether text that a model wrote keeps to the source's own numbers and addresses. */
export function addsNoFacts(source: string, written: string): boolean {
  return [NUMBER, ADDRESS].every((pattern) => {
    const known = new Set<string>(source.match(pattern));
    return (written.match(pattern) ?? []).every((fact) => known.has(fact));
  });
}
