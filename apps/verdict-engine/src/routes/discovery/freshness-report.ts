import type { Findings } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { freshnessReport } from '@fairfeed/contracts/discovery';
import { judgeFreshness, neededDatasets, notReady, Reads, type SourceHead } from '@fairfeed/datastore';
import { billable, defineHandler } from '../../answering';

type State = Findings<typeof freshnessReport>['sources'][number]['state'];

const MAX_AGES = new Map(
  endpoints.flatMap(({ datasets }) => datasets.map(({ name, maxAgeSeconds }) => [name, maxAgeSeconds])),
);

function stateOf(
  { id, offReason, failure, success, datasets }: SourceHead,
  paused: readonly string[],
  now: Date,
): State {
  if (offReason) return 'off';
  if (paused.includes(id)) return 'paused';
  if (failure) return 'failing';
  if (!success) return 'loading';
  const ageSeconds = success.asOf ? (now.getTime() - success.asOf.getTime()) / 1000 : Infinity;
  return datasets.some((name) => ageSeconds > (MAX_AGES.get(name) ?? Infinity)) ? 'stale' : 'ok';
}

export const freshnessReportHandler = defineHandler(freshnessReport, {
  load: async (_input, store) => ({ heads: store.heads, paused: await store.pausedSources() }),
  decide: (_input, { heads, paused }, now) =>
    billable({
      sources: heads.sources.map((head) => ({
        id: head.id,
        state: stateOf(head, paused, now),
        as_of: head.success?.asOf?.toISOString() ?? null,
        license: head.attribution.license,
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
