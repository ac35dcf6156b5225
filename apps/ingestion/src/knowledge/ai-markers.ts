import { wordsOf } from '@fairfeed/contracts';

const MARKERS = [
  'ai',
  'artificial intelligence',
  'machine learning',
  'deep learning',
  'neural network',
  'language model',
  'llm',
  'gpt',
  'openai',
  'anthropic',
  'claude',
  'agentic',
  'mcp',
  'rag',
  'nlp',
  'natural language',
  'computer vision',
  'image recognition',
  'speech recognition',
  'text to speech',
  'speech to text',
  'sentiment analysis',
  'chatbot',
];

/** A test of whether some text holds a phrase, or its plural, as whole words. */
export function phrasesIn(...texts: (string | null | undefined)[]): (phrase: string) => boolean {
  const words = ` ${wordsOf(texts.join(' ')).join(' ')} `;
  return (phrase) => words.includes(` ${phrase} `) || words.includes(` ${phrase}s `);
}

export function aiMarkersIn(...texts: (string | null | undefined)[]): string[] {
  return MARKERS.filter(phrasesIn(...texts));
}

const SPELLED_OUT = /\b(?:artificial[\s-]intelligence|machine[\s-]learning|large[\s-]language[\s-]models?)\b/gi;
const ABBREVIATED = /\b(?:(?:Gen)?AI|LLMs?)\b/g;

/** How often formal prose names AI. An abbreviation counts only in capitals. */
export function countAiMentions(text: string): number {
  return (text.match(SPELLED_OUT)?.length ?? 0) + (text.match(ABBREVIATED)?.length ?? 0);
}
