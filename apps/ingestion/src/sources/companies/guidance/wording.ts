// What a sentence says, apart from when it says it.

const MONTH = '(?:January|February|March|April|May|June|July|August|September|October|November|December)';
const PERIODS = new RegExp(
  [
    String.raw`${MONTH} \d{1,2},? \d{4}`,
    String.raw`${MONTH} \d{4}`,
    String.raw`(?:first|second|third|fourth) (?:fiscal )?(?:quarter|half)s?`,
    String.raw`(?:first )?(?:three|six|nine|twelve)[- ](?:months?)?`,
    String.raw`Q[1-4]`,
    String.raw`(?<![$€£.,])(?:fiscal (?:year )?)?(?:19|20)\d\d`,
  ]
    .map((pattern) => String.raw`\b${pattern}\b`)
    .join('|'),
  'gi',
);

/** The words, in lower case, with every date and reporting period as one same word. */
export function timelessWords(text: string): string[] {
  return (
    text
      .replace(PERIODS, ' period ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+(?:[.,]\d+)*/gu) ?? []
  );
}

export interface Figure {
  text: string;
  low: number;
  high: number;
  /** The currency's sign, or `%`. */
  unit: string;
}

const NUMBER = String.raw`\d+(?:,\d{3})*(?:\.\d+)?`;
const SCALE = '(?: (million|billion|trillion))?';
const MONEY = String.raw`([$€£]) ?(${NUMBER})${SCALE}(?:(?: to | ?[-–] ?|(?<=between .{2,18}) and )[$€£]? ?(${NUMBER})${SCALE})?`;
const PERCENT = String.raw`(${NUMBER})(?:%?(?: to | ?[-–] ?|(?<=between .{2,8}) and )(${NUMBER}))?(?:%| percent\b)`;
const SCALES: Record<string, number> = { million: 1e6, billion: 1e9, trillion: 1e12 };

const amount = (digits: string = '', scale: string = ''): number =>
  Number(digits.replaceAll(',', '')) * (SCALES[scale] ?? 1);

/** The sums of money and percentages, each a range where it is written as one. */
export function figuresIn(sentence: string): Figure[] {
  return [...sentence.matchAll(new RegExp(`${MONEY}|${PERCENT}`, 'g'))].map(
    ([text, sign, low, lowScale, high, highScale, lowPercent, highPercent]) =>
      sign
        ? {
            text,
            unit: sign,
            low: amount(low, lowScale ?? highScale),
            high: amount(high ?? low, highScale ?? lowScale),
          }
        : { text, unit: '%', low: amount(lowPercent), high: amount(highPercent ?? lowPercent) },
  );
}

export interface Trend {
  /** What went up or down, such as "ipad net sales". */
  subject: string;
  word: string;
  /** 1, 0 or -1. */
  sign: number;
}

const TREND =
  /^(?:year-over-year )?(.{3,80}?) (increased|decreased|grew|declined|(?:was|were) (?:relatively flat|higher|lower))\b/i;

export function trendIn(sentence: string): Trend | null {
  const [, subject, word] = TREND.exec(sentence) ?? [];
  if (!subject || !word) return null;
  const sign = /flat/.test(word) ? 0 : /increased|grew|higher/i.test(word) ? 1 : -1;
  return { subject: timelessWords(subject).join(' '), word, sign };
}

export const LOOKS_FORWARD =
  /\b(expects?|expected to|anticipates?|guidance|outlook|forecasts?|plans? to|intends? to)\b/i;

/** A forecast with a figure. */
export function isGuidance(sentence: string): boolean {
  return LOOKS_FORWARD.test(sentence) && figuresIn(sentence).length > 0;
}
