import { dayOf } from '@fairfeed/contracts';
import {
  benchmarkScores,
  deprecationTimeline,
  listDeprecations,
  migrationVerdict,
  modelDeprecations,
  modelPrices,
} from '@fairfeed/contracts/models';
import { type About, billable, billableIf, defineHandler, type Store } from '../../../answering';
import type { Catalog } from '../../../knowledge/models/catalog';
import { attributionOf } from '../../../knowledge/models/grounds';
import { catalogView, scoresView } from '../../../knowledge/models/views';
import { buildTimeline, deprecationOf, noticesOf } from './deprecations';
import { decideMigration } from './migration-verdict';

async function load(_input: unknown, store: Store): Promise<About & { catalog: Catalog }> {
  return { ...store.about(modelDeprecations), catalog: await store.aside.view(catalogView) };
}

export const listDeprecationsHandler = defineHandler(listDeprecations, {
  load,
  decide(input, { catalog, capturedAt, attribution }, now) {
    const deprecations = noticesOf(catalog, input.provider)
      .map((notice) => deprecationOf(notice, catalog, dayOf(now)))
      .filter(({ status }) => !input.status || status === input.status);
    return billable({
      source: attribution.source,
      lastUpdated: capturedAt,
      count: deprecations.length,
      deprecations,
      attribution,
    });
  },
});

export const deprecationTimelineHandler = defineHandler(deprecationTimeline, {
  load,
  decide(input, { catalog, capturedAt, attribution }, now) {
    const timeline = buildTimeline(input, catalog, dayOf(now));
    return billableIf(timeline.entries.length > 0, { ...timeline, capturedAt, attribution });
  },
});

export const migrationHandler = defineHandler(migrationVerdict, {
  load: async (_input, store) => ({
    ...(await store.aside.view(scoresView)),
    attribution: attributionOf(store, modelDeprecations, modelPrices, benchmarkScores),
  }),
  decide: (input, facts, now) =>
    billable({ ...decideMigration(input, facts, dayOf(now)), attribution: facts.attribution }),
});
