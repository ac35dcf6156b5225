// The last week of the paid series.
import { z } from 'zod';
import { defineEndpoint, free } from '../core/endpoint';
import { lastWeek, weekParameter } from '../core/window';
import { benchmarkScores, modelPrices } from './datasets';
import { pricingSeries } from './price-routes';
import { benchmarkSeries } from './score-routes';

export const weekPrices = defineEndpoint({
  path: '/api/history/pricing/series',
  summary: "A model's price on each of up to 7 days.",
  access: free,
  datasets: pricingSeries.datasets,
  query: z.object({ model: pricingSeries.query.shape.model, days: weekParameter }),
  window: lastWeek(modelPrices),
  floor: pricingSeries.floor,
  response: pricingSeries.response,
  example: pricingSeries.example,
});

export const weekScores = defineEndpoint({
  path: '/api/history/benchmarks/series',
  summary: "A model's score on one benchmark, on each of up to 7 days.",
  access: free,
  datasets: benchmarkSeries.datasets,
  query: benchmarkSeries.query.pick({ model: true, benchmark: true }).extend({ days: weekParameter }),
  window: lastWeek(benchmarkScores),
  floor: benchmarkSeries.floor,
  response: benchmarkSeries.response,
  example: benchmarkSeries.example,
});
