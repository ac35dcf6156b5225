import { ApiError, type Findings, type InputOf } from '@fairfeed/contracts';
import type { costProjection } from '@fairfeed/contracts/models';
import Big from 'big.js';
import { pricingOf, type Catalog } from '../../../knowledge/models/catalog';
import { flagOn } from '../../../knowledge/models/retirements';

type Projection = Findings<typeof costProjection>['projections'][number];

const HORIZON_DAYS = { daily: 1, weekly: 7, monthly: 30, yearly: 365 };

export const costOf = (tokens: number, usdPerMillion: number): Big => new Big(tokens).times(usdPerMillion).div(1e6);
export const usd = (amount: Big): number => amount.round(4).toNumber();

function project(
  requested: string,
  input: InputOf<typeof costProjection>,
  catalog: Catalog,
  today: string,
): Projection {
  const model = catalog.find(requested);
  if (!model) {
    return {
      model: requested,
      matched: false,
      reason: 'model_not_found',
      suggestions: catalog.book.suggest(requested),
    };
  }
  const price = catalog.book.priceOf(model);
  if (!price) return { model: model.id, matched: false, reason: 'price_unknown', suggestions: [] };

  const inputCost = costOf(input.input_tokens_per_day, price.input);
  const outputCost = costOf(input.output_tokens_per_day, price.output);
  const over = (days: number): number => usd(inputCost.plus(outputCost).times(days));
  const { name, provider } = catalog.profile(model);
  return {
    model: model.id,
    name,
    requested,
    provider,
    matched: true,
    rates: { input_per_1m: price.input, output_per_1m: price.output, blended_per_1m: price.blended },
    pricing: pricingOf(price),
    daily: { input_cost: usd(inputCost), output_cost: usd(outputCost), total: over(HORIZON_DAYS.daily) },
    weekly_total: over(HORIZON_DAYS.weekly),
    monthly_total: over(HORIZON_DAYS.monthly),
    yearly_total: over(HORIZON_DAYS.yearly),
    horizon_total: over(HORIZON_DAYS[input.horizon]),
    deprecation: flagOn(today, catalog.retirementOf(model)),
  };
}

export function noModelsMatched(misses: readonly { name: string; suggestions: string[] }[]): ApiError {
  const suggestions = [...new Set(misses.flatMap((miss) => miss.suggestions))];
  const hint = suggestions.length > 0 ? `Did you mean ${suggestions.join(', ')}?` : 'See /api/models for the list.';
  const names = misses.map(({ name }) => `"${name}"`).join(', ');
  return new ApiError('no_models_matched', `No price is known for ${names}. ${hint}`, { hint, suggestions });
}

export function projectCosts(
  input: InputOf<typeof costProjection>,
  catalog: Catalog,
  today: string,
): Findings<typeof costProjection> {
  const projections = input.model.map((requested) => project(requested, input, catalog, today));
  const matched = new Map(projections.filter((row) => row.matched).map((row) => [row.model, row]));
  if (matched.size === 0) {
    throw noModelsMatched(projections.flatMap((row) => (row.matched ? [] : { ...row, name: row.model })));
  }
  const { input_tokens_per_day, output_tokens_per_day } = input;
  return {
    workload: {
      input_tokens_per_day,
      output_tokens_per_day,
      total_tokens_per_day: input_tokens_per_day + output_tokens_per_day,
    },
    primary_horizon: input.horizon,
    projections,
    ranked_cheapest_monthly: [...matched.values()]
      .map(({ model, provider, monthly_total }) => ({ model, provider, monthly_total }))
      .sort((a, b) => a.monthly_total - b.monthly_total),
  };
}
