import { z } from 'zod';
import { day } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, integer, text } from '../core/input';
import { filled } from '../core/provenance';
import { modelDeprecations, modelPrices } from './datasets';
import { Counts, DeploymentRef, DeprecationFlag, modelParameter, RetirementStatus } from './rows';

export const Deprecation = z.object({
  id: z.string(),
  provider: z.string(),
  model: z.string(),
  modelDisplay: z.string().nullable(),
  status: RetirementStatus,
  announcedDate: z.string().nullable(),
  deprecationDate: z.string().nullable(),
  sunsetDate: z.string().nullable(),
  replacement: z.string().nullable(),
  notes: z.string().nullable(),
  sourceUrl: z.string().nullable(),
  regions: z.array(z.string()).nullable().describe('Null where the date holds in every region.'),
});
export type Deprecation = z.infer<typeof Deprecation>;

const provider = text().optional().describe('The host that retires the model.');

export const listDeprecations = defineEndpoint({
  path: '/api/model-deprecations',
  summary: 'List the models that each host has retired or will retire.',
  access: free,
  datasets: [modelDeprecations],
  query: z.object({ provider, status: choice(RetirementStatus.options as [RetirementStatus]).optional() }),
  response: z.object({
    source: filled.source,
    lastUpdated: filled.capturedAt,
    count: z.int(),
    deprecations: z.array(Deprecation),
    attribution: filled.attribution,
  }),
});

export const deprecationTimeline = defineEndpoint({
  path: '/api/premium/model-deprecations/timeline',
  summary: 'Retirements by urgency, each with its chain of replacements.',
  access: paid(1, { freeSibling: '/api/model-deprecations' }),
  datasets: [modelDeprecations],
  query: z.object({
    within_days: integer({ min: 7, max: 730 }).optional().describe('Either side of today.'),
    provider,
  }),
  response: z.object({
    capturedAt: filled.capturedAt,
    filter: z.object({ within_days: z.int().nullable(), provider: z.string().nullable() }),
    total_in_registry: z.int(),
    returned_count: z.int(),
    entries: z.array(
      Deprecation.extend({
        days_until_deprecation: z.int().nullable(),
        days_until_sunset: z.int().nullable(),
        days_since_sunset: z.int().nullable(),
        urgency_band: z.string(),
        migration_chain: z.array(z.string()),
      }),
    ),
    summary: z.object({ by_provider: Counts, by_urgency_band: Counts }),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { within_days: 90 } }),
});

const MigrationSide = z.object({
  id: z.string(),
  name: z.string(),
  cost_blended_per_1m: z.number().nullable(),
  capability_index: z.number().nullable(),
});

export const migrationVerdict = defineEndpoint({
  path: '/api/premium/model-migration-verdict',
  summary: 'Say whether to move off a model, by when, and to what.',
  access: paid(1, { freeSibling: '/api/model-deprecations' }),
  datasets: [modelDeprecations, modelPrices],
  query: z.object({
    model: modelParameter,
    provider: text().optional().describe('The host that you call. The maker by default.'),
    region: text().optional().describe('The region that you call, where the model does not name it.'),
    deadline: day().optional().describe('The day until which you need the model.'),
  }),
  gate: true,
  response: z.object({
    verdict_kind: z.literal('model_migration'),
    verdict: z.enum(['MIGRATE_NOW', 'MIGRATE_SOON', 'NO_ACTION']),
    model: MigrationSide,
    provider: z.string().nullable(),
    deployment: DeploymentRef.nullable(),
    deprecation: DeprecationFlag,
    hosts: z.array(z.object({ provider: z.string(), status: RetirementStatus, sunset_date: z.string().nullable() })),
    successor: MigrationSide.extend({
      deployment: DeploymentRef.nullable(),
      chosen_by: z.enum(['host', 'fairfeed']).describe('`fairfeed`: the host names none, so this is our choice.'),
    }).nullable(),
    deltas: z.object({
      cost_blended_per_1m: z.number().nullable(),
      cost_pct: z.number().nullable(),
      capability_index: z.number().nullable(),
    }),
    deadline: z.object({
      date: z.string().nullable(),
      days_from_now: z.int().nullable(),
      sunset_before_deadline: z.boolean().nullable(),
    }),
    recommendation: z.string(),
    why: z.string(),
    not_measured: z.array(z.string()),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { model: 'claude-opus-4-1' } }),
});
