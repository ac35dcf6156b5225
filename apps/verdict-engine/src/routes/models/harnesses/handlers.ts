import { addDays, ApiError, dayOf, daysBetween } from '@fairfeed/contracts';
import { harnessDeltas, harnessResults, latestHarnesses } from '@fairfeed/contracts/models';
import { withoutEffort } from '@fairfeed/model-identity';
import { billable, billableIf, bodies, defineHandler } from '../../../answering';
import { catalogView } from '../../../knowledge/models/views';
import { compareHarnesses, leaderboards } from './harness-deltas';

const LONGEST_LOOK_BACK_DAYS = 730;

export const latestHarnessesHandler = defineHandler(latestHarnesses, {
  load: async (_input, store) => ({
    ...store.about(harnessResults),
    results: bodies(await store.all(harnessResults)),
    catalog: await store.aside.view(catalogView),
  }),
  decide(_input, { results, catalog, capturedAt, attribution }) {
    const benchmarks = [...leaderboards(results)].map(([id, board]) => ({
      id,
      results: board.map((row) => ({ ...row, model_id: catalog.find(withoutEffort(row.model))?.id ?? null })),
    }));
    return billable({
      source: attribution.source,
      capturedAt,
      upstream_generated_at:
        results
          .flatMap(({ reported_at }) => reported_at ?? [])
          .sort()
          .at(-1) ?? null,
      benchmark_count: benchmarks.length,
      total_results: results.length,
      benchmarks,
      attribution,
    });
  },
});

export const harnessDeltasHandler = defineHandler(harnessDeltas, {
  async load({ days_back }, store, now) {
    const to = addDays(dayOf(now), -days_back);
    const captured = await store.capturedDays(harnessResults, { from: addDays(to, -LONGEST_LOOK_BACK_DAYS), to });
    const priorAt = [...captured.values()].at(-1);
    const prior = priorAt ? bodies(await store.at(priorAt).all(harnessResults)) : [];
    return { ...store.about(harnessResults), current: bodies(await store.all(harnessResults)), prior, priorAt };
  },
  decide(input, { current, prior, priorAt, capturedAt, attribution }, now) {
    if (!priorAt) {
      throw new ApiError(
        'insufficient_data',
        `No capture is ${input.days_back} days old yet. Try a smaller days_back.`,
      );
    }
    const deltas = compareHarnesses(input, current, prior);
    return billableIf(deltas.rows.length > 0, {
      ...deltas,
      capturedAt,
      current_captured_at: capturedAt,
      prior_captured_at: priorAt.toISOString(),
      days_between_snapshots: daysBetween(dayOf(priorAt), dayOf(capturedAt ?? now)),
      source: attribution.source,
      attribution,
    });
  },
});
