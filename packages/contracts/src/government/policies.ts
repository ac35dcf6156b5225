import { z } from 'zod';
import { defineDataset, MAX_AGE } from '../core/dataset';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, integer, text } from '../core/input';
import { filled } from '../core/provenance';

const JURISDICTIONS = ['US-Federal', 'US-State', 'EU', 'UK', 'China', 'International'] as const;
const TYPES = ['executive-order', 'statute', 'regulation', 'guidance', 'declaration', 'agency-action'] as const;
const STATUSES = ['active', 'phased', 'pending', 'rescinded', 'vetoed', 'proposed'] as const;

/** As people type them, in a request or in the curated file. */
export const policyChoices = {
  jurisdiction: choice(JURISDICTIONS, { 'European Union': 'EU', 'United Kingdom': 'UK', federal: 'US-Federal' }),
  type: choice(TYPES),
  status: choice(STATUSES),
};

export const Policy = z.object({
  id: z.string(),
  title: z.string(),
  jurisdiction: z.enum(JURISDICTIONS),
  type: z.enum(TYPES),
  status: z.enum(STATUSES).describe('As the source gave it.'),
  enacted_date: z.string().nullable(),
  effective_date: z.string().nullable(),
  summary: z.string(),
  source_url: z.string(),
  checked_on: z.string(),
  citations: z.array(z.string()),
  scope: z.array(z.string()),
});
export type Policy = z.infer<typeof Policy>;

export const aiPolicies = defineDataset({
  name: 'ai-policies',
  summary: 'A selection of laws and orders on AI.',
  covers: 'all',
  record: Policy,
  key: (policy) => policy.id,
  maxAgeSeconds: MAX_AGE.curated,
});

export const policyRegistry = defineEndpoint({
  path: '/api/policy/ai/registry',
  summary: 'List laws and orders on AI, newest first.',
  notes: [
    'The policies come from the curated file `ai-policies.yaml`, and the bundled ones are of the US, the EU, ' +
      'China and one summit. Their pages are law trackers and articles of 2026, not official texts. This is not ' +
      'legal advice.',
    'Two stages of the AI Act have rows of their own, so that the timeline shows them.',
  ],
  access: free,
  datasets: [aiPolicies],
  query: z.object({ ...policyChoices, scope: text() }).partial(),
  response: z.object({
    count: z.int(),
    last_updated: z.string().nullable(),
    filters: z.record(z.string(), z.string().nullable()),
    policies: z.array(Policy),
    attribution: filled.attribution,
  }),
});

export const TimelineEntry = Policy.omit({ citations: true }).extend({
  pivot_date: z.string().nullable().describe('When it takes effect, or else when it was enacted.'),
  days_until_effective: z.int().nullable(),
  relative_position: z.enum(['today', 'upcoming', 'past', 'far-future', 'no-date']),
});
export type TimelineEntry = z.infer<typeof TimelineEntry>;

const days = integer({ max: 1825 }).default(180);

export const policyTimeline = defineEndpoint({
  path: '/api/premium/policy/timeline',
  summary: 'List the laws and orders on AI that took or take effect around today.',
  notes: [
    'The policies are those of `/api/policy/ai/registry`. One with neither an effective date nor a date of ' +
      'enactment is listed as `no-date`.',
  ],
  access: paid(1, { freeSibling: policyRegistry.path }),
  datasets: [aiPolicies],
  query: z.object({ days_back: days, days_forward: days, jurisdiction: policyChoices.jurisdiction.optional() }),
  response: z.object({
    computed_at: z.string(),
    window: z.object({ from: z.string(), to: z.string(), days_back: z.int(), days_forward: z.int() }),
    totals: z.object({
      in_window: z.int(),
      past: z.int(),
      today: z.int(),
      upcoming: z.int(),
      far_future: z.int(),
      no_date: z.int(),
    }),
    by_jurisdiction: z.record(z.string(), z.int()),
    next_milestones: z.array(TimelineEntry),
    entries: z.array(TimelineEntry),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { days_back: 1825, days_forward: 365 } }),
});
