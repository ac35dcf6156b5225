import type { Sentence } from './filing-text';
import { isGuidance, timelessWords, trendIn } from './wording';

/** A sentence and its counterpart. One side is missing where it is new or gone. */
export interface Pair {
  prior?: Sentence;
  current?: Sentence;
}

const LEAST_LIKENESS = 0.5;

/** Pairs sentences of one section that give the same key, the first with the first, and takes them out of both sets. */
function pairByKey(
  priors: Set<Sentence>,
  currents: Set<Sentence>,
  keyOf: (text: string) => string | undefined,
): Pair[] {
  const waiting = new Map<string, Sentence[]>();
  for (const prior of priors) {
    const key = keyOf(prior.text);
    if (key) waiting.set(prior.section + key, [...(waiting.get(prior.section + key) ?? []), prior]);
  }
  return [...currents].flatMap((current) => {
    const prior = waiting.get(current.section + keyOf(current.text))?.shift();
    if (!prior) return [];
    priors.delete(prior);
    currents.delete(current);
    return { prior, current };
  });
}

/** Pairs the sentences that share most of their words, the likest first. */
function pairByLikeness(priors: Set<Sentence>, currents: Set<Sentence>): Pair[] {
  const withWords = (sentence: Sentence) => ({ sentence, words: new Set(timelessWords(sentence.text)) });
  const earlier = [...priors].map(withWords);
  const candidates = [...currents].map(withWords).flatMap(({ sentence: current, words }) =>
    earlier.flatMap(({ sentence: prior, words: priorWords }) => {
      if (prior.section !== current.section) return [];
      let shared = 0;
      for (const word of words) if (priorWords.has(word)) shared++;
      const likeness = shared / (words.size + priorWords.size - shared);
      return likeness >= LEAST_LIKENESS ? { prior, current, likeness } : [];
    }),
  );
  return candidates
    .sort((a, b) => b.likeness - a.likeness)
    .filter(({ prior, current }) => priors.has(prior) && currents.delete(current) && priors.delete(prior));
}

/** What differs between two filings, in the order of the later one. Unchanged guidance is kept too, as reaffirmed. */
export function alignSentences(before: readonly Sentence[], after: readonly Sentence[]): Pair[] {
  const [priors, currents] = [new Set(before), new Set(after)];
  const reaffirmed = pairByKey(priors, currents, (text) => text).filter(({ current }) =>
    isGuidance(current?.text ?? ''),
  );
  const pairs = [
    ...reaffirmed,
    // By subject before wording, so that the quarter's trend is set against the last quarter's and not the year's.
    ...pairByKey(priors, currents, (text) => trendIn(text)?.subject),
    ...pairByKey(priors, currents, (text) => timelessWords(text).join(' ')),
    ...pairByLikeness(priors, currents),
    ...[...currents].map((current): Pair => ({ current })),
  ];
  const place = new Map(after.map((sentence, index) => [sentence, index]));
  const placeOf = ({ current }: Pair): number => place.get(current as Sentence) ?? 0;
  return [...pairs.sort((a, b) => placeOf(a) - placeOf(b)), ...[...priors].map((prior) => ({ prior }))];
}
