import { z } from 'zod';
import { Attribution } from './attribution';
import { NoChargeReason } from './errors';
import { Page } from './shaping';

export const Freshness = z.object({
  as_of: z.string().nullable(),
  max_age_seconds: z.number().nullable(),
  fresh: z.boolean(),
});
export type Freshness = z.infer<typeof Freshness>;

export const Evidence = z.object({ source: z.string(), captured_at: z.string(), sha256: z.string() });
export type Evidence = z.infer<typeof Evidence>;

export const Coverage = z.object({
  from: z.string(),
  to: z.string(),
  requested_days: z.int(),
  covered_days: z.int().describe('How many of those days the data behind the answer knows of.'),
  first_covered: z.string().nullable(),
  last_covered: z.string().nullable(),
});
export type Coverage = z.infer<typeof Coverage>;

/** What every answer built from data carries beside the endpoint's own fields. */
export const DataEnvelope = z.object({
  freshness: Freshness,
  evidence: z.array(Evidence),
  stale: z.literal(true).optional(),
  attribution: Attribution.optional().describe('One block for every source in the evidence.'),
  empty_reason: z
    .string()
    .optional()
    .describe('What an empty answer lacks and, if known, from when the route will answer.'),
  ignored_parameters: z.array(z.string()).optional().describe('The parameters that the route does not know.'),
  page: Page.optional().describe('Where `limit` or `offset` has cut a list.'),
});

export const Billing = z.object({
  credits_charged: z.int(),
  credits_remaining: z.int(),
  no_charge_reason: NoChargeReason.optional(),
});
export type Billing = z.infer<typeof Billing>;

/** What the gateway adds to a preview. */
export const PreviewEnvelope = z.object({
  preview: z.literal(true),
  rate_limit: z.object({ limit: z.int(), remaining: z.int(), scope: z.literal('per IP per UTC day') }),
  upgrade: z.object({ premium_endpoint: z.string(), credits: z.int(), how_to_pay: z.string() }),
});
