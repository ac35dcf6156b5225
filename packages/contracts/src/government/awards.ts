import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { provenance } from './provenance';

export const PROCUREMENT_TERMS = [
  'artificial intelligence',
  'machine learning',
  'large language model',
  'generative ai',
  'deep learning',
  'neural network',
  'natural language processing',
  'computer vision',
];

export const FEDERAL_VENDORS = [
  { slug: 'palantir', name: 'Palantir', category: 'software' },
  { slug: 'anduril', name: 'Anduril', category: 'autonomy' },
  { slug: 'shield-ai', name: 'Shield AI', category: 'autonomy' },
  { slug: 'vannevar-labs', name: 'Vannevar Labs', category: 'software' },
  { slug: 'scale-ai', name: 'Scale AI', category: 'data' },
  { slug: 'skydio', name: 'Skydio', category: 'autonomy' },
  { slug: 'saronic', name: 'Saronic', category: 'autonomy' },
  { slug: 'anthropic', name: 'Anthropic', category: 'models' },
] as const;

export const AWARD_WINDOW_DAYS = { vendors: 365, contracts: 180 } as const;

const Award = z.object({
  award_id: z.string(),
  recipient: z.string(),
  amount: z.number().describe('Obligated so far, in USD.'),
  agency: z.string(),
  agency_slug: z.string().nullable(),
  award_type: z.string().nullable(),
  internal_id: z.string(),
  date: z.iso.date().describe('When it was signed.'),
});

export const FederalAward = Award.extend({
  description: z.string().nullable(),
  /** The cohort vendor that received it. */
  vendor: z.string().nullable(),
  /** The procurement terms in its description. */
  keywords: z.array(z.string()),
});
export type FederalAward = z.infer<typeof FederalAward>;

export const federalAwards = defineDataset({
  name: 'federal-awards',
  summary: "The last year's new US federal contracts that went to eight AI vendors or describe AI work.",
  covers: 'all',
  record: FederalAward,
  key: (award) => award.internal_id,
});

const AgencySpend = z.object({
  agency: z.string(),
  agency_slug: z.string().nullable(),
  usd: z.number(),
  award_count: z.int(),
});
export type AgencySpend = z.infer<typeof AgencySpend>;

const RecipientSpend = z.object({
  recipient: z.string(),
  usd: z.number(),
  award_count: z.int(),
  emerging: z.boolean().describe('It won no AI contract in the half year before the window.'),
});
export type RecipientSpend = z.infer<typeof RecipientSpend>;

const Vendor = z.object({
  slug: z.string(),
  name: z.string(),
  category: z.string(),
  total_usd: z.number(),
  award_count: z.int(),
  last_award_date: z.string().nullable(),
  top_agencies: z.array(AgencySpend),
});

const totals = { ...provenance, window_days: z.int(), total_usd: z.number() };

export const federalSummary = defineEndpoint({
  path: '/api/funding/federal/summary',
  summary: "Total the last year's new federal contracts of eight AI vendors.",
  notes: [
    'The vendors are Palantir, Anduril, Shield AI, Vannevar Labs, Scale AI, Skydio, Saronic and Anthropic.',
    'The totals count the contracts that were signed in the window, at the amount obligated so far. They leave ' +
      'out grants, other transaction agreements and new money on older contracts, so they understate spending.',
  ],
  access: free,
  datasets: [federalAwards],
  response: z.object({
    ...totals,
    cohort_size: z.int(),
    total_awards: z.int(),
    vendors: z.array(Vendor),
    agencies: z.array(AgencySpend),
    recent: z.array(Award),
  }),
});

export const federalMomentum = defineEndpoint({
  path: '/api/premium/funding/federal/momentum',
  summary: 'Say which AI vendor leads in federal contracts, how concentrated they are, and who won one lately.',
  notes: [
    'The contracts are those of `/api/funding/federal/summary`. A vendor is recently active if it won one in the ' +
      'last 120 days.',
  ],
  access: paid(1, { freeSibling: federalSummary.path }),
  datasets: [federalAwards],
  response: z.object({
    ...totals,
    cohort_size: z.int(),
    verdict: z.string(),
    leader: Vendor.pick({ slug: true, name: true, total_usd: true }).extend({ share_pct: z.number() }).nullable(),
    top2_concentration_pct: z.number().nullable(),
    leading_agency: AgencySpend.nullable(),
    recently_active: z.array(Vendor.pick({ slug: true, name: true, last_award_date: true, total_usd: true })),
  }),
});

export const aiContracts = defineEndpoint({
  path: '/api/procurement/ai-contracts',
  summary: "Total the last 180 days' new federal contracts that describe AI work.",
  notes: [
    "A contract counts if its description has one of the answer's `keywords`, whoever won it. Its amount is " +
      'counted as for `/api/funding/federal/summary`. If one search fails, the last totals stay.',
  ],
  access: free,
  datasets: [federalAwards],
  response: z.object({
    ...totals,
    keywords: z.array(z.string()),
    total_awards: z.int(),
    unique_recipients: z.int(),
    unique_agencies: z.int(),
    by_agency: z.array(AgencySpend),
    by_vendor: z.array(RecipientSpend),
    recent: z.array(Award.extend({ description: z.string().nullable() })),
  }),
});

export const contractDemand = defineEndpoint({
  path: '/api/premium/procurement/ai-contracts/demand',
  summary: 'Show which agencies buy AI, how concentrated that is, and which vendors are new.',
  notes: [
    "The contracts are those of `/api/procurement/ai-contracts`. `hhi` is the sum of the agencies' squared " +
      'percentage shares.',
  ],
  access: paid(1, { freeSibling: aiContracts.path }),
  datasets: [federalAwards],
  response: z.object({
    ...totals,
    agency_concentration: z.object({ top_agency_share_pct: z.number().nullable(), hhi: z.number().nullable() }),
    top_agencies: z.array(AgencySpend),
    emerging_vendors: z.array(RecipientSpend),
  }),
});
