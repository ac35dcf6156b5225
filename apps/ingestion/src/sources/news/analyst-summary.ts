import { HOUR_SECONDS } from '@fairfeed/contracts';
import { analystSummary } from '@fairfeed/contracts/news';
import { z } from 'zod';
import { addsNoFacts, defineExtraction, Extractor, oneLine } from '../../knowledge/extraction';
import { defineLookupSource } from '../../collecting';
import { NEWS_ATTRIBUTION } from './news-feeds';

/** A buyer is waiting. */
const BUDGET_MS = 10_000;

export const summary = defineExtraction({
  name: 'analyst-summary',
  byRules: (claims: readonly string[]): string => claims.join(' '),
  instruction:
    'Write one short paragraph for an engineer from these findings, the most pressing first. Use nothing else.',
  show: (claims) => ({ findings: claims }),
  reply: z.object({ summary: z.string().min(1).max(1500) }),
  accept: (reply, claims) => (addsNoFacts(claims.join(' '), reply.summary) ? oneLine(reply.summary) : undefined),
});

export const analystSummarySource = defineLookupSource({
  lookup: analystSummary,
  attribution: NEWS_ATTRIBUTION,
  urls: [],
  provenOnRealAnswer: false,
  cacheSeconds: () => HOUR_SECONDS / 6,
  async fetch({ claims }) {
    const extractor = new Extractor((name) => process.env[name]?.trim() || undefined, { budgetMs: BUDGET_MS });
    const { value, method } = await extractor.extract(summary, claims);
    return { summary: value, method };
  },
});
