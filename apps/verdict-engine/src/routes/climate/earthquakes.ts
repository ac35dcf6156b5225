import { earthquakeFeed, earthquakes, MAGNITUDES, PERIODS } from '@fairfeed/contracts/climate';
import { billable, defineHandler } from '../../answering';

export const earthquakesHandler = defineHandler(earthquakes, {
  load: ({ magnitude, period }, store) => store.lookUp(earthquakeFeed, { magnitude, period }),
  decide(query, found) {
    const newest = found.earthquakes.slice(0, query.limit);
    return billable({
      tier: 'free' as const,
      query,
      feed_metadata: found.feed_metadata,
      count: newest.length,
      earthquakes: newest,
      allowed: { magnitudes: [...MAGNITUDES], periods: [...PERIODS] },
    });
  },
});
