import { z } from 'zod';
import { defineDataset, MAX_AGE } from '../core/dataset';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, text } from '../core/input';
import { filled } from '../core/provenance';

const STATUSES = ['announced', 'under_construction', 'operational', 'expansion', 'paused'] as const;
const PURPOSES = ['training', 'inference', 'mixed', 'unknown'] as const;

export const Datacenter = z.object({
  id: z.string(),
  operator: z.string().nullable(),
  project_name: z.string(),
  country: z.string().nullable(),
  region: z.string().nullable().describe("A US state's code, where the address or the project's name gives the state."),
  city: z.string().nullable(),
  power_mw: z.number().nullable().describe("At full capacity. Like every figure here, it is Epoch AI's estimate."),
  power_basis: z.enum(['current', 'planned']).nullable(),
  current_power_mw: z.number().nullable(),
  status: z.enum(STATUSES),
  purpose: z.enum(PURPOSES),
  first_power: z.string().nullable(),
  full_capacity: z.string().nullable(),
  capex_usd_b: z.number().nullable().describe('At full capacity, in 2025 dollars.'),
  accelerator: z.string().nullable(),
  partners: z.array(z.string()),
  source_url: z.string(),
  confidence: z.string().nullable().describe('How sure Epoch AI is of the operator.'),
  notes: z.string().nullable(),
});
export type Datacenter = z.infer<typeof Datacenter>;

export const datacenters = defineDataset({
  name: 'datacenters',
  summary: 'Large AI data centres, built and planned.',
  record: Datacenter,
  key: (site) => site.id,
  maxAgeSeconds: MAX_AGE.weekly,
});

export const datacenterList = defineEndpoint({
  path: '/api/ai-datacenters',
  summary: 'List large AI data centres, the most powerful first.',
  notes: [
    'Every figure is an estimate by Epoch AI (CC BY 4.0). `power_mw` and `capex_usd_b` are at full capacity, ' +
      "which may be years away, and `current_power_mw` is today's.",
    'The source gives no purpose or accelerator, so they are `unknown` and null. The `region` filter takes a US ' +
      "state's code or its name.",
  ],
  access: free,
  datasets: [datacenters],
  query: z.object({
    operator: text().optional(),
    status: choice(STATUSES).optional(),
    country: text().optional().describe('A name, or a two-letter code.'),
    region: text().optional().describe('A US state, by its name or its code.'),
    purpose: choice(PURPOSES).optional(),
  }),
  response: z.object({
    source: filled.source,
    count: z.int(),
    last_updated: filled.capturedAt,
    filters: z.record(z.string(), z.string().nullable()),
    attribution: filled.attribution,
    datacenters: z.array(Datacenter.extend({ last_checked: z.string().nullable() })),
  }),
});

const share = { projects: z.int(), disclosed_power_mw: z.number() };

export const datacenterBuildout = defineEndpoint({
  path: '/api/premium/ai-datacenters/buildout',
  summary: 'Total the power and cost of AI data centres by operator and region, and list those due next.',
  notes: ["The totals named `disclosed_*` are sums of Epoch AI's estimates at full capacity, which may be years away."],
  access: paid(1, { freeSibling: datacenterList.path }),
  datasets: [datacenters],
  response: z.object({
    generated_from: z.string(),
    capturedAt: filled.capturedAt,
    totals: z.object({ ...share, disclosed_capex_usd_b: z.number(), with_power_disclosed: z.int() }),
    by_operator: z.array(z.object({ operator: z.string().nullable(), ...share })),
    by_region: z.array(z.object({ country: z.string().nullable(), region: z.string().nullable(), ...share })),
    by_status: z.record(z.string(), z.int()),
    by_purpose: z.record(z.string(), z.int()),
    upcoming: z.array(
      Datacenter.pick({ id: true, operator: true, project_name: true, first_power: true, power_mw: true }),
    ),
    attribution: filled.attribution,
  }),
});
