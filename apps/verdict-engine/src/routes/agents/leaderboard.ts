import { groupBy, round } from '@fairfeed/contracts';
import {
  agentLeaderboard,
  agentLeaders,
  agentUsage,
  REPUTATION_METRICS,
  type AgentUsage,
  type Reputation,
} from '@fairfeed/contracts/agents';
import { defineView } from '@fairfeed/datastore';
import { billable, billableIf, bodies, defineHandler } from '../../answering';

const MAX_LISTED = 10_000;

type Metric = (typeof REPUTATION_METRICS)[number];

function scoresOf({ metrics }: AgentUsage): Record<Exclude<Metric, 'composite'>, number> {
  const { reliability_pct, total_calls, total_credits_spent, current_streak_days } = metrics;
  return {
    reliability: reliability_pct,
    activity: total_calls,
    spend: total_credits_spent,
    streak: current_streak_days,
  };
}

/** In the composite, activity, spend and streak count as shares of the window's highest. Equal scores share a rank. */
function rankAccounts(accounts: readonly AgentUsage[]): Reputation[] {
  const highest = (metric: 'activity' | 'spend' | 'streak'): number =>
    accounts.reduce((most, each) => Math.max(most, scoresOf(each)[metric]), 1);
  const [mostActive, mostSpent, longest] = [highest('activity'), highest('spend'), highest('streak')];
  const scored = accounts.map((account) => {
    const scores = scoresOf(account);
    const composite =
      0.4 * scores.reliability +
      (30 * scores.activity) / mostActive +
      (20 * scores.spend) / mostSpent +
      (10 * scores.streak) / longest;
    return { account, scores: { ...scores, composite: round(composite, 1) }, ranks: {} as Reputation['ranks'] };
  });
  for (const metric of REPUTATION_METRICS) {
    scored
      .sort((a, b) => b.scores[metric] - a.scores[metric])
      .forEach(({ scores, ranks }, index) => {
        const above = scored[index - 1];
        ranks[metric] = above?.scores[metric] === scores[metric] ? above.ranks[metric] : index + 1;
      });
  }
  return scored.map(({ account, scores, ranks }) => ({ ...account, composite_score: scores.composite, ranks }));
}

const cardsView = defineView([agentUsage], (rows) => {
  const windows = [...groupBy(bodies(rows), ({ window }) => window)];
  return new Map(windows.map(([window, accounts]) => [window, rankAccounts(accounts)]));
});

function board(
  { metric, window }: { metric: Metric; window: AgentUsage['window'] },
  cards: ReadonlyMap<string, Reputation[]>,
  limit: number,
) {
  const ranked = (cards.get(window) ?? []).toSorted(
    (a, b) =>
      a.ranks[metric] - b.ranks[metric] ||
      a.ranks.composite - b.ranks.composite ||
      a.pseudonym.localeCompare(b.pseudonym),
  );
  return {
    metric,
    window,
    total: ranked.length,
    results: ranked.slice(0, limit).map((card) => ({ id: card.pseudonym, card })),
  };
}

export const agentLeadersHandler = defineHandler(agentLeaders, {
  load: (_input, store) => store.view(cardsView),
  decide: (input, cards) => billable({ ...board(input, cards, input.limit), limit: input.limit }),
});

export const agentLeaderboardHandler = defineHandler(agentLeaderboard, {
  load: (_input, store) => store.view(cardsView),
  decide(input, cards) {
    const body = board(input, cards, MAX_LISTED);
    return billableIf(body.total > 0, body, {
      whyEmpty: 'No account had called a paid route in this window at the last count.',
    });
  },
});
