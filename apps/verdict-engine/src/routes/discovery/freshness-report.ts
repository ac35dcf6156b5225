import { endpoints } from '@fairfeed/contracts/catalog';
import { freshnessReport } from '@fairfeed/contracts/discovery';
import { judgeFreshness, neededDatasets, notReady, Reads } from '@fairfeed/datastore';
import { billable, defineHandler } from '../../answering';

export const freshnessReportHandler = defineHandler(freshnessReport, {
  load: async (_input, store) => store.heads,
  decide: (_input, heads, now) =>
    billable({
      sources: heads.sources.map(({ id, offReason, failure, success, attribution }) => ({
        id,
        state: offReason ? 'off' : failure ? 'failing' : success ? 'ok' : 'loading',
        as_of: success?.asOf?.toISOString() ?? null,
        license: attribution.license,
      })),
      endpoints: endpoints.flatMap((endpoint) => {
        if (endpoint.access.kind !== 'paid') return [];
        const reads = new Reads();
        for (const dataset of endpoint.datasets) reads.note(dataset, true);
        const { as_of, fresh } = judgeFreshness({ endpoint, heads, reads }, now).freshness;
        const ready = !notReady(neededDatasets(endpoint, heads), heads);
        return {
          endpoint: endpoint.path,
          credits: endpoint.access.credits,
          max_age_seconds: endpoint.maxAgeSeconds,
          as_of: ready ? as_of : null,
          fresh: fresh && ready,
        };
      }),
    }),
});
