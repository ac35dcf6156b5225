import { groupBy } from '@fairfeed/contracts';
import {
  LITELLM_RATE_FIELDS,
  LITELLM_TIER_SUFFIXES,
  type RateKind,
  RateListing,
  type RateWindow,
} from '@fairfeed/contracts/models';
import { ANY_REGION } from '@fairfeed/model-identity';
import { z } from 'zod';
import { Amount, cardOf, type DraftRule } from './card';

const Supports = z.boolean().optional().catch(undefined);
const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);

const Span = z.string().regex(/^\d\d:\d\d-\d\d:\d\d$/);
const Hours = z.object({ hours_utc: z.union([Span, z.array(Span)]).optional(), weekdays: z.array(z.int()).optional() });

/** The rates are found among the other fields by their names. */
export const LitellmRow = z.looseObject({
  key: z.string(),
  litellm_provider: z.string().min(1),
  mode: RateListing.shape.mode,
  input_cost_per_token: Amount,
  output_cost_per_token: Amount,
  input_cost_per_request: Amount,
  search_context_cost_per_query: optional(z.object({ search_context_size_medium: Amount })),
  tiered_pricing: optional(
    z.array(
      z.looseObject({
        range: optional(z.array(z.number())),
        input_cost_per_token: Amount,
        output_cost_per_token: Amount,
      }),
    ),
  ),
  off_peak_pricing: optional(Hours.extend({ windows: z.array(Hours).optional() }).loose()),
  scheduled_pricing: optional(z.array(z.looseObject({ effective_at: z.iso.datetime() }))),
  provider_specific_entry: optional(z.object({ us: Amount, fast: Amount })),
  regional_processing_uplift_multiplier_us: Amount,
  regional_processing_uplift_multiplier_eu: Amount,
  regional_endpoint_uplift_multiplier: Amount,
  max_input_tokens: Amount,
  max_output_tokens: Amount,
  deprecation_date: z.iso.date().nullish(),
  successor_model: optional(z.string()),
  supports_audio_input: Supports,
  supports_function_calling: Supports,
  supports_pdf_input: Supports,
  supports_prompt_caching: Supports,
  supports_reasoning: Supports,
  supports_response_schema: Supports,
  supports_vision: Supports,
});
export type LitellmRow = z.infer<typeof LitellmRow>;

const inverse = <Key extends string>(names: Partial<Record<Key, string>>): Map<string, Key> =>
  new Map((Object.entries(names) as [Key, string][]).map(([key, name]) => [name, key]));

const KIND_BY_FIELD = inverse<RateKind>(LITELLM_RATE_FIELDS).set('input_cost_per_token_cache_hit', 'cache_read');
const TIER_BY_SUFFIX = inverse(LITELLM_TIER_SUFFIXES);
const RATE_FIELD = /^(.+?)(?:_above_(\d+)k_tokens)?(?:_(batches|flex|priority))?$/;

/** The rules that the names of some fields spell: `output_cost_per_token_above_200k_tokens_priority`. */
function rulesIn(fields: Record<string, unknown>): DraftRule[] {
  const rates = Object.entries(fields).flatMap(([field, perToken]) => {
    const [, name = '', thousands, suffix = ''] = RATE_FIELD.exec(field) ?? [];
    const kind = KIND_BY_FIELD.get(name);
    if (!kind || typeof perToken !== 'number') return [];
    return { kind, rate: perToken * 1e6, tier: TIER_BY_SUFFIX.get(suffix), above: Number(thousands ?? 0) * 1000 };
  });
  // In one order, whatever that of the fields, so that a row written anew is not a new version.
  rates.sort((a, b) => (a.tier ?? '').localeCompare(b.tier ?? '') || a.above - b.above);
  return [...groupBy(rates, ({ tier, above }) => `${tier} ${above}`).values()].map((group) => ({
    tier: group[0]?.tier,
    above_tokens: group[0]?.above || undefined,
    rates: Object.fromEntries(group.map(({ kind, rate }) => [kind, rate])),
  }));
}

function listedRules(row: LitellmRow): DraftRule[] {
  const ranges = (row.tiered_pricing ?? []).flatMap((range) =>
    rulesIn(range).map((rule) => ({ ...rule, above_tokens: Math.round(range.range?.[0] ?? 0) || undefined })),
  );
  const isBase = row.input_cost_per_token !== undefined;
  const rules = isBase ? [...rulesIn(row), ...ranges.filter(({ above_tokens }) => above_tokens)] : ranges;
  const perCall = {
    request: row.input_cost_per_request,
    web_search: row.search_context_cost_per_query?.search_context_size_medium,
  };
  return rules.map((rule) =>
    rule.tier || rule.above_tokens ? rule : { ...rule, rates: { ...rule.rates, ...perCall } },
  );
}

function windowsOf({ hours_utc = [], weekdays }: z.infer<typeof Hours>): RateWindow[] {
  return [hours_utc].flat().map((span) => ({ from: span.slice(0, 5), to: span.slice(6), weekdays }));
}

/** Off-peak hours, announced prices and the fast mode each give only what differs from the standard rules. */
function derivedRules(row: LitellmRow, standard: readonly DraftRule[]): DraftRule[] {
  const changed = (fields: Record<string, unknown>, period: Partial<DraftRule>): DraftRule[] =>
    standard.map((rule) => {
      const change = rulesIn(fields).find(({ tier, above_tokens }) => !tier && above_tokens === rule.above_tokens);
      return { ...rule, ...period, rates: { ...rule.rates, ...change?.rates } };
    });
  const offPeak = row.off_peak_pricing;
  const fast = row.provider_specific_entry?.fast;
  const faster = ({ rates, ...rule }: DraftRule): DraftRule => ({
    ...rule,
    tier: 'fast',
    rates: { input: rates.input && rates.input * (fast ?? 1), output: rates.output && rates.output * (fast ?? 1) },
  });
  return [
    ...(offPeak ? changed(offPeak, { hours: [offPeak, ...(offPeak.windows ?? [])].flatMap(windowsOf) }) : []),
    ...(row.scheduled_pricing ?? []).flatMap((next) => changed(next, { from: next.effective_at.slice(0, 10) })),
    ...(fast ? standard.map(faster) : []),
  ];
}

export function litellmCard(row: LitellmRow): RateListing {
  const listed = listedRules(row);
  const uplifts = Object.entries({
    us: row.regional_processing_uplift_multiplier_us ?? row.provider_specific_entry?.us,
    eu: row.regional_processing_uplift_multiplier_eu,
    [ANY_REGION]: row.regional_endpoint_uplift_multiplier,
  }).flatMap(([region, uplift]) => (uplift && uplift > 0 ? [[region, uplift] as const] : []));
  return cardOf({
    source: 'litellm',
    provider: row.litellm_provider,
    model: row.key,
    mode: row.mode,
    rules: [
      ...listed,
      ...derivedRules(
        row,
        listed.filter(({ tier }) => !tier),
      ),
    ],
    uplifts: uplifts.length > 0 ? Object.fromEntries(uplifts) : undefined,
    context: row.max_input_tokens,
    max_output: row.max_output_tokens,
    features: {
      audio: row.supports_audio_input,
      caching: row.supports_prompt_caching,
      json_schema: row.supports_response_schema,
      pdf: row.supports_pdf_input,
      reasoning: row.supports_reasoning,
      tools: row.supports_function_calling,
      vision: row.supports_vision,
    },
    retires_on: row.deprecation_date ?? undefined,
    successor: row.successor_model,
  });
}
