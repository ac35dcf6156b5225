import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, decimal } from '../core/input';
import { filled } from '../core/provenance';

export const AI_TOKENS = {
  TAO: 'Bittensor',
  FET: 'Fetch.ai',
  RENDER: 'Render',
  AKT: 'Akash',
  WLD: 'Worldcoin',
  IO: 'io.net',
  ARKM: 'Arkham',
  GRT: 'The Graph',
  VIRTUAL: 'Virtuals Protocol',
  NMR: 'Numeraire',
} as const;
type TokenSymbol = keyof typeof AI_TOKENS;
export const TOKEN_SYMBOLS = Object.keys(AI_TOKENS) as [TokenSymbol, ...TokenSymbol[]];

export const TokenQuote = z.object({
  symbol: z.enum(TOKEN_SYMBOLS),
  venue: z.string(),
  mark_price: z.number().positive(),
  previous_day_price: z.number(),
  period_hours: z.number(),
  period_rate: z.number(),
});
export type TokenQuote = z.infer<typeof TokenQuote>;

export const tokenQuotes = defineDataset({
  name: 'ai-token-quotes',
  summary: 'The price and funding rate of perpetual futures on AI tokens.',
  retention: { kind: 'daily-versions' },
  record: TokenQuote,
  key: ({ symbol }) => symbol,
});

export const SETUPS = ['squeeze_up', 'chase_up', 'squeeze_down', 'chase_down', 'coiled', 'neutral'] as const;

const token = { symbol: z.string(), display_name: z.string(), thesis: z.string().nullable() };
const price = { price_usd: z.number(), change_24h_percent: z.number().nullable(), market_cap: z.number().nullable() };
const funding = { venue: z.string(), annualized_pct: z.number(), period_rate: z.number(), mark_price: z.number() };
const Cohort = z.object({ movers_seen: z.int(), funding_seen: z.int(), failed_venues: z.array(z.string()) });
const common = { source: filled.source, capturedAt: filled.capturedAt, attribution: filled.attribution };

export const tokenPulsePreview = defineEndpoint({
  path: '/api/ai-crypto-pulse',
  summary: 'Get the prices and funding rates of AI tokens.',
  access: free,
  datasets: [tokenQuotes],
  response: z.object({
    ...common,
    cohort: Cohort,
    movers: z.array(z.object({ ...token, ...price, upstream_name: z.string() })),
    funding: z.array(z.object({ ...token, ...funding, upstream_symbol: z.string(), period_hours: z.number() })),
  }),
});

const Rows = z.array(
  z.object({
    ...token,
    ...price,
    funding_venue_count: z.int(),
    funding_median_annualized_pct: z.number(),
    funding_venue_spread_pct: z.number().nullable(),
    funding_by_venue: z.array(z.object(funding)),
    setup: z.enum(SETUPS),
  }),
);

export const tokenPulse = defineEndpoint({
  path: '/api/premium/ai-crypto-pulse',
  summary: 'Classify each AI token by its price move and its funding rate.',
  notes: [
    "Prices and hourly funding rates come from Hyperliquid's perpetual futures, and a token that it does not " +
      'trade is left out. `market_cap`, `thesis` and the spread between venues have no source, and are null.',
    'A setup needs a move of 1% or more in 24 hours, and funding of 5% a year or more either way. It is a `chase` ' +
      'where the two have the same sign, and a `squeeze` where they differ. A smaller move with funding of 20% or ' +
      'more either way is `coiled`. Anything else is `neutral`.',
  ],
  access: paid(1, { freeSibling: tokenPulsePreview.path }),
  datasets: [tokenQuotes],
  query: z.object({
    token: choice(
      TOKEN_SYMBOLS,
      Object.fromEntries(
        TOKEN_SYMBOLS.flatMap((symbol) => [AI_TOKENS[symbol], `$${symbol}`].map((name) => [name, symbol] as const)),
      ),
    ).optional(),
    setup: choice(SETUPS).optional(),
    min_abs_change_pct: decimal().default(0),
  }),
  response: z.object({
    ...common,
    snapshot_captured_at: filled.capturedAt,
    filter: z.object({ token: z.string().nullable(), setup: z.string().nullable(), min_abs_change_pct: z.number() }),
    cohort: Cohort.extend({ cohort_size: z.int() }),
    rows: Rows,
    notable_movers: z.object({
      squeezes_up: Rows,
      squeezes_down: Rows,
      coiled: Rows,
      top_gainers: Rows,
      top_losers: Rows,
    }),
    summary: z.object({
      by_setup: z.record(z.string(), z.int()),
      breadth_pct_positive: z.number().nullable(),
      median_change_24h_pct: z.number().nullable(),
    }),
  }),
});
