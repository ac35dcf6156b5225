// Gemini's prompt count includes what was cached. Thoughts and the results of tools are counted beside the rest.
import { z } from 'zod';
import { type Call, Count, ServerToolUse, SomeCount, without } from './call';

const ByModality = z.array(z.object({ modality: z.string().nullish(), tokenCount: SomeCount })).nullish();

const Usage = z.object({
  promptTokenCount: Count,
  cachedContentTokenCount: SomeCount,
  candidatesTokenCount: SomeCount,
  responseTokenCount: SomeCount,
  thoughtsTokenCount: SomeCount,
  toolUsePromptTokenCount: SomeCount,
  promptTokensDetails: ByModality,
  cacheTokensDetails: ByModality,
  candidatesTokensDetails: ByModality,
  responseTokensDetails: ByModality,
  serviceTier: z.string().nullish(),
  trafficType: z.string().nullish(),
  serverToolUse: ServerToolUse,
});

const countOf = (details: z.infer<typeof ByModality>, wanted: string): number =>
  (details ?? []).reduce((sum, { modality, tokenCount }) => sum + (modality === wanted ? tokenCount : 0), 0);

const camelCase = (name: string): string => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** Google's Python library writes the same fields in snake case. */
function inCamelCase(fields: object): object {
  const inList = (item: unknown): unknown =>
    item && typeof item === 'object' && 'token_count' in item ? { ...item, tokenCount: item.token_count } : item;
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [camelCase(name), Array.isArray(value) ? value.map(inList) : value]),
  );
}

export function readGemini(raw: Record<string, unknown>): Call {
  const usage = Usage.parse(inCamelCase(raw));
  const fresh = (modality: string): number =>
    Math.max(0, countOf(usage.promptTokensDetails, modality) - countOf(usage.cacheTokensDetails, modality));
  const made = (modality: string): number =>
    countOf(usage.candidatesTokensDetails ?? usage.responseTokensDetails, modality);
  const uncached = without('prompt', usage.promptTokenCount, usage.cachedContentTokenCount);
  const audio = Math.min(fresh('AUDIO'), uncached);
  const image = Math.min(fresh('IMAGE'), uncached - audio);
  const video = Math.min(fresh('VIDEO'), uncached - audio - image);
  const cachedAudio = countOf(usage.cacheTokensDetails, 'AUDIO');
  const counts = {
    input: uncached - audio - image - video + usage.toolUsePromptTokenCount,
    audio_input: audio,
    image_input: image,
    video_input: video,
    cache_read: without('cached', usage.cachedContentTokenCount, cachedAudio),
    audio_cache_read: cachedAudio,
    output: without('candidates', usage.candidatesTokenCount || usage.responseTokenCount, made('AUDIO'), made('IMAGE')),
    audio_output: made('AUDIO'),
    image_output: made('IMAGE'),
    reasoning: usage.thoughtsTokenCount,
  };
  const ranTools = usage.toolUsePromptTokenCount > 0 || !!usage.serverToolUse?.grounding_queries;
  return {
    passes: [{ counts }],
    tier: usage.trafficType ?? usage.serviceTier,
    host: usage.trafficType ? 'google-vertex' : undefined,
    gaps: ranTools ? ['A built-in tool ran. Its tokens count as input, and a charge for grounding is left out.'] : [],
  };
}
