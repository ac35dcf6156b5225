import { z } from 'zod';
import { MAX_AGE } from '../core/dataset';
import { defineEndpoint, paid } from '../core/endpoint';
import { commaList, integer, text } from '../core/input';
import { daysBack } from '../core/window';
import { modelPrices } from '../models/datasets';
import { DeploymentRef } from '../models/rows';
import { Gate, pinnedPackages } from '../security/package-gates';

export const MAX_STACK_PACKAGES = 50;

/** The lists that describe a stack, for its verdict and for a watch on it. */
export const stackLists = {
  models: commaList(text(), { min: 0, max: 25 }).default([]),
  providers: commaList(text(), { min: 0, max: 25 }).default([]),
  packages: pinnedPackages(MAX_STACK_PACKAGES, 0).default([]),
};

export const StackFinding = z.object({
  id: z.string().describe('The same for as long as the finding and its effect are.'),
  kind: z.enum(['retirement', 'price_move', 'delisting', 'outage', 'flaw', 'lookalike']),
  subject: z.string(),
  deployment: DeploymentRef.optional(),
  effect: z.enum(['block', 'hold', 'info']),
  detail: z.string(),
  replacement: z
    .object({
      kind: z.enum(['model', 'provider', 'version']),
      name: z.string(),
      why: z.string(),
      deployment: DeploymentRef.optional(),
      chosen_by: z.enum(['host', 'fairfeed']).optional().describe('For a model: who named it.'),
    })
    .nullable(),
});
export type StackFinding = z.infer<typeof StackFinding>;

export const StackUnknown = z.object({
  kind: z.enum(['model', 'provider', 'package']),
  subject: z.string(),
  reason: z.string(),
});
export type StackUnknown = z.infer<typeof StackUnknown>;

export const stackVerdict = defineEndpoint({
  path: '/api/premium/stack-verdict',
  summary: 'Gate a stack of models, providers and packages on retirements, price moves, outages and flaws.',
  notes: [
    'The gate is `BLOCK` if any finding blocks. It is `HOLD` if any finding holds, or if anything is under ' +
      '`unknowns`. Otherwise it is `GO`. If nothing could be assessed, the call is free.',
    'A `retirement` blocks once the model is shut down, and holds if it is within 60 days or has no date. A ' +
      '`price_move` holds if the blended price rose by 20% or more within `since_days`. A `delisting` always holds. ' +
      'Other retirements and price moves are `info`.',
    'An `outage` blocks if the provider is down or an incident calls for failover, and holds if it is degraded. A ' +
      '`flaw` blocks if it is malware, or is exploited and has no fix. Any other flaw that applies holds.',
    "`replacement` is the host's named successor, or else a substitute chosen as for " +
      '`/api/premium/model-migration-verdict`. After a price rise, only a cheaper model that scores as well counts. ' +
      'For a model that has left every list, it is the best general route. For an outage, it is the operational ' +
      'provider with the best route. For a flaw, it is the lowest fix that no advisory covers.',
    'A bare model name is judged at each of `providers` that hosts it. The answer rests only on the data that its ' +
      'lists call for.',
  ],
  access: paid(5),
  maxAgeSeconds: MAX_AGE.daily,
  query: z.object({
    ...stackLists,
    since_days: integer({ min: 1, max: 365 }).default(14).describe('How far back price moves count.'),
  }),
  window: ({ models, since_days }, now) => (models.length ? daysBack(modelPrices, since_days, now) : undefined),
  gate: true,
  response: z.object({
    verdict_kind: z.literal('stack'),
    gate: Gate,
    counts: z.object({ block: z.int(), hold: z.int(), info: z.int(), unknown: z.int(), assessed: z.int() }),
    deployments: z.array(DeploymentRef).describe('Those that were assessed.'),
    findings: z.array(StackFinding),
    unknowns: z.array(StackUnknown),
    why: z.string(),
    not_measured: z.array(z.string()),
  }),
  example: () => ({ query: { models: 'gpt-4o', providers: 'openai,anthropic', packages: 'langflow@1.2.0' } }),
});
