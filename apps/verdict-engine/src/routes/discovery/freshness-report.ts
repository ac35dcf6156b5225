import type { Endpoint, Findings } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { freshnessReport } from '@fairfeed/contracts/discovery';
import { privateCatalog, privateTerms } from '@fairfeed/contracts/private';
import { judgeFreshness, neededDatasets, notReady, Reads, type SourceHead } from '@fairfeed/datastore';
import { billable, bodies, defineHandler, defineView } from '../../answering';

type State = Findings<typeof freshnessReport>['sources'][number]['state'];

const allRoutes = defineView([privateTerms], (terms) => {
  const routes: Endpoint[] = [...endpoints, ...privateCatalog(bodies(terms))];
  const maxAges = new Map(
    routes.flatMap(({ datasets }) => datasets.map(({ name, maxAgeSeconds }) => [name, maxAgeSeconds])),
  );
  return { routes, maxAges };
});

function stateOf(
  { id, offReason, failure, success, datasets }: SourceHead,
  { paused, maxAges }: { paused: readonly string[]; maxAges: ReadonlyMap<string, number> },
  now: Date,
): State {
  if (offReason) return 'off';
  if (paused.includes(id)) return 'paused';
  if (failure) return 'failing';
  if (!success) return 'loading';
  const ageSeconds = success.asOf ? (now.getTime() - success.asOf.getTime()) / 1000 : Infinity;
  return datasets.some((name) => ageSeconds > (maxAges.get(name) ?? Infinity)) ? 'stale' : 'ok';
}

export const freshnessReportHandler = defineHandler(freshnessReport, {
  load: async (_input, store) => ({
    heads: store.heads,
    paused: await store.pausedSources(),
    ...(await store.unnoted(allRoutes)),
  }),
  decide: (_input, { heads, routes, ...known }, now) =>
    billable({
      sources: heads.sources.map((head) => ({
        id: head.id,
        state: stateOf(head, known, now),
        as_of: head.success?.asOf?.toISOString() ?? null,
        license: head.attribution.license,
      })),
      endpoints: routes.flatMap((endpoint) => {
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
