import { changeFeed } from '@fairfeed/contracts/history';
import { billable, defineHandler, notBillable } from '../../answering';
import { pageOfFeed, startOfFeed } from '../../knowledge/series/change-cursor';
import { datasetNamed, publicDatasets } from './public-datasets';

export const changeFeedHandler = defineHandler(changeFeed, {
  async load({ since, datasets: names, limit }, store, now) {
    const named = names?.map((name) => datasetNamed(name, 'datasets'));
    store.require(named ?? []);
    const start = await startOfFeed(since, store, now);
    const upToCapture = store.heads.lastCapture;
    const datasets = named ?? publicDatasets;
    // Across all datasets, one dead source must not make the feed stale; it is as fresh as its newest capture.
    const reader = named ? store : store.aside;
    const newest = Math.max(
      0,
      ...datasets
        .flatMap((dataset) => reader.about(dataset).sources)
        .map(({ success }) => success.asOf?.getTime() ?? 0),
    );
    return {
      start,
      upToCapture,
      asOf: named ? undefined : new Date(newest),
      found: await reader.changes(datasets, { ...start, imported: false, limit: limit + 1 }),
    };
  },
  decide({ limit }, { asOf, ...feed }) {
    const body = pageOfFeed(feed, limit);
    return body.changes.length ? billable(body, { asOf }) : notBillable('no_new_since_cursor', body, { asOf });
  },
});
