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
