import { DAY_MS, dayOf, groupBy, round } from '@fairfeed/contracts';
import {
  agentOpportunities,
  SIGNAL_WEIGHTS,
  signalMatches,
  SIGNALS,
  type Opportunity,
  type SignalMatch,
} from '@fairfeed/contracts/agents';
import { billable, bodies, countBy, defineHandler, topBy } from '../../answering';

const LISTED = 25;
const SLOTS_PER_SIGNAL = 5;
const HALF_LIFE_DAYS = 30;

function score(match: SignalMatch, now: Date): Opportunity {
  const signal_weight = SIGNAL_WEIGHTS[match.signal];
  const recency = 0.5 ** (Math.max(0, now.getTime() - Date.parse(match.updated_at)) / DAY_MS / HALF_LIFE_DAYS);
  return { ...match, signal_weight, composite_score: round(signal_weight * Math.log10(match.stars + 1) * recency, 3) };
}

const bestFirst = (a: Opportunity, b: Opportunity): number =>
  b.composite_score - a.composite_score || a.full_name.localeCompare(b.full_name);

/** Each signal's best gets a slot, then the rest of each signal's best five, and only then any others. */
export function rankOpportunities(matches: readonly SignalMatch[], now: Date): Opportunity[] {
  const lightestFirst = matches.toSorted((a, b) => SIGNALS.indexOf(b.signal) - SIGNALS.indexOf(a.signal));
  const distinct = new Map(lightestFirst.map((match) => [match.full_name.toLowerCase(), score(match, now)]));
  const signals = [...groupBy([...distinct.values()].sort(bestFirst), ({ signal }) => signal).values()];
  const places = (start: number, end?: number): Opportunity[] =>
    signals.flatMap((ranked) => ranked.slice(start, end)).sort(bestFirst);
  return [...places(0, 1), ...places(1, SLOTS_PER_SIGNAL), ...places(SLOTS_PER_SIGNAL)]
    .slice(0, LISTED)
    .sort(bestFirst);
}

export const opportunitiesHandler = defineHandler(agentOpportunities, {
  load: async (_input, store) => ({
    listed: await store.aged(signalMatches),
    readAt: store.about(signalMatches).capturedAt,
  }),
  decide(_input, { listed, readAt }, now) {
    const old = new Set(listed.flatMap(({ stale, body }) => (stale ? body.signal : [])));
    const opportunities = rankOpportunities(bodies(listed), now).map((row) => ({
      ...row,
      stale: old.has(row.signal) || undefined,
    }));
    const orgs = [...groupBy(opportunities, ({ full_name }) => full_name.replace(/\/.*/, ''))];
    return billable(
      {
        date: readAt && dayOf(readAt),
        total_opportunities: opportunities.length,
        signals_queried: SIGNALS,
        summary: {
          by_signal: countBy(opportunities, ({ signal }) => signal),
          top_orgs: topBy(
            orgs.map(([org, { length }]) => ({ org, count: length })),
            ({ count }) => count,
            10,
          ),
        },
        opportunities,
      },
      { restsOn: [{ dataset: signalMatches, listed }] },
    );
  },
});
