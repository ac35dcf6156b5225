import { z } from 'zod';
import { day } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, commaList, integer, limit, text } from '../core/input';
import { filled } from '../core/provenance';
import { addDays, dayOf } from '../core/time';
import { boundedWindow, daysBack } from '../core/window';
import { modelDeprecations, modelPrices } from './datasets';
import { DeploymentRef } from './rows';

export const EVENT_TYPES = [
  'model_added',
  'model_removed',
  'model_repriced',
  'model_deprecated',
  'spec_version',
  'framework_release',
  'protocol_milestone',
] as const;

export const SubstrateEvent = z.object({
  id: z.string(),
  type: z.enum(EVENT_TYPES),
  at: z.string(),
  subject: z.string(),
  provider: z.string().nullable(),
  detail: z.string(),
  version: z.string().nullable(),
  source_url: z.string().nullable(),
});
export type SubstrateEvent = z.infer<typeof SubstrateEvent>;

const changelog = {
  count: z.int(),
  events: z.array(SubstrateEvent),
  captured_at: filled.capturedAt,
  attribution: filled.attribution,
  license: filled.license,
};
const Version = z.string().nullable();

export const recentChangelog = defineEndpoint({
  path: '/api/substrate-changelog/recent',
  summary: 'The latest changes to models, protocols and frameworks.',
  access: free,
  datasets: [modelPrices],
  query: z.object({ limit: limit(20, 50) }),
  response: z.object({
    ...changelog,
    current_specs: z.object({ mcp: Version, x402: Version, a2a: Version, sources: z.record(z.string(), z.string()) }),
  }),
});

export const changelogHistory = defineEndpoint({
  path: '/api/premium/substrate-changelog/history',
  summary: 'Every change to models, protocols and frameworks in up to 366 days.',
  notes: [
    "A model is added when a maker or host first lists it, and removed when none does. A source's first capture, " +
      'the bundled price table and resellers make no events.',
  ],
  access: paid(1, { freeSibling: '/api/substrate-changelog/recent' }),
  datasets: [modelPrices],
  query: z.object({ from: day(), to: day(), event_type: choice(EVENT_TYPES).optional() }),
  window: boundedWindow(modelPrices, 366),
  response: z.object({
    ...changelog,
    window: z.object({ from: z.string(), to: z.string() }),
    event_type: z.enum(EVENT_TYPES).nullable(),
    has_data: z.boolean(),
  }),
  example: (now) => ({ query: { from: addDays(dayOf(now), -180), to: dayOf(now) } }),
});

export const DriftFinding = z.object({
  kind: z.enum(['model', 'package', 'protocol']),
  subject: z.string(),
  deployment: DeploymentRef.optional(),
  signal: z.enum(['deprecated', 'sunsetted', 'removed', 'repriced', 'breaking_release', 'spec_bump']),
  break_risk: z.enum(['high', 'medium', 'low', 'info']),
  detail: z.string(),
  recommended_action: z.string(),
});
export type DriftFinding = z.infer<typeof DriftFinding>;

const stackList = commaList(text(), { min: 0, max: 50 }).default([]);

export const stackDriftVerdict = defineEndpoint({
  path: '/api/premium/stack-drift-verdict',
  summary: 'Say what has moved under a stack of models, packages and protocols.',
  notes: [
    'The verdict is `ACTION_NEEDED` with any high finding, `WATCH` with any medium or low one, and otherwise ' +
      '`STABLE`.',
    'The risk is high for a model that is shut down, shuts down within 7 days, or has left the price lists. It is ' +
      'medium for one that is deprecated or shuts down within 60 days, for a new major version (below 1.0, a minor ' +
      'one), and for a new spec. It is low for any other retirement notice, and `info` for a new price.',
    'A retirement counts however old its notice is. The rest must fall within `since_days`.',
    'A tracked package is judged by its registry. Protocols and other packages are judged by the GitHub releases ' +
      'of the curated file `substrate-projects.yaml`. The rest are returned in `untracked`.',
  ],
  access: paid(1, { freeSibling: '/api/substrate-changelog/recent' }),
  datasets: [modelPrices, modelDeprecations],
  query: z.object({
    models: stackList,
    packages: stackList,
    protocols: stackList.describe('Any of mcp, x402 and a2a.'),
    since_days: integer({ min: 1, max: 365 }).default(14),
  }),
  // Releases carry their own dates, so only models need to have been watched.
  window: ({ models, since_days }, now) => (models.length ? daysBack(modelPrices, since_days, now) : undefined),
  floor: { kind: 'silence' },
  gate: true,
  response: z.object({
    verdict_kind: z.literal('stack_drift'),
    verdict: z.enum(['STABLE', 'WATCH', 'ACTION_NEEDED']),
    window: z.object({ since_days: z.int(), from: z.string(), to: z.string() }),
    deployments: z.array(DeploymentRef).describe('Those that were assessed.'),
    findings: z.array(DriftFinding),
    counts: z.object({
      high: z.int(),
      medium: z.int(),
      low: z.int(),
      info: z.int(),
      total: z.int(),
      assessed: z.int(),
    }),
    untracked: z.array(z.object({ kind: DriftFinding.shape.kind, subject: z.string() })),
    why: z.string(),
    not_measured: z.array(z.string()),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { models: 'gpt-4o,claude-opus-4-1', packages: 'langchain', protocols: 'mcp' } }),
});
