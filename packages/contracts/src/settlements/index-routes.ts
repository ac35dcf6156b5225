import { z } from 'zod';
import { Attribution } from '../core/attribution';
import { day, DayRange } from '../core/date-input';
import { defineEndpoint, free, paid, preview } from '../core/endpoint';
import { choice } from '../core/input';
import { filled, filledWith } from '../core/provenance';
import { addDays, dayOf } from '../core/time';
import { boundedWindow, daysBack, type Floor } from '../core/window';
import { domainInput } from '../web/domain';
import { publishers, settledHours } from './datasets';

export const NOT_BY_HOUR = 'Hourly series are not served. Ask for granularity=day.';
export const FEWEST_SETTLEMENTS = 10;
export const SETTLEMENT_WINDOW_DAYS = { '24h': 1, '7d': 7, '30d': 30 };

/** A handful of payments says no more than none, so it too needs the whole window to have been watched. */
const watchedOrBusy: Floor = { kind: 'silence' };
const enoughSettlements: Floor = {
  kind: 'samples',
  least: FEWEST_SETTLEMENTS,
  of: 'indexed settlements in its window',
};

const VERDICT_PATH = '/api/premium/x402-settlement-verdict';
/** Stands for whichever publisher was paid most in the last 30 days. */
export const TOP_PUBLISHER = 'top';

const publisherInput = domainInput.describe(
  `A publisher, or \`${TOP_PUBLISHER}\` for the best paid of the last 30 days.`,
);
const usdc = z.string().describe('USDC, with six decimals.');
const Totals = z.object({ volume_usdc: usdc, count: z.int() });
const percent = z.number().nullable();
const indexed_since = z.string().nullable().describe('Nothing earlier is in the index.');
const lastMonth = (now: Date): { from: string; to: string } => ({ from: addDays(dayOf(now), -29), to: dayOf(now) });

const Verdict = z.object({
  momentum: z.enum(['expanding', 'steady', 'contracting', 'nascent']),
  concentration: z.enum(['concentrated', 'moderate', 'diversified']).nullable(),
  leading_publisher: z.string().nullable(),
});

export const settlementPreview = defineEndpoint({
  path: '/api/preview/x402-settlement-verdict',
  summary: "Classify the last week's x402 settlements, without the figures.",
  access: preview(VERDICT_PATH),
  datasets: [settledHours],
  response: z.object({ verdict: Verdict, window_label: z.string(), captured_at: filled.capturedAt }),
});

export const settlementVerdict = defineEndpoint({
  path: VERDICT_PATH,
  summary: 'Say whether x402 settlements to the tracked publishers are growing, and how concentrated they are.',
  notes: [
    'Momentum is `expanding` or `contracting` if volume has moved by 25% or more against the window before, and ' +
      'otherwise `steady`. It is `nascent` if either window is empty. It compares only the publishers that were ' +
      'indexed throughout both windows, so that tracking another never looks like growth.',
    'The market is `concentrated` if the Herfindahl index of the top 25 is over 2,500, `diversified` if it is ' +
      'under 1,500, and otherwise `moderate`. `/api/premium/x402-index/publisher/{domain}` says which transfers ' +
      'count.',
  ],
  access: paid(1, { freeSibling: settlementPreview.path }),
  datasets: [settledHours],
  query: z.object({
    window: choice(['24h', '7d', '30d'], { '1d': '24h', '1': '24h', '7': '7d', '30': '30d' }).default('7d'),
  }),
  window: ({ window }, now) => daysBack(settledHours, SETTLEMENT_WINDOW_DAYS[window], now),
  floor: enoughSettlements,
  response: z.object({
    capturedAt: filled.capturedAt,
    window_label: z.string(),
    indexed_since,
    verdict: Verdict,
    ecosystem: Totals.extend({
      unique_publishers: z.int(),
      volume_change_pct: percent,
      count_change_pct: percent,
      prior_window_empty: z.boolean().describe('No publisher that was indexed for all of it settled in it.'),
      top_publisher_share_pct: percent,
      hhi: z.int().nullable(),
    }),
    ranking: z.array(Totals.extend({ rank: z.int(), domain: z.string(), share_pct: z.number() })),
    attribution: filled.attribution,
  }),
});

export const indexSummary = defineEndpoint({
  path: '/api/x402-index/summary',
  summary: 'The total of USDC settled to the tracked x402 publishers in a window.',
  access: free,
  datasets: [settledHours],
  query: settlementVerdict.query,
  window: settlementVerdict.window,
  floor: watchedOrBusy,
  response: z.object({
    window_label: z.string(),
    indexed_since,
    ecosystem: Totals.extend({ unique_publishers: z.int() }),
  }),
});

