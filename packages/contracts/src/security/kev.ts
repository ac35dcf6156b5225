import { z } from 'zod';
import { rangeParameters } from '../core/date-input';
import { defineEndpoint, free, paid } from '../core/endpoint';
import { limit } from '../core/input';
import { filled } from '../core/provenance';
import { addDays, dayOf } from '../core/time';
import { boundedWindow } from '../core/window';
import { kevCatalog, kevEntries, KevEntry } from './kev-dataset';

// The specification spells these two both ways, so both are sent.
const catalogFields = {
  catalog_version: z.string(),
  catalogVersion: z.string(),
  date_released: z.string(),
  dateReleased: z.string(),
  total_entries: z.int(),
  attribution: filled.attribution,
};

export const kevRecent = defineEndpoint({
  path: '/api/security/kev',
  summary: 'List the latest additions to the catalog of known exploited vulnerabilities.',
  access: free,
  datasets: [kevEntries, kevCatalog],
  query: z.object({ limit: limit(50, 50) }),
  response: z.object({
    ...catalogFields,
    tier: z.literal('free'),
    returned: z.int(),
    most_recent: z.array(KevEntry),
    last_capture: filled.capturedAt,
    premium: z.object({ full: z.string(), series: z.string() }),
  }),
});

export const kevFull = defineEndpoint({
  path: '/api/premium/security/kev/full',
  summary: 'Get the whole catalog of known exploited vulnerabilities.',
  access: paid(1, { freeSibling: kevRecent.path }),
  datasets: [kevEntries, kevCatalog],
  response: z.object({ ...catalogFields, vulnerabilities: z.array(KevEntry) }),
});

export const kevSeries = defineEndpoint({
  path: '/api/premium/security/kev/series',
  summary: 'List the vulnerabilities added to KEV on each day of a range of up to 90 days.',
  access: paid(1, { freeSibling: kevRecent.path }),
  datasets: [kevEntries, kevCatalog],
  query: z.object(rangeParameters),
  window: boundedWindow(kevEntries, 90),
  response: z.object({
    from: z.string(),
    to: z.string(),
    days_returned: z.int(),
    total_added_in_range: z.int(),
    covered_through: z.string().describe('The last day that the stored catalog speaks for. Later days are left out.'),
    days: z.array(z.object({ date: z.string(), count: z.int(), entries: z.array(KevEntry) })),
    attribution: filled.attribution,
  }),
  example: (now) => ({ query: { from: addDays(dayOf(now), -89), to: dayOf(now) } }),
});
