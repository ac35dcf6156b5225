import { z } from 'zod';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, commaList, integer, limit, text } from '../core/input';
import { defineLookup } from '../core/lookup';
import { filled } from '../core/provenance';
import { HOUR_SECONDS } from '../core/time';
import { daysBack } from '../core/window';
import { modelPrices } from '../models/datasets';
import { Tier } from '../models/rows';
import { Headline } from './article-routes';
import { newsArticles } from './articles';

export const TODAY_SECTIONS = ['news', 'papers', 'modelhub', 'inference', 'status'] as const;

const Section = z.object({
  available: z.boolean(),
  captured_at: z.string().nullable(),
  data: z.record(z.string(), z.unknown()).nullable(),
});
export type TodaySection = z.infer<typeof Section>;

export const today = defineEndpoint({
  path: '/api/today',
  summary: 'A few rows each of the latest news, papers, trending models, prices and outages.',
  access: free,
  query: z.object({ sections: commaList(choice(TODAY_SECTIONS), { max: 10 }).optional(), limit: limit(3, 10) }),
  response: z.object({
    generated_at: z.string(),
    sections_included: z.array(z.string()),
    news: Section,
    papers: Section,
    modelhub: Section,
    inference: Section,
    status: Section,
  }),
});

const modelRow = { id: z.string(), model: z.string(), provider: z.string().nullable() };

export const PricingNews = z.object({
  changes: z.array(
    z.object({
      ...modelRow,
      field: z.enum(['inputPrice', 'outputPrice']),
      from: z.number(),
      to: z.number(),
      delta_pct: z.number().nullable(),
    }),
  ),
  new_models: z.array(z.object({ ...modelRow, input_per_1m: z.number(), output_per_1m: z.number(), tier: Tier })),
  removed_models: z.array(z.object(modelRow)),
});
export type PricingNews = z.infer<typeof PricingNews>;

const Layer = z.object({ captured_at: z.string().nullable(), fresh: z.boolean() });

const Briefing = z.object({
  window: z.object({ from: z.string(), to: z.string(), days: z.int().optional(), minutes: z.int().optional() }),
  computed_at: z.string(),
  capturedAt: filled.capturedAt,
  summary: z.object({
    total_pricing_changes: z.int().optional(),
    new_models: z.int().optional(),
    removed_models: z.int().optional(),
    incidents: z.int(),
    news_articles: z.int().describe('All of the window, of which `news` lists the newest.'),
  }),
  status: z.object({
    incidents: z.array(
      z.object({
        id: z.string(),
        service: z.string(),
        provider: z.string(),
        severity: z.string(),
        title: z.string(),
        started_at: z.string(),
        resolved_at: z.string().nullable(),
        duration_minutes: z.int().nullable(),
        ongoing: z.boolean(),
        recommended_action: z.string(),
      }),
    ),
    currently_operational: z.int(),
    currently_degraded: z.int(),
    currently_down: z.int(),
    currently_unknown: z.int(),
  }),
  news: z.array(Headline),
  news_attribution: filled.leadAttribution,
  data_freshness: z.object({ news: Layer, status: Layer }),
  notes: z.array(z.string()),
});
export type Briefing = Omit<z.infer<typeof Briefing>, 'capturedAt' | 'news_attribution'>;

const briefingRoute = { datasets: [newsArticles], maxAgeSeconds: HOUR_SECONDS };

export const recent = defineEndpoint({
  ...briefingRoute,
  path: '/api/premium/recent',
  summary: 'The incidents and headlines of the last minutes.',
  access: paid(1, { freeSibling: today.path }),
  query: z.object({ minutes: integer({ min: 5, max: 1440 }).default(60), limit: limit(10, 25) }),
  aliases: { news_limit: 'limit' },
  response: Briefing,
  example: () => ({ query: { minutes: 1440 } }),
});

