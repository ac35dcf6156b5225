import { dayOf, resolveRange } from '@fairfeed/contracts';
import {
  benchmarkScores,
  benchmarkSeries,
  benchmarkTrustPreview,
  benchmarkTrustVerdict,
  capabilityRanking,
  compareModels,
  ECI,
  intelligenceHistory,
  listBenchmarks,
  modelIntelligence,
  NAMED_BENCHMARKS,
} from '@fairfeed/contracts/models';
import type { Store } from '@fairfeed/datastore';
import { billable, billableIf, defineHandler, unique } from '../../../answering';
import { ratedBy } from '../../../knowledge/models/price-basis';
import { loadTimeline } from '../../../knowledge/models/timeline';
import { scoresView } from '../../../knowledge/models/views';
import { loadFreshOperations } from '../../../knowledge/providers/load-operations';
import { METHODOLOGY_VERSION, ON_THE_INDEX, SCORES_SOURCE } from '../../../knowledge/scores/capability';
import { namedScores } from '../../../knowledge/scores/scorebook';
import { joinRatesView } from '../catalog/join-rates';
import { judgeBenchmarks } from './benchmark-trust';
import { compare } from './compare';
import { indexRowOf, intelligenceOf, requireRating } from './intelligence';
import { indexSeries, scoreSeries } from './score-series';

const ON_EPOCH = { restsOn: [ON_THE_INDEX] };
/** These show the other sources' scores too. */
const MAINLY_EPOCH = { restsOn: [{ dataset: benchmarkScores, sources: [SCORES_SOURCE], othersAside: true }] };
const HISTORY_POINTS = 365;
const LONGEST_HISTORY_DAYS = 20 * 366;
const PREVIEWED_BENCHMARKS = 8;

const load = (_input: unknown, store: Store) => store.aside.view(scoresView);

export const listBenchmarksHandler = defineHandler(listBenchmarks, {
  load,
  decide(_input, { capability }) {
    const models = capability.scorebook.models
      .filter(({ scores }) => NAMED_BENCHMARKS.some((id) => scores.has(id)))
      .map((model) => ({
        model: model.id,
        provider: model.provider,
        scores: namedScores(model),
        self_reported: NAMED_BENCHMARKS.filter((id) => model.scores.get(id)?.self_reported),
      }));
    const benchmarks = NAMED_BENCHMARKS.map((id) => ({
      id,
      name: capability.registry.find((entry) => entry.id === id)?.name ?? id,
    }));
    return billable({ benchmarks, models }, MAINLY_EPOCH);
  },
});

export const benchmarkSeriesHandler = defineHandler(benchmarkSeries, {
  async load(input, store, _now, range) {
    return {
      ...(await load(input, store)),
      timeline: await loadTimeline(store, benchmarkScores, range, [input.benchmark]),
    };
  },
  decide({ model: typed, benchmark }, { catalog, capability: { scorebook }, timeline }, _now, range) {
    const model = (catalog.find(typed) ?? scorebook.find(typed) ?? catalog.require(typed)).id;
    const scored = scorebook.find(model, benchmark);
    const series = scoreSeries(model, benchmark, range, { catalog, timeline });
    const body = {
      model,
      scored_as: scored && scored.id !== model ? scored.id : null,
      benchmark,
      range,
      ...series,
    };
    const source = scored?.scores.get(benchmark)?.source ?? SCORES_SOURCE;
    const partitions = unique(
      timeline.versions
        .filter((row) => row.body.model === scored?.scores.get(benchmark)?.model && row.source === source)
        .map((row) => row.partition),
    );
    return billable(body, {
      restsOn: [
        { dataset: benchmarkScores, sources: [source], partitions: partitions.length ? partitions : undefined },
      ],
      found: series.points.length,
    });
  },
});

