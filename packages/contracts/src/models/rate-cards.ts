import { z } from 'zod';
import { defineDataset, MAX_AGE } from '../core/dataset';

/** Billed in USD per million tokens. No token is of two kinds. */
export const TOKEN_KINDS = [
  'input',
  'cache_read',
  'cache_write',
  'cache_write_1h',
  'audio_input',
  'audio_cache_read',
  'image_input',
  'video_input',
  'output',
  'reasoning',
  'audio_output',
  'image_output',
] as const;
/** Billed in USD for each. */
export const CALL_KINDS = ['request', 'web_search', 'file_search', 'code_execution'] as const;
export const RATE_KINDS = [...TOKEN_KINDS, ...CALL_KINDS] as const;
export type RateKind = (typeof RATE_KINDS)[number];

export const RateTable = z.partialRecord(z.enum(RATE_KINDS), z.number().nonnegative());
export type RateTable = z.infer<typeof RateTable>;

export const SERVICE_TIERS = ['standard', 'batch', 'flex', 'priority', 'fast'] as const;
export type ServiceTier = (typeof SERVICE_TIERS)[number];

const Clock = z.string().regex(/^\d\d:\d\d$/);

/** Hours of the day in UTC. One that ends at or before its start runs past midnight. Monday is day 1. */
export const RateWindow = z.object({ from: Clock, to: Clock, weekdays: z.array(z.int()).optional() });
export type RateWindow = z.infer<typeof RateWindow>;

/** Rates, and when they apply. Of a tier's rules, those of the last period that is in force count. */
export const RateRule = z.object({
  tier: z.enum(SERVICE_TIERS).optional().describe('Standard when absent.'),
  above_tokens: z.int().positive().optional().describe('For the whole of a request whose prompt is longer.'),
  from: z.iso.date().optional(),
  hours: z.array(RateWindow).optional(),
  rates: RateTable,
});
export type RateRule = z.infer<typeof RateRule>;

export const FEATURES = ['audio', 'caching', 'json_schema', 'pdf', 'reasoning', 'tools', 'vision'] as const;
export type Feature = (typeof FEATURES)[number];

/** In the order in which they get to speak. The last, the table bundled in the genai-prices package, gives list prices only. */
export const RATE_SOURCES = ['litellm', 'models-dev', 'genai-prices-feed', 'genai-prices'] as const;

/** All that one source says of one deployment. */
export const RateListing = z.object({
  source: z.enum(RATE_SOURCES),
  host: z.string(),
  /** The source's own name for the host. */
  provider: z.string(),
  /** As the source spells it. Its model, region and variant are worked out on reading. */
  model: z.string(),
  /** That of the model, or of a fine-tune's base model. */
  lineage: z.string(),
  mode: z.enum(['chat', 'responses', 'completion', 'realtime', 'embedding', 'image_generation']),
  /** Empty where the price is absent or not believable. */
  rules: z.array(RateRule),
  /** Set where the source gives a rate that cannot be right. */
  implausible: z.boolean().optional(),
  /** What the token rates are multiplied by in a region. */
  uplifts: z.record(z.string(), z.number().positive()).optional(),
  context: z.int().positive().optional(),
  max_output: z.int().positive().optional(),
  features: z.array(z.enum(FEATURES)),
  open_weights: z.boolean().optional(),
  retires_on: z.iso.date().optional(),
  successor: z.string().optional(),
});
export type RateListing = z.infer<typeof RateListing>;

export const rateCards = defineDataset({
  name: 'rate-cards',
  summary: 'Every rate, limit and feature that each price source lists for each deployment.',
  record: RateListing,
  key: (row) => `${row.provider} ${row.model}`,
  index: (row) => ({ tags: [row.lineage] }),
  freshWhen: 'any-source',
  // The feed tells a change of price once, under `model-prices`.
  public: false,
});

export const ToolCharge = z.object({
  host: z.string(),
  kind: z.enum(CALL_KINDS),
  usd_per_call: z.number().positive().max(1),
  source_url: z.url(),
  checked_on: z.iso.date(),
});
export type ToolCharge = z.infer<typeof ToolCharge>;

export const toolCharges = defineDataset({
  name: 'tool-charges',
  summary: 'What a host charges for a built-in tool, whatever the model, where no price source says.',
  record: ToolCharge,
  key: (row) => `${row.host} ${row.kind}`,
  maxAgeSeconds: MAX_AGE.curated,
});

/** LiteLLM's name for each rate per token. Its cost map is read by these, and ours is written by them. */
export const LITELLM_RATE_FIELDS: Readonly<Record<(typeof TOKEN_KINDS)[number], string>> = {
  input: 'input_cost_per_token',
  cache_read: 'cache_read_input_token_cost',
  cache_write: 'cache_creation_input_token_cost',
  cache_write_1h: 'cache_creation_input_token_cost_above_1hr',
  audio_input: 'input_cost_per_audio_token',
  audio_cache_read: 'cache_read_input_audio_token_cost',
  image_input: 'input_cost_per_image_token',
  video_input: 'input_cost_per_video_token',
  output: 'output_cost_per_token',
  reasoning: 'output_cost_per_reasoning_token',
  audio_output: 'output_cost_per_audio_token',
  image_output: 'output_cost_per_image_token',
};

export const LITELLM_TIER_SUFFIXES: Partial<Record<ServiceTier, string>> = {
  batch: 'batches',
  flex: 'flex',
  priority: 'priority',
};
