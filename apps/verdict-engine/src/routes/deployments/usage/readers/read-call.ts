import { z } from 'zod';
import { readAnthropic, readBedrock } from './anthropic';
import { type Call, UnreadableUsage } from './call';
import { readGemini } from './gemini';
import { readOpenAi } from './openai';

/** The first reader that finds one of its fields reads the record. Plain input and output counts mean the same to all. */
const READERS = [
  [readOpenAi, ['prompt_tokens', 'input_tokens_details']],
  [readGemini, ['promptTokenCount', 'prompt_token_count']],
  [readBedrock, ['inputTokens']],
  [
    readAnthropic,
    [
      'cache_read_input_tokens',
      'cache_creation_input_tokens',
      'cache_creation',
      'iterations',
      'inference_geo',
      'speed',
    ],
  ],
  [readOpenAi, ['input_tokens']],
] as const;

/** Reads a `usage` by its shape, whatever the model. A sentence says what is wrong with one that cannot be read. */
export function readCall(usage: Record<string, unknown>): Call | string {
  const read = READERS.find(([, fields]) => fields.some((field) => usage[field] != null))?.[0];
  if (!read) return 'Its usage has no count of input tokens under a name that any provider uses.';
  try {
    return read(usage);
  } catch (error) {
    if (error instanceof UnreadableUsage) return error.message;
    if (!(error instanceof z.ZodError)) throw error;
    return `usage.${error.issues[0]?.path.join('.').slice(0, 100)} is missing, or is not as its provider writes it.`;
  }
}
