import { groupBy, wordsOf } from '@fairfeed/contracts';
import type { ScreenedParty } from '@fairfeed/contracts/government';
import { distance } from 'fastest-levenshtein';
import { sumOf, unique } from '../../answering';

const LEGAL_FORMS = new Set(
  wordsOf('the of and co company corp corporation inc incorporated ltd limited llc gmbh sa ag bv plc jsc ooo pte'),
);

interface Name {
  party: ScreenedParty;
  text: string;
  words: string[];
}

export type Match = ScreenedParty & { score: number; matched_name: string };

/** Without accents, full stops or legal forms, unless a name has nothing else. */
export function nameWords(name: string): string[] {
  const words = unique(wordsOf(name.normalize('NFKD').replace(/[\p{M}'’]|(?<=\b\p{L})\./gu, '')));
  const telling = words.filter((word) => !LEGAL_FORMS.has(word));
  return telling.length ? telling : words;
}

/** A word of five letters may have one slip in it, and one of nine may have two. */
function likeness(typed: string, listed: string): number {
  const slips = typed.length >= 9 ? 2 : typed.length >= 5 ? 1 : 0;
  if (!slips || Math.abs(typed.length - listed.length) > slips) return Number(typed === listed);
  const found = distance(typed, listed);
  return found > slips ? 0 : 1 - found / typed.length;
}

export class PartyNames {
  readonly size: number;
  private readonly byWord = new Map<string, Name[]>();
  private readonly bySpelling: Map<string, Name[]>;

  constructor(parties: readonly ScreenedParty[]) {
    this.size = parties.length;
    const names = parties.flatMap((party) =>
      [party.name, ...party.alt_names].map((text) => ({ party, text, words: nameWords(text) })),
    );
    for (const name of names)
      for (const word of name.words) if (!this.byWord.get(word)?.push(name)) this.byWord.set(word, [name]);
    this.bySpelling = groupBy(names, ({ words }) => words.join(''));
  }

  /** Each party's likest name, best first. Words count by their rarity, and in any order. */
  search(typed: readonly string[], minScore: number): Match[] {
    const vocabulary = [...this.byWord.keys()];
    const asked = typed.map((word) => ({
      weight: this.weightOf(word),
      near: new Map(vocabulary.filter((each) => likeness(word, each)).map((each) => [each, likeness(word, each)])),
    }));
    const same = this.bySpelling.get(typed.join('')) ?? [];
    const sharing = asked.flatMap(({ near }) => [...near.keys()].flatMap((word) => this.byWord.get(word) ?? []));

    const scoreOf = ({ words }: Name): number => {
      const ofTyped =
        sumOf(asked, ({ weight, near }) => weight * Math.max(...words.map((word) => near.get(word) ?? 0))) /
        sumOf(asked, ({ weight }) => weight);
      const ofListed =
        sumOf(words, (word) => this.weightOf(word) * Math.max(...asked.map(({ near }) => near.get(word) ?? 0))) /
        sumOf(words, (word) => this.weightOf(word));
      // Either may be a short form of the other.
      return Math.max(0.75 * ofTyped + 0.25 * ofListed, 0.3 * ofTyped + 0.7 * ofListed);
    };
    const scored = unique([...same, ...sharing])
      .map((name) => ({ name, score: same.includes(name) ? 1 : Math.round(scoreOf(name) * 100) / 100 }))
      .filter(({ score }) => score >= minScore)
      .sort((a, b) => b.score - a.score || a.name.party.id.localeCompare(b.name.party.id));
    return [...groupBy(scored, ({ name }) => name.party.id).values()].flatMap(([best]) =>
      best ? { ...best.name.party, score: best.score, matched_name: best.name.text } : [],
    );
  }

  private weightOf(word: string): number {
    return Math.log(2 + this.size / (this.byWord.get(word)?.length ?? 1));
  }
}
