// Parameters and rows that several routes share.
import { z } from 'zod';
import { day } from '../core/date-input';
import { choice, flag, integer, text } from '../core/input';
import { RATE_KINDS } from './rate-cards';

export const TASKS = ['code', 'reasoning', 'creative', 'general'] as const;
export const Task = z.enum(TASKS);
export type Task = z.infer<typeof Task>;

export const taskParameter = choice(TASKS, { coding: 'code' }).default('general').describe('What the model is for.');
export const modelParameter = text().describe('A model or a deployment, in any spelling: `gpt-4o`, `azure/eu/gpt-4o`.');
export const asOfParameter = day().optional().describe('Answer from what was known at the end of this day.');
export const allowPreview = flag()
  .default(false)
  .describe('With `true`, preview and experimental models are ranked too.');
export const tokenCount = integer({ max: 1e15 });

/** A model at a host. `id` can be given wherever a model is named. */
export const DeploymentRef = z.object({
  id: z.string(),
  model: z.string(),
  host: z.string(),
  region: z.string().nullable(),
});
export type DeploymentRef = z.infer<typeof DeploymentRef>;

/** Where a source gives another rate, limit or date than the one that is answered. */
export const Dispute = z.object({
  field: z.string(),
  source: z.string(),
  value: z.union([z.number(), z.string()]).nullable(),
});
export type Dispute = z.infer<typeof Dispute>;

export const MissReason = z.enum(['model_not_found', 'not_at_host']);

/** One kind of token or call, with the rate at which it is billed: per million tokens, or per call. */
export const CostPart = z.object({
  kind: z.enum(RATE_KINDS),
  count: z.int(),
  rate: z.number().nullable(),
  cost_usd: z.number(),
});

export const PriceBasis = z.enum(['maker', 'host_median', 'reseller_median', 'deployment']);

/** The price that speaks for a model. */
export const Pricing = z.object({
  input: z.number(),
  output: z.number(),
  blended: z.number(),
  currency: z.literal('USD'),
  unit: z.literal('per_1m_tokens'),
  basis: PriceBasis,
  sources: z.array(z.string()),
  /** The next source's price, where it is over 10% away. */
  disputed_by: z.object({ source: z.string(), input: z.number(), output: z.number() }).nullable(),
});
export type Pricing = z.infer<typeof Pricing>;

export const Tier = z.enum(['budget', 'mid', 'flagship']);
export type Tier = z.infer<typeof Tier>;

export const RetirementStatus = z.enum(['announced', 'deprecated', 'sunsetted']);
export type RetirementStatus = z.infer<typeof RetirementStatus>;

export const DeprecationFlag = z.object({
  flagged: z.boolean(),
  status: RetirementStatus.nullable(),
  sunset_date: z.string().nullable(),
});
export type DeprecationFlag = z.infer<typeof DeprecationFlag>;

/** Every named benchmark, with null where the model has no score. */
export const Scores = z.record(z.string(), z.number().nullable());

/** Stands beside a quality that may be estimated. */
export const provisionalQuality = {
  provisional: z
    .boolean()
    .describe(
      'The quality is estimated from other scores, since the model lacks an index or, for code, a SWE-bench run.',
    ),
  quality_interval: z
    .object({ low: z.number(), high: z.number() })
    .nullable()
    .describe('Holds a provisional quality about 9 times in 10.'),
};

/** Scores lag releases, so every ranking says how far they reach. */
export const scoreCoverage = {
  scores_as_of: z.string().nullable(),
  unscored_newer: z.array(
    z.object({ model_id: z.string(), provider: z.string().nullable(), released: z.string().nullable() }),
  ),
};

export const Counts = z.record(z.string(), z.int());
