import { mean, percentChange, round } from '@fairfeed/contracts';
import {
  AI_TOKENS,
  TOKEN_SYMBOLS,
  tokenPulse,
  tokenPulsePreview,
  tokenQuotes,
  type SETUPS,
  type TokenQuote,
} from '@fairfeed/contracts/settlements';
import type { Store } from '@fairfeed/datastore';
import { median } from '@fairfeed/model-identity';
import { billable, billableIf, bodies, countBy, defineHandler, topBy } from '../../answering';

const MOVE_PCT = 1;
const ELEVATED_PCT = 5;
const EXTREME_PCT = 20;
const HOURS_A_YEAR = 24 * 365;

export function setupOf(changePct: number | null, fundingPct: number): (typeof SETUPS)[number] {
  if (changePct === null) return 'neutral';
  if (Math.abs(changePct) < MOVE_PCT) return Math.abs(fundingPct) >= EXTREME_PCT ? 'coiled' : 'neutral';
  if (Math.abs(fundingPct) < ELEVATED_PCT) return 'neutral';
  return `${changePct * fundingPct > 0 ? 'chase' : 'squeeze'}_${changePct > 0 ? 'up' : 'down'}`;
}

/** The one venue gives no thesis and no market capitalisation. */
function describe(quote: TokenQuote) {
  return {
    ...quote,
    display_name: AI_TOKENS[quote.symbol],
    thesis: null,
    market_cap: null,
    upstream_name: quote.symbol,
    upstream_symbol: quote.symbol,
    price_usd: quote.mark_price,
    change_24h_percent: percentChange(quote.previous_day_price, quote.mark_price),
    annualized_pct: round((100 * quote.period_rate * HOURS_A_YEAR) / quote.period_hours, 2),
  };
}

async function loadPulse(_input: unknown, store: Store) {
  const tokens = bodies(await store.all(tokenQuotes)).map(describe);
  tokens.sort((a, b) => Math.abs(b.change_24h_percent ?? 0) - Math.abs(a.change_24h_percent ?? 0));

  const failed_venues = store.heads.of(tokenQuotes).sources.flatMap(({ id, failure }) => (failure ? id : []));
  const cohort = {
    cohort_size: TOKEN_SYMBOLS.length,
    movers_seen: tokens.length,
    funding_seen: tokens.length,
    failed_venues,
  };
  return { tokens, common: { cohort } };
}

export const tokenPulsePreviewHandler = defineHandler(tokenPulsePreview, {
  load: loadPulse,
  decide: (_input, { tokens, common }) => billable({ ...common, movers: tokens, funding: tokens }),
});

export const tokenPulseHandler = defineHandler(tokenPulse, {
  load: loadPulse,
  decide({ token = null, setup = null, min_abs_change_pct }, { tokens, common }) {
    const rows = tokens
      .map((each) => ({
        ...each,
        funding_venue_count: 1,
        funding_median_annualized_pct: each.annualized_pct,
        funding_venue_spread_pct: null,
        funding_by_venue: [each],
        setup: setupOf(each.change_24h_percent, each.annualized_pct),
      }))
      .filter((row) => (!token || row.symbol === token) && (!setup || row.setup === setup))
      .filter((row) => Math.abs(row.change_24h_percent ?? 0) >= min_abs_change_pct);
    const changes = rows.flatMap(({ change_24h_percent }) => change_24h_percent ?? []);
    const body = {
      ...common,
      filter: { token, setup, min_abs_change_pct },
      rows,
      notable_movers: {
        squeezes_up: rows.filter((row) => row.setup === 'squeeze_up'),
        squeezes_down: rows.filter((row) => row.setup === 'squeeze_down'),
        coiled: rows.filter((row) => row.setup === 'coiled'),
        top_gainers: topBy(rows, (row) => row.change_24h_percent ?? 0),
        top_losers: topBy(rows, (row) => -(row.change_24h_percent ?? 0)),
      },
      summary: {
        by_setup: countBy(rows, (row) => row.setup),
        breadth_pct_positive: changes.length ? round(100 * mean(changes.map((change) => Number(change > 0))), 1) : null,
        median_change_24h_pct: changes.length ? round(median(changes), 2) : null,
      },
    };
    return billableIf(rows.length > 0, body, { whyEmpty: 'No token that the venue trades passes these filters.' });
  },
});
