import { ApiError, type Findings, type InputOf, invalidRequest } from '@fairfeed/contracts';
import type { costProjection } from '@fairfeed/contracts/models';
import { type Amount, plainRates, priceUsage, type RateSheet, toUsd, type Usage } from '@fairfeed/model-identity';
import { type Catalog, pricingOf } from '../../../knowledge/models/catalog';
import { type Quote, quoteOf } from '../../../knowledge/models/quote';
import { flagOn } from '../../../knowledge/models/retirements';

type Input = InputOf<typeof costProjection>;
type Projection = Findings<typeof costProjection>['projections'][number];

const HORIZON_DAYS = { daily: 1, weekly: 7, monthly: 30, yearly: 365 };
const usd = (amount: Amount): number => toUsd(amount, 4);

function dailyUsage(input: Input): Usage {
  const {
    cached_input_tokens_per_day: cache_read,
    cache_write_tokens_per_day: cache_write,
    tokens_per_request,
  } = input;
  const uncached = input.input_tokens_per_day - cache_read - cache_write;
  if (uncached < 0) {
    const message = 'Cached tokens and cache writes are parts of input_tokens_per_day, and together cannot exceed it.';
    throw invalidRequest({
      parameter: cache_read > 0 ? 'cached_input_tokens_per_day' : 'cache_write_tokens_per_day',
      message,
    });
  }
  if (input.batch && (input.service_tier ?? 'batch') !== 'batch')
    throw invalidRequest({ parameter: 'batch', message: `batch=true contradicts service_tier=${input.service_tier}.` });
  const request = tokens_per_request && Math.ceil(input.input_tokens_per_day / tokens_per_request);
  return {
    counts: { input: uncached, cache_read, cache_write, output: input.output_tokens_per_day, request },
    tier: input.service_tier ?? (input.batch ? 'batch' : 'standard'),
    promptTokens: tokens_per_request ?? 0,
  };
}

function caveatsOf({ deployment }: Quote, { rules }: RateSheet, { promptTokens }: Usage): string[] {
  const context = deployment?.limits.context;
  const longAfter = rules.find(({ tier, above_tokens }) => !tier && above_tokens)?.above_tokens;
  return [
    deployment?.isRegionListed === false &&
      `No source lists rates for ${deployment.region}, so the host's general rates stand in.`,
    !!context &&
      promptTokens > context &&
      `A request of ${promptTokens} tokens does not fit its context of ${context}.`,
    !promptTokens &&
      !!longAfter &&
      `Prompts over ${longAfter} tokens cost more. Give tokens_per_request to count that.`,
    !promptTokens && !!plainRates(rules).request && 'Each request has a fee. Give tokens_per_request to count it.',
  ].filter((caveat) => caveat !== false);
}

function project(requested: string, usage: Usage, input: Input, catalog: Catalog, today: string): Projection {
  const quote = quoteOf(requested, catalog, today);
  if ('reason' in quote) return { model: requested, matched: false, ...quote };
  const { id, name, provider, price, sheet } = quote;
  if (!price || !sheet) {
    const why = `No source gives a believable price for ${quote.subject}.`;
    return { model: id, matched: false, reason: 'price_unknown', why, suggestions: [] };
  }
  const { total, parts, gaps } = priceUsage(sheet, usage);
  const output = parts.find(({ kind }) => kind === 'output')?.amount ?? 0n;
  const over = (days: number): number => usd(total * BigInt(days));
  const pricing = pricingOf(price);
  const isListPrice =
    usage.tier === 'standard' &&
    !usage.promptTokens &&
    parts.every(({ kind }) => kind === 'input' || kind === 'output');
  return {
    model: id,
    name,
    requested,
    provider,
    deployment: quote.ref,
    matched: true,
    rates: { input_per_1m: price.input, output_per_1m: price.output, blended_per_1m: price.blended },
    pricing,
    daily: { input_cost: usd(total - output), output_cost: usd(output), total: over(HORIZON_DAYS.daily) },
    daily_parts: parts.map(({ kind, count, rate, amount }) => ({ kind, count, rate, cost_usd: toUsd(amount) })),
    rate_sources: [...new Set([...pricing.sources, ...(isListPrice ? [] : sheet.sources)])].sort(),
    weekly_total: over(HORIZON_DAYS.weekly),
    monthly_total: over(HORIZON_DAYS.monthly),
    yearly_total: over(HORIZON_DAYS.yearly),
    horizon_total: over(HORIZON_DAYS[input.horizon]),
    deprecation: flagOn(today, quote.notice),
    not_measured: [...gaps, ...caveatsOf(quote, sheet, usage)],
  };
}

export function noModelsMatched(
  misses: readonly { name: string; reason: string; why: string; suggestions: string[] }[],
): ApiError {
  const suggestions = [...new Set(misses.flatMap((miss) => miss.suggestions))];
  const hint = suggestions.length > 0 ? `Did you mean ${suggestions.join(', ')}?` : 'See /api/models for the list.';
  const names = misses.map(({ name }) => `"${name}"`).join(', ');
  const elsewhere = misses.flatMap(({ reason, why }) => (reason === 'not_at_host' ? why : []));
  return new ApiError('no_models_matched', [`No price is known for ${names}.`, ...elsewhere, hint].join(' '), {
    hint,
    suggestions,
  });
}

export function projectCosts(input: Input, catalog: Catalog, today: string): Findings<typeof costProjection> {
  const usage = dailyUsage(input);
  const projections = input.model.map((requested) => project(requested, usage, input, catalog, today));
  const matched = new Map(
    projections.filter((row) => row.matched).map((row) => [row.deployment?.id ?? row.model, row]),
  );
  if (matched.size === 0) {
    throw noModelsMatched(projections.flatMap((row) => (row.matched ? [] : { ...row, name: row.model })));
  }
  const { input_tokens_per_day, output_tokens_per_day, cached_input_tokens_per_day, cache_write_tokens_per_day } =
    input;
  return {
    workload: {
      input_tokens_per_day,
      output_tokens_per_day,
      total_tokens_per_day: input_tokens_per_day + output_tokens_per_day,
      cached_input_tokens_per_day,
      cache_write_tokens_per_day,
      tokens_per_request: input.tokens_per_request ?? null,
      service_tier: usage.tier,
    },
    primary_horizon: input.horizon,
    projections,
    ranked_cheapest_monthly: [...matched.values()]
      .map(({ model, provider, deployment, monthly_total }) => ({ model, provider, deployment, monthly_total }))
      .sort((a, b) => a.monthly_total - b.monthly_total),
    not_measured: [...matched].flatMap(([subject, row]) => row.not_measured.map((note) => `${subject}: ${note}`)),
  };
}
