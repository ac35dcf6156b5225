import { earthquakeFeed, MAX_EARTHQUAKES, type Earthquake } from '@fairfeed/contracts/climate';
import { z } from 'zod';
import { defineLookupSource, SourceError } from '../../collecting';

const FEEDS = 'https://earthquake.usgs.gov/earthquakes/feed/v1.0/summary/';
const CACHE_SECONDS = { hour: 60, day: 120, week: 300, month: 900 };

const moment = z
  .number()
  .pipe(z.coerce.date())
  .transform((time) => time.toISOString());
const words = z.string().nullable().catch(null);
const count = z.int().nullable().catch(null);

const Feed = z.object({
  metadata: z.object({ title: z.string(), generated: moment, api: z.string() }),
  features: z.array(z.unknown()),
});

const Feature = z
  .object({
    id: z.string(),
    geometry: z.object({ coordinates: z.tuple([z.number(), z.number(), z.number().nullish()]) }),
    properties: z.object({
      type: words,
      mag: z.number().nullable().catch(null),
      magType: words,
      place: words,
      title: words,
      time: moment,
      updated: moment.nullable().catch(null),
      tsunami: count,
      sig: count,
      felt: count,
      alert: words,
      status: words,
      url: words,
    }),
  })
  .transform(({ id, geometry, properties: { mag, magType, sig, tsunami, ...same } }): Earthquake => {
    const [longitude, latitude, depth_km = null] = geometry.coordinates;
    const renamed = { magnitude: mag, magnitude_type: magType, significance: sig, tsunami: tsunami === 1 };
    return { id, ...same, ...renamed, longitude, latitude, depth_km };
  });

export const usgs = defineLookupSource({
  lookup: earthquakeFeed,
  attribution: {
    source: 'U.S. Geological Survey, Earthquake Hazards Program',
    source_url: 'https://earthquake.usgs.gov/earthquakes/feed/',
    license: 'Public domain',
    redistribution: 'commercial-permitted',
  },
  urls: [FEEDS],
  provenOnRealAnswer: true,
  cacheSeconds: ({ period }) => CACHE_SECONDS[period],
  async fetch({ magnitude, period }, { http }) {
    const { metadata, features } = await http.json(`${FEEDS}${magnitude}_${period}.geojson`, Feed);
    const events = features.flatMap((feature) => Feature.safeParse(feature).data ?? []);
    if (features.length && !events.length) throw new SourceError('malformed', 'No event of the feed could be read.');
    const { title, generated, api } = metadata;
    return {
      feed_metadata: { title, generated, api_version: api, upstream_count: features.length },
      earthquakes: events.sort((a, b) => b.time.localeCompare(a.time)).slice(0, MAX_EARTHQUAKES),
    };
  },
});
