import type { AiPassage } from '@fairfeed/contracts/companies';
import { countAiMentions } from '../../knowledge/ai-markers';
import { htmlToText, shorten } from '../../knowledge/extraction';
import { alignSentences } from './guidance/align';
import { isWholeSentence, readProse, type Sentence } from './guidance/filing-text';

/** An item of a list, such as a risk, has no full stop. */
const LIST_ITEM = /^•|;( and| or)?$/;

export interface ReportText {
  mentions: number;
  sentences: Sentence[];
}

export function readReport(html: string): ReportText {
  const prose = readProse(html).filter((sentence) => isWholeSentence(sentence) || LIST_ITEM.test(sentence.text));
  // A report may say one thing in several items.
  const sentences = [...new Map(prose.map((sentence) => [sentence.text, sentence])).values()];
  return { mentions: countAiMentions(htmlToText(html)), sentences };
}

const namesAi = ({ text }: Sentence): boolean => countAiMentions(text) > 0;

function quoted({ section, text }: Sentence, change: AiPassage['change']): AiPassage {
  // The heading of an 8-K's item 5.02 is read as item 5, with a title that starts "02".
  return { change, section: shorten(section.replace(/^\d+\W*|\.$/g, ''), 100) || null, text };
}

/** A report's sentences on AI, in its own order, and then those that only the prior report had. */
export function aiPassagesOf(current: ReportText, prior?: ReportText): AiPassage[] {
  const onAi = current.sentences.filter(namesAi);
  if (!prior) return onAi.map((sentence) => quoted(sentence, null));

  const textsOf = ({ sentences }: ReportText): Set<string> => new Set(sentences.map(({ text }) => text));
  const [was, is] = [textsOf(prior), textsOf(current)];
  const gone = prior.sentences.filter(({ text }) => !is.has(text));
  // Sentences move between items, so they are paired across all of them.
  const unplaced = (sentence: Sentence): Sentence => ({ ...sentence, section: '' });
  const pairs = alignSentences(gone.map(unplaced), onAi.filter(({ text }) => !was.has(text)).map(unplaced));
  const forerunners = new Map(
    pairs.flatMap((pair) => (pair.current && pair.prior ? [[pair.current.text, pair.prior.text]] : [])),
  );
  const reworded = new Set(forerunners.values());
  return [
    ...onAi.map((sentence) => {
      const prior_text = forerunners.get(sentence.text);
      if (prior_text) return { ...quoted(sentence, 'reworded'), prior_text };
      return quoted(sentence, was.has(sentence.text) ? 'unchanged' : 'new');
    }),
    ...gone
      .filter((sentence) => namesAi(sentence) && !reworded.has(sentence.text))
      .map((sentence) => quoted(sentence, 'removed')),
  ];
}
