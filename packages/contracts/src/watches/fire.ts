import { z } from 'zod';
import { StackFinding, StackUnknown } from '../history/stack-verdict';
import { DeploymentRef } from '../models/rows';
import { Gate } from '../security/package-gates';
import { KNOWN_STATES, PRICE_FIELDS, WatchSpec } from './spec';

const model = { model: z.string(), provider: z.string().nullable() };

export const PriceChange = z.object({
  ...model,
  field: z.enum(PRICE_FIELDS),
  from: z.number(),
  to: z.number(),
  delta_pct: z.number(),
});
export type PriceChange = z.infer<typeof PriceChange>;

const PricedModel = z.object({ ...model, inputPrice: z.number(), outputPrice: z.number() });

export const DigestPricing = z.object({
  changed: z.array(PriceChange),
  added: z.array(PricedModel),
  removed: z.array(PricedModel),
  /** The rows of the three lists, before any was cut. */
  total_changes: z.int(),
  truncated: z.boolean(),
});
export type DigestPricing = z.infer<typeof DigestPricing>;

export const WatchMatch = z.discriminatedUnion('type', [
  PriceChange.extend({
    type: z.literal('price'),
    deployment: DeploymentRef.optional(),
    op: z.string(),
    threshold: z.number().optional(),
  }),
  z.object({
    type: z.literal('status'),
    provider: z.string(),
    name: z.string(),
    op: z.string(),
    value: z.enum(KNOWN_STATES).optional(),
    from: z.enum(KNOWN_STATES),
    to: z.enum(KNOWN_STATES),
  }),
  z.object({
    type: z.literal('leaderboard_rank'),
    provider: z.string(),
    op: z.string(),
    threshold: z.int().optional(),
    from_rank: z.int(),
    to_rank: z.int(),
    uptime_pct: z.number(),
  }),
  z.object({
    type: z.literal('digest'),
    cadence: z.enum(['daily', 'weekly']),
    period: z.object({ from: z.string(), to: z.string() }),
    pricing: DigestPricing,
  }),
  z.object({
    type: z.literal('stack'),
    gate: Gate,
    added: z.array(StackFinding),
    resolved: z.array(StackFinding),
    unknowns: z.array(StackUnknown),
  }),
  z.object({ type: z.literal('test') }),
  z.object({ type: z.literal('expiry'), expires_at: z.string() }),
]);
export type WatchMatch = z.infer<typeof WatchMatch>;

/** The body of a webhook. */
export const WatchFire = z.object({
  event: z.enum(['watch.fire', 'watch.test', 'watch.expiring']),
  test: z.literal(true).optional(),
  watch_id: z.string(),
  fired_at: z.string(),
  spec: WatchSpec,
  spec_truncated: z.literal(true).optional().describe("A whole repository's lists are left out of `spec`."),
  match: WatchMatch,
});
export type WatchFire = z.infer<typeof WatchFire>;
