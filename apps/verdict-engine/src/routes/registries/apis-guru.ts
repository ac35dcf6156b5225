import { daysAgo } from '@fairfeed/contracts';
import { aiApiFeed, aiApis } from '@fairfeed/contracts/registries';
import { billableIf, bodies, countBy, defineHandler } from '../../answering';

export const aiApiFeedHandler = defineHandler(aiApiFeed, {
  load: async (_input, store) => ({ apis: bodies(await store.all(aiApis)) }),
  decide(_input, { apis }, now) {
    const entries = apis
      .map((api) => ({ ...api, newly_added_last_7d: new Date(api.first_seen_at) >= daysAgo(now, 7) }))
      .sort((a, b) => b.first_seen_at.localeCompare(a.first_seen_at));
    const body = {
      total: entries.length,
      by_provider: countBy(entries, ({ provider }) => provider),
      entries,
      newly_added_last_7d: entries.filter(({ newly_added_last_7d }) => newly_added_last_7d),
    };
    return billableIf(entries.length > 0, body, { whyEmpty: 'No API in the directory, as it was read, speaks of AI.' });
  },
});
