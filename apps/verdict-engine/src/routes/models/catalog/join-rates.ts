import { groupBy } from '@fairfeed/contracts';
import { benchmarkScores, harnessResults, hostThroughput, modelDeprecations } from '@fairfeed/contracts/models';
import { withoutEffort } from '@fairfeed/model-identity';
import { defineView, type Row } from '../../../answering';
import { catalogView } from '../../../knowledge/models/views';

/** A rate that falls means that a source has begun to spell models in a way that the rules do not know. */
export const joinRatesView = defineView(
  [catalogView, benchmarkScores, modelDeprecations, harnessResults, hostThroughput],
  (catalog, ...datasets) =>
    [...groupBy(datasets.flat() as Row<{ model: string }>[], ({ source }) => source)].map(([source, rows]) => {
      const names = [...new Set(rows.map(({ body }) => body.model))];
      const joined = names.filter((name) => catalog.find(name) ?? catalog.find(withoutEffort(name)));
      return { source, names: names.length, joined: joined.length };
    }),
);
