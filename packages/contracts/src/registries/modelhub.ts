import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { rangeParameters } from '../core/date-input';
import { defineEndpoint, paid } from '../core/endpoint';
import { boundedWindow } from '../core/window';
import { dayCount, MAX_SERIES_DAYS, pointFields, seriesFields } from './series';

export const HUB_LISTS = ['models', 'datasets', 'spaces'] as const;

export const HubChart = z.object({
  date: z.string(),
  list: z.enum(HUB_LISTS),
  /** `count` is downloads, or likes for a space. */
  entries: z.array(z.object({ id: z.string(), count: z.int() })),
});
export type HubChart = z.infer<typeof HubChart>;

/** A record per day and list, so that a list which could not be read is missing rather than unchanged. */
export const hubCharts = defineDataset({
  name: 'modelhub-charts',
  summary: "Each day's top 30 models, datasets and spaces of the model hub.",
  covers: 'records',
  record: HubChart,
  key: ({ date, list }) => `${date} ${list}`,
  index: ({ date }) => ({ at: `${date}T00:00:00Z` }),
  large: true,
});

const Gainers = z.array(z.object({ id: z.string(), downloads: z.int(), download_delta: z.int() }));

export const hubVelocity = defineEndpoint({
  path: '/api/premium/modelhub/velocity',
  summary: "Follow the model hub's top 30 models, datasets and spaces day by day, with the biggest gainers.",
  notes: [
    'Models and datasets are ranked by downloads, and spaces by likes. Entries that the hub marks as not for all ' +
      'audiences are left out.',
    "A gain is given only for an id that is in the top 30 on both days. The hub's downloads are a 30-day figure, " +
      'so a gain is a change in pace.',
  ],
  access: paid(1),
  datasets: [hubCharts],
  query: z.object(rangeParameters),
  window: boundedWindow(hubCharts, MAX_SERIES_DAYS),
  floor: { kind: 'series' },
  response: z.object({
    ...seriesFields,
    points: z.array(
      z.object({
        ...pointFields,
        model_count: dayCount,
        dataset_count: dayCount,
        space_count: dayCount,
        models_entered: dayCount,
        models_exited: dayCount,
        datasets_entered: dayCount,
        datasets_exited: dayCount,
        top_models_by_download_delta: Gainers,
        top_datasets_by_download_delta: Gainers,
        top_spaces_by_likes_delta: z.array(z.object({ id: z.string(), likes: z.int(), likes_delta: z.int() })),
      }),
    ),
    window: z.object({
      top_model_gainers: Gainers,
      top_dataset_gainers: Gainers,
      model_count_start: dayCount,
      model_count_end: dayCount,
    }),
  }),
});
