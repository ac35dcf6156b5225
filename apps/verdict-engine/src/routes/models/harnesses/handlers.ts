import { addDays, ApiError, dayOf, daysBetween } from '@fairfeed/contracts';
import { harnessDeltas, harnessResults, latestHarnesses } from '@fairfeed/contracts/models';
import { withoutEffort } from '@fairfeed/model-identity';
import { billable, billableIf, bodies, defineHandler } from '../../../answering';
import { catalogView } from '../../../knowledge/models/views';
import { compareHarnesses, leaderboards } from './harness-deltas';

const LONGEST_LOOK_BACK_DAYS = 730;

export const latestHarnessesHandler = defineHandler(latestHarnesses, {
  load: async (_input, store) => ({
    results: bodies(await store.all(harnessResults)),
    catalog: await store.aside.view(catalogView),
  }),
  decide(_input, { results, catalog }) {
    const benchmarks = [...leaderboards(results)].map(([id, board]) => ({
      id,
      results: board.map((row) => ({ ...row, model_id: catalog.find(withoutEffort(row.model))?.id ?? null })),
    }));
    return billable({
      upstream_generated_at:
        results
          .flatMap(({ reported_at }) => reported_at ?? [])
          .sort()
          .at(-1) ?? null,
      benchmark_count: benchmarks.length,
      total_results: results.length,
      benchmarks,
    });
  },
});

export const harnessDeltasHandler = defineHandler(harnessDeltas, {
  async load(_input, store, _now, { from: to }) {
    const captured = await store.capturedDays(harnessResults, { from: addDays(to, -LONGEST_LOOK_BACK_DAYS), to });
    const priorAt = [...captured.values()].at(-1);
    const prior = priorAt ? bodies(await store.at(priorAt).all(harnessResults)) : [];
    return {
      current: bodies(await store.all(harnessResults)),
      prior,
      priorAt,
      readAt: store.about(harnessResults).capturedAt,
    };
  },
  decide(input, { current, prior, priorAt, readAt }, now) {
    if (!priorAt) {
      throw new ApiError(
        'insufficient_data',
        `No capture is ${input.days_back} days old yet. Try a smaller days_back.`,
      );
    }
    const deltas = compareHarnesses(input, current, prior);
    const body = {
      ...deltas,
      prior_captured_at: priorAt.toISOString(),
      days_between_snapshots: daysBetween(dayOf(priorAt), dayOf(readAt ?? now)),
    };
    const moved = deltas.rows.some(({ change_kind }) => change_kind !== 'unchanged');
    return billableIf(moved, body, {
      whyEmpty: 'No result that passes the filters entered, left or changed between the two readings.',
    });
  },
});