const Identity = z.object({
  domain: z.string(),
  pay_to_wallets: z.array(z.string()),
  first_seen: z.string(),
  indexed_since,
});
const indexed = z.boolean().describe('False for a day outside the index, whose zero is no finding.');

export const publisherIndex = defineEndpoint({
  path: '/api/premium/x402-index/publisher/{domain}',
  summary: "Get one x402 publisher's settlements, day by day.",
  notes: [
    'The index covers the publishers in the curated file `x402-publishers.yaml`, and this service. `domain=top` ' +
      'stands for the publisher that was paid most in the last 30 days. A range may have up to 366 days.',
    'Every USDC transfer to a declared wallet counts, whether or not x402 caused it. Transfers of 0, and those ' +
      "between a publisher's own declared wallets, do not.",
    'Nothing proves that a publisher owns the wallet that it declares. A wallet that two declare counts for the ' +
      'one that was seen first. A manifest that cannot be read keeps its last wallets.',
    "The index's age counts from the time of the last block that it read.",
  ],
  access: paid(1),
  datasets: [settledHours, publishers],
  query: z.object({ domain: publisherInput, from: day(), to: day() }),
  window: boundedWindow(settledHours, 366),
  floor: watchedOrBusy,
  response: z.object({
    publisher: Identity,
    window: DayRange,
    rollup: Totals.extend({
      avg_amount: usdc.nullable(),
      daily_series: z.array(Totals.extend({ date: z.string(), indexed })),
    }),
    attribution: filled.attribution,
    license: filled.license,
  }),
  example: (now) => ({ query: { domain: TOP_PUBLISHER, ...lastMonth(now) } }),
});

export const indexSeries = defineEndpoint({
  path: '/api/premium/x402-index/series',
  summary: 'Get the daily volume or count of x402 settlements, for one publisher or all.',
  notes: [
    '`/api/premium/x402-index/publisher/{domain}` says which transfers count. `granularity=hour` is empty and ' +
      'free.',
  ],
  access: paid(1),
  datasets: [settledHours, publishers],
  query: z.object({
    metric: choice(['volume', 'count']),
    granularity: choice(['day', 'hour'], { daily: 'day', hourly: 'hour' }),
    from: day(),
    to: day(),
    domain: publisherInput.optional(),
  }),
  window: boundedWindow(settledHours, 366),
  floor: watchedOrBusy,
  response: z.object({
    metric: z.string(),
    granularity: z.string(),
    domain: z.string().nullable(),
    window: DayRange,
    indexed_since,
    series: z.array(z.object({ ts: z.string(), value: z.union([usdc, z.int()]), indexed })),
    attribution: filledWith(
      Attribution.extend({ note: z.string().optional() }),
      ({ attribution }, { granularity }) => ({ ...attribution, note: granularity === 'day' ? undefined : NOT_BY_HOUR }),
    ),
  }),
  example: (now) => ({ query: { metric: 'volume', granularity: 'day', ...lastMonth(now) } }),
});

export const publisherVerdict = defineEndpoint({
  path: '/api/premium/x402-publisher-verdict',
  summary: 'Say whether an x402 publisher is really being paid.',
  notes: [
    'The verdict is `settling` if several wallets paid the publisher in the last 7 days, and `single_payer` if ' +
      'one did. If none did, it is `dormant` if the publisher was paid earlier, and otherwise `no_settlements`. ' +
      'Those two need 7 days of index.',
    'An answer that rests on one payer, or on fewer than 10 settlements, counts as finding nothing. ' +
      '`/api/premium/x402-index/publisher/{domain}` says which transfers count.',
  ],
  access: paid(1),
  datasets: [settledHours, publishers],
  query: z.object({ domain: publisherInput }),
  window: (_input, now) => daysBack(settledHours, 7, now),
  floor: watchedOrBusy,
  response: z.object({
    capturedAt: filled.capturedAt,
    verdict: z.enum(['settling', 'single_payer', 'dormant', 'no_settlements']),
    why: z.string(),
    publisher: Identity.extend({ manifest_status: z.enum(['ok', 'error']) }),
    last_7d: Totals,
    last_30d: Totals,
    distinct_payers_7d: z.int().describe('Among the latest 1,000 settlements.'),
    last_settled_at: z.string().nullable(),
    attribution: filled.attribution,
  }),
  example: () => ({ query: { domain: TOP_PUBLISHER } }),
});
