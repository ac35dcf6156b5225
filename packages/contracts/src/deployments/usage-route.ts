import { z } from 'zod';
import { defineEndpoint, paid } from '../core/endpoint';
import { flag, text } from '../core/input';
import { filled } from '../core/provenance';
import { rateCards, SERVICE_TIERS } from '../models/rate-cards';
import { CostPart, DeploymentRef } from '../models/rows';
import { readMoment } from './usage-records';

/** These take about 5 s of one core, which leaves room under the 20 s deadline. */
export const MOST_USAGE_LINES = 100_000;
/** An answer with each line takes about 500 bytes a line. */
export const MOST_ITEMISED_LINES = 20_000;

const Sum = z.object({
  calls: z.int(),
  incomplete: z.int().describe('The calls with something billable that has no known rate.'),
  input_tokens: z.number(),
  output_tokens: z.number(),
  cost_usd: z.number(),
});

const Saving = z.object({
  kind: z.enum(['batch', 'caching', 'host']),
  deployment: z.string(),
  alternative: z.string().nullable(),
  saved_usd: z.number(),
  why: z.string(),
});

export const usageCost = defineEndpoint({
  method: 'POST',
  path: '/api/premium/cost/usage',
  summary: 'Price recorded calls, sent as JSON Lines or a JSON array, each at the rates of its own day.',
  access: paid(5, { freeSibling: '/api/deployments/resolve' }),
  datasets: [rateCards],
  query: z.object({
    host: text().optional().describe('For the lines that name no host.'),
    at: text()
      .refine((value) => readMoment(value) !== null, 'Give a date as YYYY-MM-DD, or a timestamp.')
      .optional()
      .describe('For the lines that give no time. Today by default.'),
    lines: flag().default(false).describe(`Add the cost of each line, for up to ${MOST_ITEMISED_LINES} lines.`),
  }),
  body: z.string(),
  bodyFormat: 'text',
  maxBodyBytes: 10 * 1024 * 1024,
  response: z.object({
    total_usd: z.number(),
    counts: z.object({ lines: z.int(), priced: z.int(), complete: z.int(), unpriced: z.int() }),
    by_deployment: z.array(Sum.extend({ deployment: DeploymentRef, not_measured: z.array(z.string()) })),
    by_day: z.array(Sum.extend({ day: z.string(), deployments: z.array(Sum.extend({ id: z.string() })) })),
    lines: z
      .array(
        z.object({
          index: z.int(),
          deployment: DeploymentRef,
          day: z.string(),
          service_tier: z.enum(SERVICE_TIERS),
          cost_usd: z.number(),
          parts: z.array(CostPart),
          complete: z.boolean(),
          not_measured: z.array(z.string()),
          billed_usd: z.number().nullable().describe('What the provider put in the record. It is never used.'),
          is_byok: z.boolean().describe("If so, `billed_usd` is only the router's fee."),
        }),
      )
      .optional(),
    unpriced: z.array(z.object({ index: z.int(), reason: z.string() })),
    savings: z.array(Saving).describe('Each stands alone: they do not add up.'),
    attribution: filled.attribution,
  }),
  example: () => ({
    query: { lines: true },
    body: '{"model":"gpt-4o","usage":{"prompt_tokens":2000,"completion_tokens":300,"prompt_tokens_details":{"cached_tokens":1024}}}',
  }),
});
