// OpenAI's two shapes, which xAI, DeepSeek, Mistral, Groq and OpenRouter follow, each with additions.
import { z } from 'zod';
import { type Call, Count, ServerToolUse, SomeCount, toolCounts, without } from './call';

const TICKS_PER_USD = 1e10;

const InputDetails = z
  .object({ cached_tokens: SomeCount, cache_write_tokens: SomeCount, audio_tokens: SomeCount, image_tokens: SomeCount })
  .nullish();
const OutputDetails = z
  .object({ reasoning_tokens: SomeCount, audio_tokens: SomeCount, image_tokens: SomeCount })
  .nullish();
const Billed = z.number().nullish().catch(null);

const Usage = z.object({
  prompt_tokens: Count.nullish(),
  input_tokens: Count.nullish(),
  completion_tokens: Count.nullish(),
  output_tokens: Count.nullish(),
  total_tokens: Count.nullish(),
  prompt_tokens_details: InputDetails,
  input_tokens_details: InputDetails,
  completion_tokens_details: OutputDetails,
  output_tokens_details: OutputDetails,
  service_tier: z.string().nullish(),
  server_tool_use: ServerToolUse,
  // DeepSeek, Mistral and LiteLLM's proxy
  prompt_cache_hit_tokens: SomeCount,
  num_cached_tokens: SomeCount,
  prompt_audio_seconds: z.number().nullish(),
  cache_read_input_tokens: SomeCount,
  cache_creation_input_tokens: SomeCount,
  // xAI
  num_sources_used: SomeCount,
  server_side_tool_usage_details: z.record(z.string(), SomeCount).nullish(),
  cost_in_usd_ticks: Billed,
  // OpenRouter
  server_tool_use_details: ServerToolUse,
  cost: Billed,
  is_byok: z.boolean().nullish(),
});
type Usage = z.infer<typeof Usage>;

/** Fields that only one host writes. */
const HOST_MARKS = [
  ['openrouter', ['is_byok', 'cost_details', 'server_tool_use_details']],
  ['groq', ['queue_time', 'prompt_time']],
  ['xai', ['num_sources_used', 'cost_in_usd_ticks']],
] as const;

function toolsOf(usage: Usage): Pick<Call['passes'][number], 'counts'> & { gaps: string[] } {
  const xai = usage.server_side_tool_usage_details;
  if (xai) {
    const { web_search_calls, file_search_calls, code_interpreter_calls, mcp_calls: _billedAsTokens, ...others } = xai;
    return {
      counts: { web_search: web_search_calls, file_search: file_search_calls, code_execution: code_interpreter_calls },
      gaps: Object.keys(others)
        .filter((name) => others[name])
        .map((name) => `No rate is known for ${name.slice(0, 40)}.`),
    };
  }
  const tools = usage.server_tool_use_details ?? usage.server_tool_use;
  const unnamed = (tools?.tool_calls_executed ?? 0) > (tools?.web_search_requests ?? 0) || usage.num_sources_used > 0;
  return {
    counts: toolCounts(tools),
    gaps: unnamed ? ['The host ran tools that the record does not name or price.'] : [],
  };
}

export function readOpenAi(raw: Record<string, unknown>): Call {
  const usage = Usage.parse(raw);
  const prompt = usage.prompt_tokens ?? usage.input_tokens ?? 0;
  const completion = usage.completion_tokens ?? usage.output_tokens ?? 0;
  const read = usage.prompt_tokens_details ?? usage.input_tokens_details;
  const written = usage.completion_tokens_details ?? usage.output_tokens_details;
  const cached =
    read?.cached_tokens || usage.prompt_cache_hit_tokens || usage.num_cached_tokens || usage.cache_read_input_tokens;
  const cacheWrite = read?.cache_write_tokens || usage.cache_creation_input_tokens;
  const host = HOST_MARKS.find(([, marks]) => marks.some((mark) => mark in raw))?.[0];

  // xAI's chat counts leave reasoning out of the completion, and Mistral's leave audio out of the prompt. The total shows which.
  const beyond = (usage.total_tokens ?? prompt + completion) - prompt - completion;
  const [audio, reasoning] = [read?.audio_tokens ?? 0, written?.reasoning_tokens ?? 0];
  const isXaiChat = host === 'xai' && usage.total_tokens == null && usage.completion_tokens != null;
  const reasoningApart = isXaiChat || (reasoning > 0 && beyond === reasoning);
  const audioApart = audio > 0 && !reasoningApart && beyond === audio;
  // OpenRouter counts a Gemini cache that one call both makes and reads under both names, and bills both.
  const uncached = without(
    'prompt',
    prompt,
    cached,
    cached + cacheWrite > prompt && cacheWrite <= cached ? 0 : cacheWrite,
  );
  // The record does not say of which kinds the cached tokens were, so audio and images count as uncached as far as they can.
  const freshAudio = audioApart ? 0 : Math.min(audio, uncached);
  const image = Math.min(read?.image_tokens ?? 0, uncached - freshAudio);
  const [audioOut, imageOut] = [written?.audio_tokens ?? 0, written?.image_tokens ?? 0];
  const spoken = without('completion', completion, audioOut, imageOut);
  const thought = reasoningApart ? reasoning : Math.min(reasoning, spoken);

  const tools = toolsOf(usage);
  const gaps = [...tools.gaps];
  if (usage.prompt_audio_seconds) gaps.push('Audio is billed by the minute, at a rate that is not known.');
  if (beyond > 0 && !reasoningApart && !audioApart) gaps.push('The total has tokens that no other count explains.');
  const counts = {
    input: uncached - freshAudio - image,
    cache_read: cached,
    cache_write: cacheWrite,
    audio_input: audioApart ? audio : freshAudio,
    image_input: image,
    output: reasoningApart ? spoken : spoken - thought,
    reasoning: thought,
    audio_output: audioOut,
    image_output: imageOut,
    ...tools.counts,
  };
  return {
    passes: [{ counts }],
    tier: usage.service_tier,
    host,
    gaps,
    billedUsd: usage.cost_in_usd_ticks == null ? usage.cost : usage.cost_in_usd_ticks / TICKS_PER_USD,
    isByok: usage.is_byok ?? false,
  };
}
