import {
  actionCards,
  CARD_IMPACTS,
  CARD_URGENCIES,
  latestCards,
  rankedCards,
  type Card,
} from '@fairfeed/contracts/news';
import { defineView, type Store } from '@fairfeed/datastore';
import { billable, billableIf, bodies, countBy, defineHandler, unique } from '../../answering';

export const cardsView = defineView([actionCards], (rows) => {
  const methods = unique(bodies(rows).map(({ method }) => method)).sort();
  const cards = bodies(rows).flatMap(({ card }) => card ?? []);
  return {
    considered: rows.length,
    cards: cards.sort((a, b) => b.article_published_at.localeCompare(a.article_published_at)),
    method: methods.join(', ') || 'rules',
    model: methods.find((method) => method !== 'rules') ?? null,
  };
});

const load = (_input: unknown, store: Store) => store.view(cardsView);

const level = (impact: Card['cost_impact'] = 'none'): number => CARD_IMPACTS.indexOf(impact);

function mostPressingFirst(a: Card, b: Card): number {
  return (
    CARD_URGENCIES.indexOf(b.urgency) - CARD_URGENCIES.indexOf(a.urgency) ||
    level(b.security_impact) - level(a.security_impact) ||
    level(b.cost_impact) - level(a.cost_impact) ||
    b.article_published_at.localeCompare(a.article_published_at)
  );
}

export const latestCardsHandler = defineHandler(latestCards, {
  load,
  decide: ({ limit }, { considered, cards, ...readBy }) =>
    billable({
      ...readBy,
      articles_considered: considered,
      articles_succeeded: cards.length,
      cards_total: cards.length,
      cards: cards.slice(0, limit),
    }),
});

export const rankedCardsHandler = defineHandler(rankedCards, {
  load,
  decide(input, { considered, cards: all, ...readBy }) {
    const { capability, urgency, min_cost_impact, min_security_impact, query = '' } = input;
    const cards = all
      .filter(
        (card) =>
          (capability ?? card.affected_capability) === card.affected_capability &&
          (urgency ?? card.urgency) === card.urgency,
      )
      .filter(
        (card) =>
          level(card.cost_impact) >= level(min_cost_impact) &&
          level(card.security_impact) >= level(min_security_impact),
      )
      .filter((card) => `${card.article_title} ${card.action_summary}`.toLowerCase().includes(query.toLowerCase()))
      .sort(mostPressingFirst);
    const body = {
      ...readBy,
      filter: {
        capability: null,
        urgency: null,
        min_cost_impact: null,
        min_security_impact: null,
        query: null,
        ...input,
      },
      cohort: { articles_considered: considered, cards_in_snapshot: all.length, cards_filtered: cards.length },
      cards,
      summary: {
        by_capability: countBy(cards, (card) => card.affected_capability),
        by_urgency: countBy(cards, (card) => card.urgency),
        by_cost_impact: countBy(cards, (card) => card.cost_impact),
        by_security_impact: countBy(cards, (card) => card.security_impact),
        cards_with_migration_recommendation: cards.filter((card) => card.migration_recommendation).length,
      },
    };
    return billableIf(cards.length > 0, body, { whyEmpty: 'No card matches.' });
  },
});
