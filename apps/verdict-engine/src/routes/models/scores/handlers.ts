import { type Attribution, dayOf, resolveRange } from '@fairfeed/contracts';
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
  modelPrices,
  NAMED_BENCHMARKS,
} from '@fairfeed/contracts/models';
import { billable, billableIf, defineHandler, type Store } from '../../../answering';
import { loadFreshOperations } from '../../../knowledge/providers/load-operations';
import type { Catalog } from '../../../knowledge/models/catalog';
import { joinRatesView } from '../catalog/join-rates';
import { attributionOf, dayAsked, pricedBy, SCORES_SOURCE, storeAsOf } from '../../../knowledge/models/grounds';
import { loadTimeline } from '../../../knowledge/models/timeline';
import { scoresView } from '../../../knowledge/models/views';
import { judgeBenchmarks } from './benchmark-trust';
import { type Capability, METHODOLOGY_VERSION } from '../../../knowledge/scores/capability';
import { compare } from './compare';
import { indexRowOf, intelligenceOf, requireRating } from './intelligence';
import type { ScoreCoverage } from '../../../knowledge/scores/score-coverage';
import { indexSeries, scoreSeries } from './score-series';
import { namedScores } from '../../../knowledge/scores/scorebook';

interface ScoreFacts {
  catalog: Catalog;
  capability: Capability;
  coverage: ScoreCoverage;
  capturedAt: string | null;
  attribution: Attribution;
}

const ON_EPOCH = { sources: [SCORES_SOURCE] };
const HISTORY_POINTS = 365;
const LONGEST_HISTORY_DAYS = 20 * 366;
const PREVIEWED_BENCHMARKS = 8;

async function load(_input: unknown, store: Store): Promise<ScoreFacts> {
  const { capturedAt, attribution } = store.about(benchmarkScores);
  return { ...(await store.aside.view(scoresView)), capturedAt, attribution };
}

export const listBenchmarksHandler = defineHandler(listBenchmarks, {
  load,
  decide(_input, { capability, capturedAt, attribution }) {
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
    return billable({ lastUpdated: capturedAt, benchmarks, models, attribution }, ON_EPOCH);
  },
});

export const benchmarkSeriesHandler = defineHandler(benchmarkSeries, {
  async load(input, store, now) {
    const range = resolveRange(input, now, { maxDays: 90 });
    return {
      ...(await load(input, store)),
      range,
      timeline: await loadTimeline(store, benchmarkScores, range, [input.benchmark]),
    };
  },
  decide({ model: typed, benchmark }, { catalog, capability: { scorebook }, range, timeline, attribution }, now) {
    const model = (catalog.find(typed) ?? scorebook.find(typed) ?? catalog.require(typed)).id;
    const scored = scorebook.find(model, benchmark);
    const series = scoreSeries(model, benchmark, range, { catalog, timeline });
    const body = {
      model,
      scored_as: scored && scored.id !== model ? scored.id : null,
      benchmark,
      range,
      ...series,
      attribution,
    };
    const sources = [scored?.scores.get(benchmark)?.source ?? SCORES_SOURCE];
    return billableIf(series.points.length > 0, body, {
      sources,
      settled: range.to < dayOf(now),
      whyEmpty: `No ${benchmark} score of this model was captured in this range.`,
    });
  },
});

export const capabilityRankingHandler = defineHandler(capabilityRanking, {
  load: async (input, store) => ({ ...(await load(input, store)), join_rates: await store.aside.view(joinRatesView) }),
  decide(_input, { capability: { ratings }, join_rates, coverage, capturedAt, attribution }) {
    const method = { methodology_version: METHODOLOGY_VERSION, methodology_url: 'docs/models.md#capability' };
    const body = {
      as_of: capturedAt,
      ...method,
      count: ratings.length,
      models: ratings.map(indexRowOf),
      join_rates,
      ...coverage,
      attribution,
    };
    return billableIf(ratings.length > 0, body, ON_EPOCH);
  },
});

export const modelIntelligenceHandler = defineHandler(modelIntelligence, {
  load,
  decide({ model }, { catalog, capability, coverage, capturedAt, attribution }) {
    const heading = { capturedAt, methodology_version: METHODOLOGY_VERSION, ...coverage, attribution };
    if (model) {
      const rating = requireRating(model, catalog, capability);
      return billable({ ...heading, model: intelligenceOf(rating, capability, capturedAt) }, ON_EPOCH);
    }
    const models = capability.ratings.map((rating) => intelligenceOf(rating, capability, capturedAt));
    return billableIf(models.length > 0, { ...heading, count: models.length, models }, ON_EPOCH);
  },
});

export const intelligenceHistoryHandler = defineHandler(intelligenceHistory, {
  async load(input, store, now) {
    const range = resolveRange(input, now, { maxDays: LONGEST_HISTORY_DAYS, defaultDays: LONGEST_HISTORY_DAYS });
    const days = [...(await store.capturedDays(benchmarkScores, range, [SCORES_SOURCE])).keys()].slice(-HISTORY_POINTS);
    const timeline = await loadTimeline(store, benchmarkScores, { from: days[0] ?? range.to, to: range.to }, [ECI]);
    return { ...(await load(input, store)), to: range.to, days, timeline };
  },
  decide(input, { catalog, capability, to, days, timeline, attribution }, now) {
    const model = (capability.scorebook.find(input.model, ECI) ?? catalog.require(input.model)).id;
    const points = indexSeries(model, days, { catalog, timeline, registry: capability.registry });
    const body = {
      model,
      from: input.from ?? points[0]?.date ?? null,
      to,
      methodology_version: METHODOLOGY_VERSION,
      points,
      attribution,
    };
    return billableIf(points.length > 0, body, {
      ...ON_EPOCH,
      settled: to < dayOf(now),
      whyEmpty: 'This model had no capability index in this range.',
    });
  },
});

export const compareHandler = defineHandler(compareModels, {
  load: async ({ as_of }, store, now) => ({
    ...(await (await storeAsOf(store, as_of)).view(scoresView)),
    operations: await loadFreshOperations(store, now, as_of),
    attribution: attributionOf(store, modelPrices, benchmarkScores),
  }),
  decide(input, facts, now) {
    const day = dayAsked(input, now);
    const comparison = compare(input, facts, day);
    const matched = comparison.models.filter((row) => row.matched);
    const sources = matched.flatMap(({ pricing }) => pricing?.sources ?? []);
    const comparable = new Set(matched.map(({ id }) => id)).size >= 2;
    const grounds = { ...pricedBy(sources, day, now), whyEmpty: 'The names match fewer than two different models.' };
    return billableIf(comparable, { ...comparison, attribution: facts.attribution }, grounds);
  },
});

export const benchmarkTrustHandler = defineHandler(benchmarkTrustVerdict, {
  load,
  decide(input, { capability, capturedAt, attribution }) {
    const verdicts = judgeBenchmarks(input, capability);
    const filter = { benchmark: input.benchmark ?? null, category: input.category ?? null };
    return billableIf(
      verdicts.length > 0,
      { capturedAt, filter, count: verdicts.length, verdicts, attribution },
      ON_EPOCH,
    );
  },
});

export const benchmarkTrustPreviewHandler = defineHandler(benchmarkTrustPreview, {
  load,
  decide(input, facts, now) {
    const { body, ...decision } = benchmarkTrustHandler.decide(input, facts, now);
    const verdicts = body.verdicts.slice(0, PREVIEWED_BENCHMARKS);
    return { ...decision, body: { filter: body.filter, count: verdicts.length, verdicts } };
  },
});