export const capabilityRankingHandler = defineHandler(capabilityRanking, {
  load: async (input, store) => ({ ...(await load(input, store)), join_rates: await store.aside.view(joinRatesView) }),
  decide(_input, { capability: { ratings }, join_rates, coverage }) {
    const method = { methodology_version: METHODOLOGY_VERSION, methodology_url: 'docs/models.md#capability' };
    const body = {
      ...method,
      count: ratings.length,
      models: ratings.map(indexRowOf),
      join_rates,
      ...coverage,
    };
    return billableIf(ratings.length > 0, body, ON_EPOCH);
  },
});

export const modelIntelligenceHandler = defineHandler(modelIntelligence, {
  load: async (input, store) => ({ ...(await load(input, store)), readAt: store.about(benchmarkScores).capturedAt }),
  decide({ model }, { catalog, capability, coverage, readAt }) {
    const heading = { methodology_version: METHODOLOGY_VERSION, ...coverage };
    if (model) {
      const rating = requireRating(model, catalog, capability);
      return billable({ ...heading, model: intelligenceOf(rating, capability, readAt) }, ON_EPOCH);
    }
    const models = capability.ratings.map((rating) => intelligenceOf(rating, capability, readAt));
    return billableIf(models.length > 0, { ...heading, count: models.length, models }, ON_EPOCH);
  },
});

export const intelligenceHistoryHandler = defineHandler(intelligenceHistory, {
  async load(input, store, now) {
    const range = resolveRange(input, now, { maxDays: LONGEST_HISTORY_DAYS, defaultDays: LONGEST_HISTORY_DAYS });
    const days = [...(await store.capturedDays(benchmarkScores, range, ON_THE_INDEX)).keys()].slice(-HISTORY_POINTS);
    const timeline = await loadTimeline(store, benchmarkScores, { from: days[0] ?? range.to, to: range.to }, [ECI]);
    return { ...(await load(input, store)), to: range.to, days, timeline };
  },
  decide(input, { catalog, capability, to, days, timeline }) {
    const model = (capability.scorebook.find(input.model, ECI) ?? catalog.require(input.model)).id;
    const points = indexSeries(model, days, { catalog, timeline, registry: capability.registry });
    const body = {
      model,
      from: input.from ?? points[0]?.date ?? null,
      to,
      methodology_version: METHODOLOGY_VERSION,
      points,
    };
    return billable(body, { ...ON_EPOCH, found: points.length });
  },
});

export const compareHandler = defineHandler(compareModels, {
  load: async (_input, store, now) => ({
    ...(await store.aside.view(scoresView)),
    operations: await loadFreshOperations(store, now),
  }),
  decide(input, facts, now) {
    const comparison = compare(input, facts, dayOf(now));
    const matched = comparison.models.filter((row) => row.matched);
    const sources = matched.flatMap(({ pricing }) => pricing?.sources ?? []);
    const comparable = new Set(matched.map(({ id, deployment }) => deployment?.id ?? id)).size >= 2;
    const grounds = { restsOn: ratedBy(sources), whyEmpty: 'The names match fewer than two different models.' };
    return billableIf(comparable, comparison, grounds);
  },
});

export const benchmarkTrustHandler = defineHandler(benchmarkTrustVerdict, {
  load,
  decide(input, { capability }) {
    const verdicts = judgeBenchmarks(input, capability);
    const filter = { benchmark: input.benchmark ?? null, category: input.category ?? null };
    return billableIf(verdicts.length > 0, { filter, count: verdicts.length, verdicts }, MAINLY_EPOCH);
  },
});

export const benchmarkTrustPreviewHandler = defineHandler(benchmarkTrustPreview, {
  load,
  decide(...asked) {
    const { body, ...decision } = benchmarkTrustHandler.decide(...asked);
    const verdicts = body.verdicts.slice(0, PREVIEWED_BENCHMARKS);
    return { ...decision, body: { filter: body.filter, count: verdicts.length, verdicts } };
  },
});
