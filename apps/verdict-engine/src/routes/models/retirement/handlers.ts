import { dayOf } from '@fairfeed/contracts';
import { deprecationTimeline, listDeprecations, migrationVerdict } from '@fairfeed/contracts/models';
import type { Store } from '@fairfeed/datastore';
import { billable, billableIf, defineHandler } from '../../../answering';
import { shelfView } from '../../../knowledge/choosing/views';
import type { Catalog } from '../../../knowledge/models/catalog';
import { loadDoubts } from '../../../knowledge/models/doubts';
import { catalogView } from '../../../knowledge/models/views';
import { buildTimeline, deprecationOf, noticesOf } from './deprecations';
import { decideMigration } from './migration-verdict';

const load = (_input: unknown, store: Store): Promise<Catalog> => store.aside.view(catalogView);

export const listDeprecationsHandler = defineHandler(listDeprecations, {
  load,
  decide(input, catalog, now) {
    const deprecations = noticesOf(catalog, input.provider)
      .map((notice) => deprecationOf(notice, catalog, dayOf(now)))
      .filter(({ status }) => !input.status || status === input.status);
    return billable({
      count: deprecations.length,
      deprecations,
    });
  },
});

export const deprecationTimelineHandler = defineHandler(deprecationTimeline, {
  load,
  decide(input, catalog, now) {
    const timeline = buildTimeline(input, catalog, dayOf(now));
    return billableIf(timeline.entries.length > 0, timeline);
  },
});

export const migrationHandler = defineHandler(migrationVerdict, {
  load: async (_input, store) => ({ ...(await store.aside.view(shelfView)), doubts: await loadDoubts(store.aside) }),
  decide: (input, facts, now) => billable(decideMigration(input, facts, dayOf(now))),
});
