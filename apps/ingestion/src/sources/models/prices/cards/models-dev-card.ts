import type { RateListing } from '@fairfeed/contracts/models';
import { z } from 'zod';
import { Amount, cardOf, type DraftRule } from './card';

const Words = z.string().trim().min(1).nullable().catch(null);

const Rates = z.object({
  input: Amount,
  output: Amount,
  cache_read: Amount,
  cache_write: Amount,
  reasoning: Amount,
  input_audio: Amount,
  output_audio: Amount,
});
const Cost = Rates.extend({
  tiers: z
    .array(Rates.extend({ tier: z.object({ size: z.int().positive() }) }))
    .optional()
    .catch(undefined),
  context_over_200k: Rates.optional().catch(undefined),
});
const FastMode = z.object({
  cost: Rates,
  provider: z.object({ body: z.object({ service_tier: z.string().optional() }).optional() }).optional(),
});

export const ModelsDevRow = z.object({
  host: z.string(),
  id: z.string().min(1),
  name: Words,
  family: Words,
  status: z.string().nullish(),
  release_date: z
    .string()
    .regex(/^\d{4}-\d{2}(-\d{2})?$/)
    .nullable()
    .catch(null),
  open_weights: z.boolean().nullable().catch(null),
  cost: Cost.optional(),
  experimental: z
    .object({ modes: z.object({ fast: FastMode }) })
    .optional()
    .catch(undefined),
  limit: z.object({ context: Amount, input: Amount, output: Amount }).optional(),
  modalities: z.object({ input: z.array(z.string()), output: z.array(z.string()) }).optional(),
  reasoning: z.boolean().optional(),
  structured_output: z.boolean().optional(),
  tool_call: z.boolean().optional(),
});
export type ModelsDevRow = z.infer<typeof ModelsDevRow>;

function ratesOf(cost: z.infer<typeof Rates>): DraftRule['rates'] {
  const { input, output, cache_read, cache_write, reasoning } = cost;
  return {
    input,
    output,
    cache_read,
    cache_write,
    reasoning,
    audio_input: cost.input_audio,
    audio_output: cost.output_audio,
  };
}

function rulesOf({ cost, experimental }: ModelsDevRow): DraftRule[] {
  if (!cost) return [];
  // `context_over_200k` repeats the first tier for older readers, whatever its size.
  const tiers = cost.tiers ?? (cost.context_over_200k ? [{ ...cost.context_over_200k, tier: { size: 200_000 } }] : []);
  const fast = experimental?.modes.fast;
  const fastTier = fast?.provider?.body?.service_tier === 'priority' ? 'priority' : 'fast';
  return [
    { rates: ratesOf(cost) },
    ...tiers.map((rates) => ({ above_tokens: rates.tier.size, rates: ratesOf(rates) })),
    ...(fast ? [{ tier: fastTier, rates: ratesOf(fast.cost) } as const] : []),
  ];
}

export function modelsDevCard(row: ModelsDevRow): RateListing {
  const reads = (modality: string): boolean | undefined => row.modalities?.input.includes(modality);
  // It gives one output rate for a model that draws, and does not say whether that is for the text or the picture.
  const draws = row.modalities?.output.includes('image');
  return cardOf({
    source: 'models-dev',
    provider: row.host,
    model: row.id,
    mode: /embed/i.test(`${row.id} ${row.family}`) ? 'embedding' : draws ? 'image_generation' : 'chat',
    rules: draws ? [] : rulesOf(row),
    context: row.limit?.input ?? row.limit?.context,
    max_output: row.limit?.output,
    features: {
      audio: reads('audio'),
      caching: !!row.cost?.cache_read,
      json_schema: row.structured_output,
      pdf: reads('pdf'),
      reasoning: row.reasoning,
      tools: row.tool_call,
      vision: reads('image'),
    },
    open_weights: row.open_weights ?? undefined,
  });
}
