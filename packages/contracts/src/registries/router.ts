import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { rangeParameters } from '../core/date-input';
import { defineEndpoint, paid } from '../core/endpoint';
import { boundedWindow } from '../core/window';
import { dayCount, MAX_SERIES_DAYS, pointFields, seriesFields, WindowTotals } from './series';

const price = z.number().nullable();

export const RouterModel = z.object({ id: z.string(), input: price, output: price });
export type RouterModel = z.infer<typeof RouterModel>;

export const routerModels = defineDataset({
  name: 'router-models',
  summary: "The open-model router's catalog, with prices in USD per million tokens.",
  record: RouterModel,
  key: ({ id }) => id,
});

export const routerSeries = defineEndpoint({
  path: '/api/premium/router/series',
  summary: "Follow the open-model router's catalog day by day: size, cheapest prices, additions and removals.",
  notes: [
    'The catalog is the one that models.dev lists. The cheapest prices leave out free models, which ' +
      '`free_tier_count` counts. A day without a capture has `has_data: false` and null counts.',
  ],
  access: paid(1),
  datasets: [routerModels],
  query: z.object(rangeParameters),
  window: boundedWindow(routerModels, MAX_SERIES_DAYS),
  floor: { kind: 'series' },
  response: z.object({
    ...seriesFields,
    points: z.array(
      z.object({
        ...pointFields,
        total_models: dayCount,
        cheapest_input_usd_per_m: price,
        cheapest_output_usd_per_m: price,
        free_tier_count: dayCount,
        namespace_count: dayCount,
        top_namespace: z.string().nullable(),
        added: dayCount,
        removed: dayCount,
        price_changes: dayCount,
        added_sample: z.array(z.string()),
        removed_sample: z.array(z.string()),
      }),
    ),
    delta_in_window: WindowTotals.extend({
      cheapest_input_start: price,
      cheapest_input_end: price,
      cheapest_output_start: price,
      cheapest_output_end: price,
    }),
  }),
});
