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
  notes: [
    'Each host retires a model on its own date. deprecations.info outranks LiteLLM even when it is older, and its ' +
      "date holds for the whole host. LiteLLM's date for one region's row holds in that region alone.",
    'Both outrank models.dev, which marks a model as no longer served and gives no date. Such a model is ' +
      '`deprecated` here. Like one that is shut down, it is never recommended at that host.',
    'An undated or `-latest` name retires with its last snapshot, once every snapshot has a notice. A model ' +
      'counts as retired when its maker says so, or when every host that sells it does. A router cannot serve a ' +
      'closed model that its maker has shut down.',
    '`announcedDate` is null, because the feed knows only when it first saw a notice.',
  ],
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
  notes: [
    'The verdict is `MIGRATE_NOW` for a shutdown that is past or within 30 days, and `MIGRATE_SOON` for any other ' +
      'notice. Otherwise it is `NO_ACTION`. For a host that no source follows, that only means that nothing was ' +
      'heard, and `not_measured` says so.',
    "The successor is the first of the host's own chain of replacements that is not withdrawn. Where the host " +
      'names none, we choose a substitute, and `chosen_by` says so.',
    'A substitute keeps the region, the features and, within 5%, the context. It may have a retirement date, if ' +
      'that is later than the old one and over 60 days away. It is at the same host if one there costs at most ten ' +
      'times as much.',
    'Of those, it is the best that costs no more and scores as well. Failing that, it is the cheapest that scores ' +
      'as well, and then the balanced choice of `/api/premium/models/choose`. A fine-tune, or a model for speech, ' +
      'images or search, gets none.',
  ],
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
