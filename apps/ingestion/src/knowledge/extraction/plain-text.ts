import { compile } from 'html-to-text';
import { storableText } from '@fairfeed/datastore';

const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];

/** The text that a reader sees, with a line for each block. */
export const htmlToText = compile({
  wordwrap: false,
  limits: { maxDepth: 200, ellipsis: '' },
  selectors: [
    ...['img', 'hr', 'figure', 'script', 'style'].map((selector) => ({ selector, format: 'skip' })),
    ...[...HEADINGS, 'blockquote', 'ul', 'ol', 'li', 'tr'].map((selector) => ({ selector, format: 'block' })),
    { selector: 'a', format: 'inline' },
    { selector: 'td', format: 'inlineSurround', options: { prefix: ' ', suffix: ' ' } },
  ],
});

/** One line, without control characters or the invisible ones that can hide text from a person. */
export function oneLine(text: string): string {
  return storableText(text)
    .replace(/[\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

const graphemes = new Intl.Segmenter();

/** At most `length` UTF-16 units, ending in an ellipsis if it was cut, and never inside an emoji. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const cut = graphemes.segment(text.slice(0, length + 16)).containing(length - 1)?.index;
  return `${text.slice(0, cut).trimEnd()}…`;
}
