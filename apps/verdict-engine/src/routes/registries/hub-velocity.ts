import { addDays, endOfDay, startOfDay, type DayRange } from '@fairfeed/contracts';
import { hubCharts, hubVelocity, type HubChart } from '@fairfeed/contracts/registries';
import { bodies, defineHandler, topBy } from '../../answering';
import { linkDays, pointOf, seriesDecision, turnover, type DayState } from '../../knowledge/series/daily-states';

/** How far before the range its first day may find a day to compare with. */
const LOOK_BACK_DAYS = 30;

type Counts = ReadonlyMap<string, number> | null | undefined;
type Day = DayState<number>;

function gainers(before: Counts, after: Counts): { id: string; downloads: number; download_delta: number }[] {
  const gains = [...(after ?? [])].map(([id, downloads]) => ({
    id,
    downloads,
    download_delta: downloads - (before?.get(id) ?? downloads),
  }));
  return topBy(gains, ({ download_delta }) => download_delta, 10);
}

const gainersOn = ({ before, held }: Day): ReturnType<typeof gainers> => gainers(before?.held, held);

function ends(days: readonly Day[]): [Counts, Counts] {
  return [days.find(({ held }) => held)?.held, days.findLast(({ held }) => held)?.held];
}

function daysOf(list: HubChart['list'], charts: readonly HubChart[], range: DayRange): Day[] {
  const counts = ({ entries }: HubChart): Map<string, number> => new Map(entries.map(({ id, count }) => [id, count]));
  return linkDays(
    range,
    new Map(charts.filter((chart) => chart.list === list).map((chart) => [chart.date, counts(chart)])),
  );
}

export const hubVelocityHandler = defineHandler(hubVelocity, {
  async load(_input, store, _now, range) {
    const period = { from: startOfDay(addDays(range.from, -LOOK_BACK_DAYS)), to: endOfDay(range.to) };
    return bodies(await store.find(hubCharts, period));
  },
  decide(_input, charts, _now, range) {
    const modelDays = daysOf('models', charts, range);
    const datasetDays = daysOf('datasets', charts, range);
    const spaceDays = daysOf('spaces', charts, range);
    const points = modelDays.map((models, index) => {
      const [datasets, spaces] = [datasetDays[index] as Day, spaceDays[index] as Day];
      return {
        ...pointOf([models, datasets, spaces].find(({ held }) => held) ?? models),
        model_count: models.held?.size ?? null,
        dataset_count: datasets.held?.size ?? null,
        space_count: spaces.held?.size ?? null,
        models_entered: turnover(models).added,
        models_exited: turnover(models).removed,
        datasets_entered: turnover(datasets).added,
        datasets_exited: turnover(datasets).removed,
        top_models_by_download_delta: gainersOn(models),
        top_datasets_by_download_delta: gainersOn(datasets),
        top_spaces_by_likes_delta: gainersOn(spaces).map(({ id, downloads, download_delta }) => ({
          id,
          likes: downloads,
          likes_delta: download_delta,
        })),
      };
    });
    const [first, last] = ends(modelDays);
    const window = {
      top_model_gainers: gainers(first, last),
      top_dataset_gainers: gainers(...ends(datasetDays)),
      model_count_start: first?.size ?? null,
      model_count_end: last?.size ?? null,
    };
    return seriesDecision(range, { points, window });
  },
});
