import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { choice, limit, text } from '../core/input';
import { filled } from '../core/provenance';
import { newsArticles } from './articles';

const CAPABILITIES = [
  'pricing',
  'model',
  'safety',
  'framework',
  'infrastructure',
  'tooling',
  'policy',
  'ecosystem',
] as const;
/** Both lists run from the least to the most. */
export const CARD_IMPACTS = ['none', 'low', 'medium', 'high'] as const;
export const CARD_URGENCIES = ['fyi', 'this_week', 'immediate'] as const;

export const Advice = z.object({
  action_summary: z.string(),
  migration_recommendation: z.string().nullable(),
  affected_capability: z.enum(CAPABILITIES),
  cost_impact: z.enum(CARD_IMPACTS),
  security_impact: z.enum(CARD_IMPACTS),
  urgency: z.enum(CARD_URGENCIES).describe('As of the day of the article.'),
  quote: z.string().describe('The words of the headline or snippet that the card rests on.'),
});
export type Advice = z.infer<typeof Advice>;

export const Card = z.object({
  article_id: z.string(),
  article_title: z.string(),
  article_url: z.string(),
  article_source: z.string(),
  article_published_at: z.string(),
  ...Advice.shape,
  generated_at: z.string(),
  method: z.string(),
});
export type Card = z.infer<typeof Card>;

export const actionCards = defineDataset({
  name: 'news-action-cards',
  summary: 'What each of the newest articles asks of someone who builds on AI. Most ask nothing, and have no card.',
  derivedFrom: [newsArticles],
  record: z.object({ article_id: z.string(), method: z.string(), card: Card.nullable() }),
  key: (reading) => reading.article_id,
});

const provenance = {
  source: filled.source,
  method: z.string(),
  capturedAt: filled.capturedAt,
  attribution: filled.attribution,
};

export const latestCards = defineEndpoint({
  path: '/api/news/action-cards',
  summary: 'List the newest articles that call for action, and what to do.',
  access: free,
  datasets: [actionCards, newsArticles],
  query: z.object({ limit: limit(25, 25) }),
  response: z.object({
    ...provenance,
    model: z.string().nullable(),
    articles_considered: z.int(),
    articles_succeeded: z.int(),
    cards_total: z.int(),
    cards: z.array(Card),
  }),
});

const counts = z.record(z.string(), z.int());

export const rankedCards = defineEndpoint({
  path: '/api/premium/news/action-cards',
  summary: 'Filter the action cards, most urgent first.',
  notes: [
    'The cards are made from the newest 200 articles. A card comes from a cue in the headline, and most articles ' +
      'have none. If the operator has set up a language model, that writes the card, and `method` names it.',
  ],
  access: paid(1, { freeSibling: latestCards.path }),
  datasets: [actionCards, newsArticles],
  query: z.object({
    capability: choice(CAPABILITIES).optional(),
    urgency: choice(CARD_URGENCIES).optional(),
    min_cost_impact: choice(CARD_IMPACTS).optional(),
    min_security_impact: choice(CARD_IMPACTS).optional(),
    query: text().optional().describe('Text that the headline or the advice must contain.'),
  }),
  aliases: { q: 'query' },
  response: z.object({
    ...provenance,
    snapshot_captured_at: filled.capturedAt,
    filter: z.record(z.string(), z.string().nullable()),
    cohort: z.object({ articles_considered: z.int(), cards_in_snapshot: z.int(), cards_filtered: z.int() }),
    cards: z.array(Card),
    summary: z.object({
      by_capability: counts,
      by_urgency: counts,
      by_cost_impact: counts,
      by_security_impact: counts,
      cards_with_migration_recommendation: z.int(),
    }),
  }),
});
