import { earthquakeFeed, earthquakes, MAGNITUDES, PERIODS } from '@fairfeed/contracts/climate';
import { billable, defineHandler } from '../../answering';
import { liveFieldsOf } from '../security/cves/cve';

export const earthquakesHandler = defineHandler(earthquakes, {
  load: ({ magnitude, period }, store) => store.lookUp(earthquakeFeed, { magnitude, period }),
  decide(query, found) {
    const newest = found.value.earthquakes.slice(0, query.limit);
    return billable({
      ...liveFieldsOf(found),
      tier: 'free' as const,
      query,
      feed_metadata: found.value.feed_metadata,
      count: newest.length,
      earthquakes: newest,
      allowed: { magnitudes: [...MAGNITUDES], periods: [...PERIODS] },
    });
  },
});
