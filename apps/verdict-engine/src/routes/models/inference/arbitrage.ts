import { round, type Findings, type InputOf } from '@fairfeed/contracts';
import type { inferenceArbitrage } from '@fairfeed/contracts/models';
import { median, tidyPrice } from '@fairfeed/model-identity';
import { hostsIn, sortOffers, type MatrixRow } from './matrix';

type Arbitrage = Findings<typeof inferenceArbitrage>;
type Spread = Arbitrage['models'][number];

const TOP_COUNT = 10;

/** A saving between two prices is no surer than the less sure of them. */
function spreadOf({ offers: all, freeHosts, disputedHosts, ...heading }: MatrixRow): Spread[] {
  const offers = all.filter(({ provider }) => !disputedHosts.includes(provider));
  const [cheapest, dearest] = [offers[0], offers.at(-1)];
  if (!cheapest || !dearest) return [];
  const timed = offers.filter(({ outputTPS }) => outputTPS !== null);
  const spread = tidyPrice(dearest.blendedPrice - cheapest.blendedPrice);
  return [
    {
      ...heading,
      offer_count_paid: offers.length,
      free_tier_offers: freeHosts,
      cheapest_paid: cheapest,
      most_expensive_paid: dearest,
      median_paid_blended: median(offers.map(({ blendedPrice }) => blendedPrice)),
      spread_usd: spread,
      savings_pct: round((100 * spread) / dearest.blendedPrice, 2),
      fastest_tps: sortOffers(timed, 'tps_desc')[0] ?? null,
      cheapest_with_tps: timed[0] ?? null,
    },
  ];
}

/** A host wins nothing on a model that it alone sells. */
function rollUp(rows: readonly MatrixRow[], spreads: readonly Spread[]): Arbitrage['provider_rollup'] {
  const contested = spreads.filter((spread) => spread.offer_count_paid > 1);
  const tallies = hostsIn(rows).map((provider) => ({
    provider,
    appearances_paid: rows.filter(({ offers }) => offers.some((offer) => offer.provider === provider)).length,
    cheapest_count: contested.filter((spread) => spread.cheapest_paid.provider === provider).length,
    top_tps_count: contested.filter((spread) => spread.fastest_tps?.provider === provider).length,
    free_tier_count: rows.filter(({ freeHosts }) => freeHosts.includes(provider)).length,
  }));
  const valueOf = (tally: (typeof tallies)[number]): number => tally.cheapest_count + tally.top_tps_count / 2;
  const best = Math.max(...tallies.map(valueOf));
  return tallies
    .map((tally) => ({ ...tally, value_score: best > 0 ? round((100 * valueOf(tally)) / best, 1) : 0 }))
    .sort((a, b) => b.value_score - a.value_score);
}

export function findArbitrage(input: InputOf<typeof inferenceArbitrage>, rows: readonly MatrixRow[]): Arbitrage {
  const spreads = rows.flatMap(spreadOf).sort((a, b) => b.savings_pct - a.savings_pct);
  const models = spreads.filter((spread) => spread.offer_count_paid > 1 && spread.savings_pct >= input.min_savings_pct);
  return {
    filter: { family: input.family ?? null, min_savings_pct: input.min_savings_pct },
    models_in_matrix: rows.length,
    tracked_providers: hostsIn(rows),
    models,
    disputed: rows.flatMap(({ modelId, modelName, family, offers, disputedHosts }) => {
      const apart = offers.filter(({ provider }) => disputedHosts.includes(provider));
      return apart.length > 0 ? { modelId, modelName, family, offers: apart } : [];
    }),
    top_arbitrage: models.slice(0, TOP_COUNT),
    provider_rollup: rollUp(rows, spreads),
  };
}
