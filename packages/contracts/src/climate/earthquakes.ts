import { z } from 'zod';
import { defineEndpoint, free } from '../core/endpoint';
import { choice, limit } from '../core/input';
import { defineLookup } from '../core/lookup';
import { filled } from '../core/provenance';

export const MAGNITUDES = ['significant', '4.5', '2.5', '1.0', 'all'] as const;
export const PERIODS = ['hour', 'day', 'week', 'month'] as const;
export const MAX_EARTHQUAKES = 500;

export const Earthquake = z.object({
  id: z.string(),
  type: z.string().nullable().describe('Mostly `earthquake`; also `quarry blast`, `explosion` and others.'),
  magnitude: z.number().nullable(),
  magnitude_type: z.string().nullable(),
  place: z.string().nullable(),
  title: z.string().nullable(),
  time: z.string(),
  updated: z.string().nullable(),
  depth_km: z.number().nullable(),
  longitude: z.number(),
  latitude: z.number(),
  tsunami: z.boolean().describe('The event is queued for evaluation. It does not say that a tsunami was seen.'),
  significance: z.int().nullable(),
  felt: z.int().nullable(),
  alert: z.string().nullable(),
  status: z.string().nullable(),
  url: z.string().nullable(),
});
export type Earthquake = z.infer<typeof Earthquake>;

const Feed = z.object({
  feed_metadata: z.object({
    title: z.string(),
    generated: z.string(),
    api_version: z.string(),
    upstream_count: z.int(),
  }),
  earthquakes: z.array(Earthquake).describe('Newest first.'),
});

const FeedName = z.object({ magnitude: z.enum(MAGNITUDES), period: z.enum(PERIODS) });

export const earthquakeFeed = defineLookup({ id: 'usgs-earthquakes', input: FeedName, output: Feed });

export const earthquakes = defineEndpoint({
  path: '/api/climate/earthquakes',
  lookups: [earthquakeFeed],
  summary: 'List recent earthquakes, live from the USGS.',
  notes: [
    'Each feed is cached by its period: 60 seconds for an hour, 120 for a day, 300 for a week and 900 for a ' +
      'month. If the USGS cannot be read, the answer is a 502.',
  ],
  access: free,
  query: z.object({
    magnitude: choice(MAGNITUDES, { '1': '1.0', '4,5': '4.5', '2,5': '2.5', '1,0': '1.0' })
      .default('4.5')
      .describe('The least magnitude, or the events that the USGS marks as significant.'),
    period: choice(PERIODS).default('day'),
    limit: limit(50, MAX_EARTHQUAKES),
  }),
  response: Feed.extend({
    tier: z.literal('free'),
    source: filled.origin,
    fetched_at: filled.fetchedAt,
    query: FeedName.extend({ limit: z.int() }),
    count: z.int(),
    attribution: filled.attribution,
    allowed: z.object({ magnitudes: z.array(z.string()), periods: z.array(z.string()) }),
  }),
  example: () => ({ query: { magnitude: '2.5', period: 'day', limit: 10 } }),
});
