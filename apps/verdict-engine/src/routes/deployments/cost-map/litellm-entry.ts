import {
  type Feature,
  LITELLM_RATE_FIELDS,
  LITELLM_TIER_SUFFIXES,
  type RateListing,
  type RateRule,
  TOKEN_KINDS,
} from '@fairfeed/contracts/models';
import { ANY_REGION, isPlain, plainRates, tidyPrice } from '@fairfeed/model-identity';

export type Entry = Record<string, unknown>;

export interface EntryFacts {
  /** The row that gives LiteLLM's name for the host, the mode, and any uplifts and off-peak hours. */
  row: RateListing;
  /** Those in force today. */
  rules: readonly RateRule[];
  context?: number | null;
  max_output?: number | null;
  features: readonly Feature[];
  sunset?: string | null;
}

const SUPPORTS: Record<Feature, string> = {
  audio: 'supports_audio_input',
  caching: 'supports_prompt_caching',
  json_schema: 'supports_response_schema',
  pdf: 'supports_pdf_input',
  reasoning: 'supports_reasoning',
  tools: 'supports_function_calling',
  vision: 'supports_vision',
};

function rateFields({ tier, above_tokens, rates }: RateRule): [string, number][] {
  const suffix = tier && LITELLM_TIER_SUFFIXES[tier];
  if (tier && !suffix) return [];
  const scope =
    (above_tokens ? `_above_${Math.round(above_tokens / 1000)}k_tokens` : '') + (suffix ? `_${suffix}` : '');
  return TOKEN_KINDS.flatMap((kind) => {
    const rate = rates[kind];
    return rate === undefined ? [] : [[LITELLM_RATE_FIELDS[kind] + scope, tidyPrice(rate / 1e6)] as [string, number]];
  });
}

function offPeakOf({ rules, source }: RateListing): Entry | undefined {
  const rule = source === 'litellm' ? rules.find((each) => each.hours && isPlain(each)) : undefined;
  const windows = rule?.hours?.map(({ from, to, weekdays }) => ({ hours_utc: `${from}-${to}`, weekdays }));
  return rule && { ...Object.fromEntries(rateFields(rule)), windows };
}

/** A deployment under LiteLLM's names, in USD per token. */
export function litellmEntry({ row, rules, context, max_output, features, sunset }: EntryFacts): Entry {
  const { request, web_search: search, input } = plainRates(rules);
  const fast = rules.find(({ tier, above_tokens }) => tier === 'fast' && !above_tokens)?.rates.input;
  const multiples = { us: row.uplifts?.us, fast: fast && input ? tidyPrice(fast / input) : undefined };
  const isAnthropic = row.host === 'anthropic';
  const entry = {
    litellm_provider: row.provider,
    mode: row.mode,
    ...Object.fromEntries(rules.flatMap(rateFields)),
    input_cost_per_request: request,
    search_context_cost_per_query:
      search && Object.fromEntries(['low', 'medium', 'high'].map((size) => [`search_context_size_${size}`, search])),
    off_peak_pricing: offPeakOf(row),
    provider_specific_entry: isAnthropic && (multiples.us || multiples.fast) ? multiples : undefined,
    regional_processing_uplift_multiplier_us: isAnthropic ? undefined : row.uplifts?.us,
    regional_processing_uplift_multiplier_eu: row.uplifts?.eu,
    regional_endpoint_uplift_multiplier: row.uplifts?.[ANY_REGION],
    max_input_tokens: context,
    max_output_tokens: max_output,
    max_tokens: max_output,
    deprecation_date: sunset,
    ...Object.fromEntries(features.map((feature) => [SUPPORTS[feature], true])),
  };
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => value != null));
}
