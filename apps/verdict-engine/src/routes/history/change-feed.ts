import { invalidRequest } from '@fairfeed/contracts';
import { changeFeed } from '@fairfeed/contracts/history';
import { billable, defineHandler, notBillable } from '../../answering';
import { readSince, writeCursor } from './cursor';
import { datasetNamed, publicDatasets } from './public-datasets';

export const changeFeedHandler = defineHandler(changeFeed, {
  async load({ since, datasets: names, limit }, store, now) {
    const named = names?.map((name) => datasetNamed(name, 'datasets'));
    store.require(named ?? []);
    const start = readSince(since, now);
    if (start.after && !(await store.hasNumbered(start.after.capture))) {
      throw invalidRequest({
        parameter: 'since',
        message: 'This cursor is ahead of the feed, so it is from another one. Start again from a date.',
      });
    }
    // Captures are numbered in the order of their commits, so nothing at or below this number can still appear.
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
  decide({ limit }, { start: { after }, upToCapture, asOf, found }) {
    const page = found.slice(0, limit);
    const cutAt = found.length > limit ? page.at(-1)?.position : undefined;
    const end = after && after.capture > upToCapture ? after : { capture: upToCapture };
    const body = {
      changes: page.map((change) => ({ ...change, at: change.at.toISOString() })),
      cursor: writeCursor(cutAt ?? end),
      has_more: cutAt !== undefined,
    };
    return page.length ? billable(body, { asOf }) : notBillable('no_new_since_cursor', body, { asOf });
  },
});
