import { z } from 'zod';
import { defineDataset, MAX_AGE } from '../core/dataset';
import { defineEndpoint, paid } from '../core/endpoint';
import { filled } from '../core/provenance';

const checked = { source_url: z.string(), checked_on: z.string() };

export const Commitment = z.object({
  id: z.string(),
  investor: z.string(),
  recipient: z.string(),
  amount_usd_max: z.number().describe('The most that was announced, which may not all have been paid.'),
  silicon_dependency: z
    .string()
    .nullable()
    .describe('The chips that the deal ties the recipient to, where the source says.'),
  investor_silicon_brand: z.string().nullable(),
  note: z.string().nullable(),
  ...checked,
});
export type Commitment = z.infer<typeof Commitment>;

export const fundingCommitments = defineDataset({
  name: 'funding-commitments',
  summary: 'Announced investments in AI companies, and the chips that they are tied to.',
  record: Commitment,
  key: (commitment) => commitment.id,
  maxAgeSeconds: MAX_AGE.curated,
});

export const CapitalCycle = z.object({
  id: z.string(),
  name: z.string(),
  peak_capex_pct_gdp: z.number().nullable().describe('Null for a cycle led by share prices rather than by building.'),
  annual_capex_usd_b: z.number().nullable(),
  in_progress: z.boolean(),
  note: z.string().nullable(),
  ...checked,
});
export type CapitalCycle = z.infer<typeof CapitalCycle>;

export const capitalCycles = defineDataset({
  name: 'capital-cycles',
  summary: 'Great buildouts, by their peak yearly investment as a share of GDP.',
  record: CapitalCycle,
  key: (cycle) => cycle.id,
  maxAgeSeconds: MAX_AGE.curated,
});

export const fundingExposure = defineEndpoint({
  path: '/api/premium/funding/exposure',
  summary: "Show how far AI investments are tied to one chip maker, and flow back to the investor's own chips.",
  notes: [
    'An investor is `fully-circular` when 85% or more of its commitments, by count, are tied to its own chips. It ' +
      'is `partial-loop` from 25%, and otherwise `agnostic`. With one commitment it is `insufficient-data`.',
    'The commitments come from the curated file `funding-commitments.yaml`, and with fewer than three the answer ' +
      'is a free `insufficient_data`. The bundled ones are a small selection from news reports, and one may have ' +
      'changed since its report.',
  ],
  access: paid(5),
  datasets: [fundingCommitments],
  response: z.object({
    capturedAt: filled.capturedAt,
    total_commitments: z.int(),
    total_amount_usd_max: z.number(),
    silicon_concentration: z.array(
      z.object({
        silicon_dependency: z.string(),
        commitment_count: z.int(),
        total_amount_usd_max: z.number(),
        share_of_total_pct: z.number(),
      }),
    ),
    circular_exposure: z.array(
      z.object({
        investor: z.string(),
        investor_silicon_brand: z.string().nullable(),
        total_commitments: z.int(),
        total_amount_usd_max: z.number(),
        commitments_to_own_silicon: z.int(),
        circular_ratio_by_count: z.number(),
        circular_ratio_by_amount: z.number(),
        loop_classification: z.enum(['fully-circular', 'partial-loop', 'agnostic', 'insufficient-data']),
      }),
    ),
    top_recipients: z.array(
      z.object({
        recipient: z.string(),
        inbound_commitments: z.int(),
        inbound_amount_usd_max: z.number(),
        investors: z.array(z.string()),
      }),
    ),
    co_investor_pairs: z.array(
      z.object({ investor_a: z.string(), investor_b: z.string(), shared_recipients: z.array(z.string()) }),
    ),
    commitments: z.array(Commitment).describe('All that the figures rest on. It is a selection, not the market.'),
    attribution: filled.attribution,
  }),
});

export const capexCycleVerdict = defineEndpoint({
  path: '/api/premium/ai-capex-cycle-verdict',
  summary: 'Rank the AI buildout against earlier ones, by peak investment as a share of GDP.',
  notes: [
    'The buildout is `UNPRECEDENTED` at rank 1, `EXTREME` in the top third, `ELEVATED` in the second third, and ' +
      'otherwise `MODERATE`.',
    'The cycles come from the curated file `capital-cycles.yaml`. A verdict needs one cycle in progress and three ' +
      'earlier ones, and is a free `insufficient_data` without them.',
    "The bundled cycles all come from one investor's table. Other authors' shares of GDP differ enough to change " +
      'the verdict.',
  ],
  access: paid(1),
  datasets: [capitalCycles],
  response: z.object({
    verdict_kind: z.literal('capex_cycle_analog'),
    verdict: z.enum(['MODERATE', 'ELEVATED', 'EXTREME', 'UNPRECEDENTED']),
    ranked_dimension: z.literal('peak_capex_pct_gdp'),
    current_cycle: CapitalCycle,
    current_rank: z.int(),
    total_ranked: z.int(),
    exceeds_all_priors: z.boolean(),
    ranking: z.array(CapitalCycle.extend({ is_current: z.boolean() })),
    closest_analog: z.object({
      cycle_id: z.string(),
      name: z.string(),
      peak_capex_pct_gdp: z.number(),
      distance: z.number(),
    }),
    sentiment_outliers: z.array(CapitalCycle),
    not_yet_measurable: z.array(z.string()),
    caveats: z.array(z.string()),
    interpretation: z.string(),
    captured_at: filled.capturedAt,
    attribution: filled.attribution,
  }),
});
