import { z } from 'zod';
import { MAX_AGE } from '../core/dataset';
import { day } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { limit } from '../core/input';
import { defineLookup } from '../core/lookup';
import { filled } from '../core/provenance';
import { CveId, cveIdInput } from './cve-dataset';

const DecimalText = z.string().regex(/^[01](\.\d+)?$/);
const EpssPoint = z.object({ epss: DecimalText, percentile: DecimalText, date: z.string() });
export const EpssScore = EpssPoint.extend({ cve: z.string() });
export type EpssScore = z.infer<typeof EpssScore>;
export const EpssWithSeries = EpssScore.extend({ 'time-series': z.array(EpssPoint).default([]) });

/** FIRST takes 2,000 characters of ids in a request. */
export const MAX_EPSS_IDS = 100;
export const FIRST_EPSS_DAY = '2021-04-14';

export const epssScoresLookup = defineLookup({
  id: 'epss-scores',
  input: z.object({ cves: z.array(CveId).min(1).max(MAX_EPSS_IDS), series: z.boolean() }),
  output: z.array(EpssWithSeries),
});

export const epssTopLookup = defineLookup({
  id: 'epss-top',
  input: z.object({ date: z.string().optional() }),
  output: z.array(EpssScore),
});

export const liveFields = { fetched_at: filled.fetchedAt, source: filled.origin, attribution: filled.attribution };

export const epssSeries = defineEndpoint({
  path: '/api/premium/security/epss/series',
  lookups: [epssScoresLookup],
  summary: "Get a CVE's probability of exploitation, and its last 30 days.",
  notes: ['FIRST is asked live, and its answer is cached for an hour.'],
  access: paid(1),
  maxAgeSeconds: MAX_AGE.daily,
  query: z.object({ cve_id: cveIdInput }),
  aliases: { cve: 'cve_id' },
  response: z.object({ ...liveFields, cve_id: z.string(), score: EpssWithSeries }),
  example: () => ({ query: { cve_id: 'CVE-2021-44228' } }),
});

export const epssTop = defineEndpoint({
  path: '/api/premium/security/epss/top',
  lookups: [epssTopLookup],
  summary: 'List the CVEs most likely to be exploited, today or on a past day.',
  notes: ['FIRST is asked live, and its answer is cached for an hour.'],
  access: paid(1),
  maxAgeSeconds: MAX_AGE.daily,
  query: z.object({ date: day().optional(), limit: limit(50, 100) }),
  dayAsked: ({ date }) => date,
  response: z.object({ ...liveFields, date: z.string().nullable(), count: z.int(), top: z.array(EpssScore) }),
  example: () => ({ query: { limit: 10 } }),
});

export const epssTopToday = defineEndpoint({
  path: '/api/security/epss/top',
  summary: 'List the ten CVEs most likely to be exploited today.',
  access: free,
  maxAgeSeconds: MAX_AGE.daily,
  query: z.object({ limit: limit(10, 10) }),
  response: epssTop.response,
});