const WhatsNew = Briefing.extend({
  pricingCapturedAt: z.string().nullable(),
  pricing: PricingNews,
  cursor: z.string(),
  continuation: z.object({ method: z.literal('GET'), url: z.string(), description: z.string() }),
});

const WhatsNewQuery = z.object({
  days: integer({ min: 1, max: 7 }).default(1),
  news_limit: limit(10, 25),
  since: text()
    .toLowerCase()
    .regex(/^c\d{1,15}$/, 'Give the `cursor` of an earlier answer.')
    .optional()
    .describe(
      'The `cursor` of an earlier answer. Only what arrived after it is listed; with nothing, the call is free.',
    ),
});

export const whatsNew = defineEndpoint({
  ...briefingRoute,
  path: '/api/premium/whats-new',
  summary: 'The price changes, new and removed models, incidents and headlines of the last days.',
  notes: [
    'The answer is stale when the feeds were last read over an hour ago, or the prices over 36 hours ago.',
    "To poll, pass the last answer's `cursor` as `since`, or follow `continuation.url`. The answer then holds " +
      'only what arrived in between and lies in the window.',
  ],
  access: paid(1, { freeSibling: today.path }),
  query: WhatsNewQuery,
  aliases: { cursor: 'since' },
  window: ({ days }, now) => daysBack(modelPrices, days, now),
  response: WhatsNew,
  example: () => ({ query: { days: 7 } }),
});

const ids = z.array(z.string());

export const Analysis = z.object({
  generated_by: z.string(),
  generated_at: z.string(),
  analyst_summary: z.string(),
  key_takeaways: z.array(z.object({ claim: z.string(), basis: ids, confidence: z.number() })),
  recommended_actions: z.array(
    z.object({
      for: z.enum(['inference-bound', 'training-bound', 'security-watchful', 'cost-bound', 'compliance-watchful']),
      action: z.string(),
      priority: z.enum(['no_action', 'monitor', 'act_now', 'escalate']),
      basis: ids,
    }),
  ),
});
export type Analysis = z.infer<typeof Analysis>;

export const BriefingDecision = z.object({
  kind: z.enum(['fail_over', 'upgrade', 'migrate']),
  subject: z.string(),
  action: z.string(),
  move_to: z.string().nullable().describe('The model or version to move to, where a source gives one.'),
  due: z.string().nullable(),
  ids: ids.describe("The incident's or the advisory's ids."),
});
export type BriefingDecision = z.infer<typeof BriefingDecision>;

export const whatsNewPro = defineEndpoint({
  ...briefingRoute,
  path: '/api/premium/whats-new/pro',
  summary:
    'What is new, with what to do about it: where to fail over, what to upgrade, and what shuts down within two weeks.',
  notes: [
    'Each takeaway and action has a `basis`, which lists the ids of the rows in the same answer that it was made ' +
      'from.',
    '`confidence` is 1 for a claim that restates stored rows, and 0.6 for one that repeats a headline. These are ' +
      'labels, not measurements.',
  ],
  access: paid(10, { freeSibling: today.path }),
  query: WhatsNewQuery,
  aliases: { cursor: 'since' },
  window: ({ days }, now) => daysBack(modelPrices, days, now),
  floor: { kind: 'samples', least: 1, of: 'decisions to add to the 1-credit briefing' },
  response: WhatsNew.extend({
    tier: z.literal('pro'),
    data_ids: z.object({ pricing_changes: ids, new_models: ids, removed_models: ids, incidents: ids, news: ids }),
    pro: Analysis,
    decisions: z.array(BriefingDecision).describe('Up to ten of each kind. The plain briefing has none of these.'),
  }),
  example: () => ({ query: { days: 7 } }),
});

/** Has the operator's language model put the claims of a briefing into a paragraph. */
export const analystSummary = defineLookup({
  id: 'analyst-summary',
  input: z.object({ claims: z.array(z.string()) }),
  output: z.object({ summary: z.string(), method: z.string() }),
});
