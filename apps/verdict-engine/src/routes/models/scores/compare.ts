import type { Findings, InputOf } from '@fairfeed/contracts';
import { NAMED_BENCHMARKS, type compareModels } from '@fairfeed/contracts/models';
import { pricingOf, tierOf, type Catalog } from '../../../knowledge/models/catalog';
import { disputesOf } from '@fairfeed/model-identity';
import { quoteOf } from '../../../knowledge/models/quote';
import { flagOn } from '../../../knowledge/models/retirements';
import type { Operations } from '../../../knowledge/providers/operations';
import type { Capability } from '../../../knowledge/scores/capability';
import { namedScores } from '../../../knowledge/scores/scorebook';
import { noModelsMatched } from '../prices/cost-projection';

type Comparison = Findings<typeof compareModels>;

export interface ComparisonFacts {
  catalog: Catalog;
  capability: Capability;
  operations: Operations;
}

function describe(requested: string, facts: ComparisonFacts, today: string): Comparison['models'][number] {
  const { catalog, capability, operations } = facts;
  const quote = quoteOf(requested, catalog, today);
  if ('reason' in quote) return { matched: false, id: requested, ...quote };
  const { id, name, provider, price, deployment, isBare } = quote;
  const model = catalog.find(id);
  // A fine-tune does not score as its base model does.
  const isStock = deployment?.variant !== 'fine-tune';
  const scored = isStock ? capability.scorebook.representativeOf(id) : null;
  return {
    matched: true,
    requested,
    id,
    name,
    provider,
    deployment: quote.ref,
    tier: price && tierOf(price),
    pricing: price && pricingOf(price),
    context_window: deployment?.limits.context ?? (isBare && model ? catalog.profile(model).contextWindow : null),
    disputes: deployment ? disputesOf(deployment, today) : [],
    status: operations.stateOf(isBare ? model?.maker?.host : deployment?.host),
    deprecation: flagOn(today, quote.notice),
    capability_index: isStock ? (capability.ratingOf(id)?.index ?? null) : null,
    scored_as: scored && scored.id !== id ? scored.id : null,
    benchmarks: namedScores(scored),
  };
}

export function compare(input: InputOf<typeof compareModels>, facts: ComparisonFacts, today: string): Comparison {
  const models = input.ids.map((requested) => describe(requested, facts, today));
  const matched = [
    ...new Map(models.filter((row) => row.matched).map((row) => [row.deployment?.id ?? row.id, row])).values(),
  ];
  if (matched.length === 0)
    throw noModelsMatched(models.flatMap((row) => (row.matched ? [] : { ...row, name: row.id })));

  const rankOn = (benchmark: string): { name: string; score: number }[] =>
    matched
      .flatMap(({ name, benchmarks: { [benchmark]: score } }) => (score == null ? [] : { name, score }))
      .sort((a, b) => b.score - a.score);
  return {
    benchmark_keys: [...NAMED_BENCHMARKS],
    models,
    rankings: {
      cheapest_blended: matched
        .flatMap(({ name, pricing }) => (pricing ? { name, blended: pricing.blended } : []))
        .sort((a, b) => a.blended - b.blended),
      most_context: matched
        .flatMap(({ name, context_window }) => (context_window ? { name, context_window } : []))
        .sort((a, b) => b.context_window - a.context_window),
      by_benchmark: Object.fromEntries(NAMED_BENCHMARKS.map((benchmark) => [benchmark, rankOn(benchmark)])),
    },
  };
}
