import { sentences } from 'sbd';
import { htmlToText, oneLine } from '../../../knowledge/extraction';

export interface Sentence {
  section: string;
  text: string;
  /** All of `text`, unless a page ends within it: then its longest piece, which the filing holds unbroken. */
  quote: string;
}

/** The items in which management speaks. The financial statements and the exhibits are left out. */
const SECTIONS = [
  [/^management/i, "Management's Discussion and Analysis"],
  [/^risk factors/i, 'Risk Factors'],
  [/^legal proceedings/i, 'Legal Proceedings'],
  [/^quantitative and qualitative/i, 'Market Risk'],
] as const;

const ITEM_HEADING = /^item \d{1,2}[a-c]?\s?[.:—–-]\s*(.{0,140})$/i;
const FURNITURE = /^(\d{1,3}|table of contents|part i+|item [\d, a-c]+|.{0,60}\bform 10-[kq] \| \d+)$/i;
const ENDS_SENTENCE = /[.!?][”"’)]*$/;
const PAGE_BREAK = '\ue000';
const FEWEST_WORDS = 6;
/** Shorter than this, a line with no full stop is a heading rather than a paragraph cut by a page. */
const SHORTEST_CUT_PARAGRAPH = 100;

function paragraphsOf(html: string): string[] {
  const paragraphs: string[] = [];
  let afterFurniture = false;
  for (const line of htmlToText(html).split('\n').map(oneLine).filter(Boolean)) {
    const isFurniture = FURNITURE.test(line);
    const last = paragraphs.at(-1) ?? '';
    const continues =
      afterFurniture && !ENDS_SENTENCE.test(last) && (/^[a-z]/.test(line) || last.length >= SHORTEST_CUT_PARAGRAPH);
    if (!isFurniture)
      paragraphs.push(continues && !ITEM_HEADING.test(line) ? `${paragraphs.pop()} ${PAGE_BREAK}${line}` : line);
    afterFurniture = isFurniture;
  }
  return paragraphs;
}

/** The splitter ends a sentence at "U.S." whenever a capital follows, as in "U.S. District Court". */
function splitSentences(paragraph: string): string[] {
  const whole: string[] = [];
  for (const piece of sentences(paragraph, { preserve_whitespace: true })) {
    const goesOn = /\bU\.[SK]\.\s*$/.test(whole.at(-1) ?? '') && !/^\s*(The|This|These|In|We|Our|As|If)\b/.test(piece);
    whole.push(goesOn ? `${whole.pop()}${piece}` : piece);
  }
  return whole;
}

/** The prose of a report, without item headings, page numbers and running footers. `section` is its item's title, if it has one. */
export function readProse(html: string): Sentence[] {
  let section = '';
  return paragraphsOf(html).flatMap((paragraph, index, all): Sentence[] => {
    const heading = ITEM_HEADING.exec(paragraph);
    if (heading) section = heading[1] || (all[index + 1] ?? '');
    if (heading) return [];
    return splitSentences(paragraph)
      .map((sentence) => sentence.split(PAGE_BREAK).map((piece) => piece.trim()))
      .map((pieces) => ({
        section,
        text: pieces.join(' '),
        quote: pieces.reduce((a, b) => (b.length > a.length ? b : a)),
      }))
      .filter(({ text }) => text.split(' ').length >= FEWEST_WORDS);
  });
}

export const isWholeSentence = ({ text }: Sentence): boolean => ENDS_SENTENCE.test(text);

/** The whole sentences of the items of a 10-K or 10-Q in which management speaks. */
export function readSentences(html: string): Sentence[] {
  return readProse(html)
    .filter(isWholeSentence)
    .flatMap((sentence) => {
      const section = SECTIONS.find(([title]) => title.test(sentence.section))?.[1];
      return section ? { ...sentence, section } : [];
    });
}
