import { z } from 'zod';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, decimal, flag, text } from '../core/input';
import { filled } from '../core/provenance';
import { modelPrices } from './datasets';
import { asOfParameter, modelParameter, tokenCount } from './rows';

export const InferenceOffer = z.object({
  provider: z.string(),
  kind: z.enum(['maker', 'host', 'reseller']),
  providerModelId: z.string(),
  blendedPrice: z.number(),
  inputPrice: z.number(),
  outputPrice: z.number(),
  contextWindow: z.int().nullable(),
  outputTPS: z.number().nullable(),
  features: z.array(z.string()),
  url: z.string().nullable(),
  note: z.string().nullable(),
  source: z.string(),
});
export type InferenceOffer = z.infer<typeof InferenceOffer>;

const modelHeading = { modelId: z.string(), modelName: z.string(), family: z.string().nullable() };
const UNCONFIRMED =
  "Left out of the ranking: far below the other hosts' prices, and no second source lists a price near it.";
const unconfirmed_offers = z.array(InferenceOffer).describe(UNCONFIRMED);
const resellers = flag().default(false).describe('Count routers, gateways and other resellers too.');
const family = text().optional().describe('A family or maker, such as `llama` or `meta`.');
const aliases = { include_resellers: 'resellers' };

export const inferenceProviders = defineEndpoint({
  path: '/api/inference-providers',
  summary: 'List what each host asks for the tracked open-weight models.',
  notes: [
    'Resellers are left out unless you ask for them, and so is any host that has withdrawn the model. Throughput ' +
      "is the Hugging Face router's latest probe, and is null elsewhere.",
    "An offer under a third of the hosts' median is unconfirmed. Among two or three hosts, the bound is a tenth " +
      "of the dearest. The maker's offer is exempt, and so is one where another live source lists the model at no " +
      'more than 1.5 times its price. Unconfirmed offers are shown apart, and win no ranking or verdict.',
    'These rules also set aside some real bargains. An ordinary price of a service that has closed passes, ' +
      'because no source says that it has. So confirm a price at the host before you move to it.',
  ],
  access: free,
  datasets: [modelPrices],
  aliases,
  query: z.object({ family, all: flag().default(false).describe('Add every other open-weight model.'), resellers }),
  response: z.object({
    source: filled.source,
    lastUpdated: filled.capturedAt,
    tracked_providers: z.array(z.string()),
    count: z.int(),
    models: z.array(
      z.object({
        ...modelHeading,
        paramsB: z.number().nullable(),
        license: z.null(),
        openWeights: z.literal(true),
        offers: z.array(InferenceOffer),
        unconfirmed_offers,
      }),
    ),
    attribution: filled.attribution,
  }),
});

export const OFFER_SORTS = ['blended', 'input', 'output', 'tps_desc'] as const;

export const cheapestHost = defineEndpoint({
  path: '/api/inference-providers/cheapest',
  summary: 'Name the cheapest, or fastest, host of a model.',
  access: free,
  datasets: [modelPrices],
  aliases,
  query: z.object({ model: modelParameter, sort: choice(OFFER_SORTS).default('blended'), resellers }),
  response: z.object({
    ...modelHeading,
    sortBy: z.enum(OFFER_SORTS),
    cheapest: InferenceOffer,
    top3: z.array(InferenceOffer),
    unconfirmed_offers,
    attribution: filled.attribution,
  }),
  example: () => ({ query: { model: 'llama-4-maverick' } }),
});

const HostCost = z.object({
  provider: z.string(),
  monthly_cost_usd: z.number(),
  output_tps: z.number().nullable(),
  input_per_1m: z.number(),
  output_per_1m: z.number(),
  source: z.string(),
  note: z.string().nullable(),
});

export const inferenceCostVerdict = defineEndpoint({
  path: '/api/premium/inference/cost-verdict',
  summary: 'Say where a monthly workload on one model costs least, and what moving saves.',
  notes: [
    '`monthly_tokens` is split evenly between input and output. The cheapest host stands first, then the fastest, ' +
      'and then the maker. Any listed model is accepted, open or not. `/api/inference-providers` says which offers ' +
      'count.',
  ],
  access: paid(1, { freeSibling: '/api/inference-providers/cheapest' }),
  datasets: [modelPrices],
  aliases,
  query: z.object({
    model: modelParameter,
    monthly_tokens: tokenCount.optional().describe('Split evenly. Required unless the next two are given.'),
    input_tokens: tokenCount.optional().describe('A month. Give it with `output_tokens`.'),
    output_tokens: tokenCount.optional(),
    current_provider: text().optional(),
    resellers,
    as_of: asOfParameter,
  }),
  response: z.object({
    verdict_kind: z.literal('inference_cost'),
    model: z.string(),
    as_of: filled.dayAsked,
    cheapest: HostCost,
    current: HostCost.nullable(),
    savings: z.object({ vs_current_usd: z.number().nullable(), vs_current_pct: z.number().nullable() }),
    ranked: z.array(HostCost),
    unconfirmed: z.array(HostCost).describe(UNCONFIRMED),
    fastest: HostCost.nullable(),
    assumptions: z.object({ input_tokens: z.number(), output_tokens: z.number(), split: z.enum(['50/50', 'exact']) }),
    recommendation: z.string(),
    why: z.string(),
    not_measured: z.array(z.string()),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { model: 'llama-4-maverick', monthly_tokens: 500_000_000, current_provider: 'together' } }),
});

const Spread = z.object({
  ...modelHeading,
  paramsB: z.number().nullable(),
  offer_count_paid: z.int(),
  /** Hosts that list a price of 0. */
  free_tier_offers: z.array(z.string()),
  unconfirmed_offers,
  cheapest_paid: InferenceOffer,
  most_expensive_paid: InferenceOffer,
  median_paid_blended: z.number(),
  spread_usd: z.number(),
  savings_pct: z.number(),
  fastest_tps: InferenceOffer.nullable(),
  cheapest_with_tps: InferenceOffer.nullable(),
});

export const inferenceArbitrage = defineEndpoint({
  path: '/api/premium/inference-providers/arbitrage',
  summary: 'Find the open-weight models whose price differs most between hosts.',
  notes: [
    '`savings_pct` is (dearest − cheapest) / dearest, for a model with two or more paid hosts whose prices are ' +
      'undisputed. `/api/inference-providers` says which offers count.',
    "A host's `value_score` is the times that it is cheapest plus half the times that it is fastest, scaled so " +
      'that the best host has 100.',
  ],
  access: paid(1, { freeSibling: '/api/inference-providers/cheapest' }),
  datasets: [modelPrices],
  query: z.object({ family, min_savings_pct: decimal({ max: 100 }).default(20) }),
  response: z.object({
    capturedAt: filled.capturedAt,
    filter: z.object({ family: z.string().nullable(), min_savings_pct: z.number() }),
    matrix_last_updated: filled.capturedAt,
    models_in_matrix: z.int(),
    tracked_providers: z.array(z.string()),
    models: z.array(Spread),
    disputed: z
      .array(z.object({ ...modelHeading, offers: z.array(InferenceOffer) }))
      .describe('Prices left out of every spread, because another source lists one over 10% away.'),
    top_arbitrage: z.array(Spread),
    provider_rollup: z.array(
      z.object({
        provider: z.string(),
        appearances_paid: z.int(),
        cheapest_count: z.int(),
        top_tps_count: z.int(),
        free_tier_count: z.int(),
        value_score: z.number(),
      }),
    ),
    attribution: filled.attribution,
  }),
});
