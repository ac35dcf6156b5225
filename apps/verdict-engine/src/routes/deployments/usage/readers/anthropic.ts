// Anthropic's and Bedrock's counts. In both, the input leaves out what was read from or written to the cache.
import { z } from 'zod';
import { type Call, Count, type Counts, ServerToolUse, SomeCount, toolCounts, without } from './call';

const Tokens = z.object({
  input_tokens: Count,
  output_tokens: Count,
  cache_read_input_tokens: SomeCount,
  cache_creation_input_tokens: SomeCount,
  cache_creation: z.object({ ephemeral_5m_input_tokens: SomeCount, ephemeral_1h_input_tokens: SomeCount }).nullish(),
});

const Usage = Tokens.extend({
  iterations: z
    .array(Tokens.extend({ model: z.string().max(300).nullish() }))
    .max(1000)
    .nullish(),
  server_tool_use: ServerToolUse,
  service_tier: z.string().nullish(),
  speed: z.string().nullish(),
  inference_geo: z.string().max(40).nullish(),
});

function countsOf(tokens: z.infer<typeof Tokens>): Counts {
  const { ephemeral_5m_input_tokens: short = 0, ephemeral_1h_input_tokens: long = 0 } = tokens.cache_creation ?? {};
  return {
    input: tokens.input_tokens,
    cache_read: tokens.cache_read_input_tokens,
    cache_write: Math.max(short, tokens.cache_creation_input_tokens - long),
    cache_write_1h: long,
    output: tokens.output_tokens,
  };
}

export function readAnthropic(raw: Record<string, unknown>): Call {
  const usage = Usage.parse(raw);
  // The top-level counts leave out a compaction and an advisor's turn, which are billed. The iterations have all.
  const passes = usage.iterations?.length
    ? usage.iterations.map((pass) => ({ model: pass.model ?? undefined, counts: countsOf(pass) }))
    : [{ counts: countsOf(usage) }];
  Object.assign(passes[0]?.counts ?? {}, toolCounts(usage.server_tool_use));
  const geo = usage.inference_geo;
  return {
    passes,
    tier: usage.speed === 'fast' ? 'fast' : usage.service_tier,
    region: geo && !['global', 'not_available'].includes(geo) ? geo : undefined,
    gaps: [],
  };
}

const Converse = z.object({
  inputTokens: Count,
  outputTokens: Count,
  cacheReadInputTokens: SomeCount,
  cacheReadInputTokenCount: SomeCount,
  cacheWriteInputTokens: SomeCount,
  cacheWriteInputTokenCount: SomeCount,
  cacheDetails: z.array(z.object({ ttl: z.string(), inputTokens: Count })).nullish(),
  serverToolUsage: z.record(z.string(), z.unknown()).nullish(),
  service_tier: z.string().nullish(),
});

export function readBedrock(raw: Record<string, unknown>): Call {
  const usage = Converse.parse(raw);
  const long = (usage.cacheDetails ?? []).reduce(
    (sum, { ttl, inputTokens }) => sum + (ttl === '1h' ? inputTokens : 0),
    0,
  );
  const counts = {
    input: usage.inputTokens,
    cache_read: usage.cacheReadInputTokens || usage.cacheReadInputTokenCount,
    cache_write: without('cache write', usage.cacheWriteInputTokens || usage.cacheWriteInputTokenCount, long),
    cache_write_1h: long,
    output: usage.outputTokens,
  };
  const ranTools = Object.values(usage.serverToolUsage ?? {}).some(Boolean);
  const gaps = ranTools ? ['The host ran tools whose rates are not known.'] : [];
  return { passes: [{ counts }], tier: usage.service_tier, host: 'bedrock', gaps };
}
