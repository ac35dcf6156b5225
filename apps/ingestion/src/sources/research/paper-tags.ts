import { PaperTags } from '@fairfeed/contracts/research';
import { sentences } from 'sbd';
import { defineExtraction, isQuoteOf, oneLine } from '../../knowledge/extraction';
import type { Entry } from './arxiv-page';
import { METHODOLOGY_CUES, MILESTONE_CUE, SUBFIELD_CUES } from './tag-cues';

type PaperText = Pick<Entry, 'title' | 'abstract' | 'category'>;

const TITLE_POINTS = 4;
const MOST_ABSTRACT_POINTS = 3;
const LEAST_POINTS = 2;
const SUBFIELD_OF_CATEGORY: Record<string, PaperTags['subfield_tag']> = {
  'cs.CV': 'vision',
  'cs.RO': 'robotics',
  'cs.IR': 'retrieval',
};

function bestTag<Tag>(cues: readonly (readonly [Tag, RegExp])[], { title, abstract }: PaperText): Tag | undefined {
  const scored = cues.map(([tag, cue]) => ({
    tag,
    points: (title.match(cue) ? TITLE_POINTS : 0) + Math.min(abstract.match(cue)?.length ?? 0, MOST_ABSTRACT_POINTS),
  }));
  return scored.sort((a, b) => b.points - a.points).find(({ points }) => points >= LEAST_POINTS)?.tag;
}

function milestoneClaim(abstract: string): string | null {
  if (!MILESTONE_CUE.test(abstract)) return null;
  return (
    sentences(abstract, { preserve_whitespace: true })
      .find((sentence) => MILESTONE_CUE.test(sentence))
      ?.trim() ?? null
  );
}

export const paperTags = defineExtraction({
  name: 'paper-tags',
  byRules: (paper: PaperText): PaperTags => ({
    subfield_tag: bestTag(SUBFIELD_CUES, paper) ?? SUBFIELD_OF_CATEGORY[paper.category] ?? 'other',
    methodology_bucket: bestTag(METHODOLOGY_CUES, paper) ?? 'other',
    milestone_reasoning: milestoneClaim(paper.abstract),
  }),
  instruction:
    "Tag this preprint. Only if it claims a landmark result, such as a first or a solved open problem, give the abstract's sentence " +
    'that claims it as milestone_reasoning. Otherwise that is null.',
  show: ({ title, abstract }) => ({ title, abstract }),
  reply: PaperTags,
  accept({ milestone_reasoning: claim, ...tags }, { abstract }) {
    if (claim !== null && !isQuoteOf(abstract, claim)) return undefined;
    return { ...tags, milestone_reasoning: claim && oneLine(claim) };
  },
});
