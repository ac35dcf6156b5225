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
  notes: [
    'The shape of each `usage` says how it counts. Cached tokens are inside the input for OpenAI, DeepSeek, ' +
      'Mistral, Groq, OpenRouter, xAI and Gemini. They are outside it for Anthropic and Bedrock Converse. Reasoning ' +
      "tokens are inside the output, except for Gemini and xAI's chat API.",
    "Each of Anthropic's `iterations` is billed, and an advisor's is billed at its own model's rates. Gemini's " +
      'tool results count as input.',
    'A line is priced at the rates that were stored for its moment. A deployment that has left the lists keeps ' +
      'its last rates. Sums are exact, and are rounded once to 8 decimals.',
    'A line is not `complete` when one rate stands in for another, when a tool has no known charge, or when the ' +
      'call is older than the stored lists. Nor is it when the price depends on an hour that is not given, or when ' +
      'OpenRouter routed an open model to a host that the record does not name.',
    'The saving by caching is an upper bound, because usage does not show which prompts repeat. Another host ' +
      'counts as a saving only if its price is undisputed, is at least a third of what was paid, and is not ' +
      'retiring.',
  ],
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
