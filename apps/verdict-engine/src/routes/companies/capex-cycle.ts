import { ApiError, round, type Findings } from '@fairfeed/contracts';
import { capexCycleVerdict, capitalCycles, type CapitalCycle } from '@fairfeed/contracts/companies';
import { billable, bodies, defineHandler } from '../../answering';

type Measured = CapitalCycle & { peak_capex_pct_gdp: number };
type Verdict = Findings<typeof capexCycleVerdict>;

const FEWEST_PRIORS = 3;
const CAVEATS = [
  "The current cycle's figure is its level so far, and the others' are peaks.",
  'Published shares of GDP differ by a factor of two or more, with what is counted as investment. Each row names its source.',
  'The rank depends on which cycles are listed, and says nothing of returns.',
];

function band(rank: number, total: number): Verdict['verdict'] {
  if (rank === 1) return 'UNPRECEDENTED';
  if (rank <= Math.ceil(total / 3)) return 'EXTREME';
  return rank <= Math.ceil((2 * total) / 3) ? 'ELEVATED' : 'MODERATE';
}

export function rankCycles(cycles: readonly CapitalCycle[]): Verdict {
  // In a tie the current cycle ranks below, since it exceeds nothing.
  const ranked = cycles
    .filter((cycle): cycle is Measured => cycle.peak_capex_pct_gdp !== null)
    .sort((a, b) => b.peak_capex_pct_gdp - a.peak_capex_pct_gdp || Number(a.in_progress) - Number(b.in_progress));
  const priors = ranked.filter((cycle) => !cycle.in_progress);
  const current = ranked.find((cycle) => cycle.in_progress);
  if (!current || priors.length < FEWEST_PRIORS || ranked.length - priors.length > 1) {
    const have = `${ranked.length - priors.length} and ${priors.length}`;
    throw new ApiError(
      'insufficient_data',
      `A verdict needs one curated cycle in progress and ${FEWEST_PRIORS} earlier ones, and there are ${have}.`,
    );
  }
  const rank = ranked.indexOf(current) + 1;
  const distanceTo = (cycle: Measured): number =>
    round(Math.abs(cycle.peak_capex_pct_gdp - current.peak_capex_pct_gdp), 2);
  const closest = priors.reduce((a, b) => (distanceTo(b) < distanceTo(a) ? b : a));
  return {
    verdict_kind: 'capex_cycle_analog',
    verdict: band(rank, ranked.length),
    ranked_dimension: 'peak_capex_pct_gdp',
    current_cycle: current,
    current_rank: rank,
    total_ranked: ranked.length,
    exceeds_all_priors: rank === 1,
    ranking: ranked.map((cycle) => ({ ...cycle, is_current: cycle === current })),
    closest_analog: {
      cycle_id: closest.id,
      name: closest.name,
      peak_capex_pct_gdp: closest.peak_capex_pct_gdp,
      distance: distanceTo(closest),
    },
    sentiment_outliers: cycles.filter((cycle) => cycle.peak_capex_pct_gdp === null),
    not_yet_measurable: ['overbuild_ratio', 'peak_to_trough_drawdown_pct', 'boom_to_bust_years', 'survival_rate_pct'],
    caveats: CAVEATS,
    interpretation: `At ${current.peak_capex_pct_gdp}% of GDP, ${current.name} ranks ${rank} of ${ranked.length}. The nearest is ${closest.name}, at ${closest.peak_capex_pct_gdp}%.`,
  };
}

export const capexCycleHandler = defineHandler(capexCycleVerdict, {
  load: (_input, store) => store.all(capitalCycles),
  decide: (_input, rows) => billable(rankCycles(bodies(rows))),
});
