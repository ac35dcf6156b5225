import { ApiError, type Dataset, type Endpoint } from '@fairfeed/contracts';
import type { Heads } from './heads';

/** The free 503 for data that has never loaded, or null when it all has. */
export function notReady(datasets: readonly Dataset[], heads: Heads): ApiError | null {
  const dataset = datasets.find((candidate) => !heads.of(candidate).loaded.length);
  if (!dataset) return null;
  const reasons = heads.of(dataset).sources.map(({ id, offReason, failure }) => {
    if (offReason) return `${id} is off (to turn it on, the operator must ${offReason})`;
    return failure ? `${id} failed (${failure})` : `${id} is still loading`;
  });
  const why = reasons.length ? `: ${reasons.slice(0, 4).join('; ')}` : '';
  const message = `There is no ${dataset.name} data yet${why}. Nothing was charged.`;
  return new ApiError('dataset_not_ready', message, { dataset: dataset.name }, { retryAfterSeconds: 60 });
}

/** Whether the operator has turned off every source of a dataset. */
export function isOff(dataset: Dataset, heads: Heads): boolean {
  const { sources } = heads.of(dataset);
  return sources.length > 0 && sources.every(({ offReason }) => offReason);
}

/** The datasets that a route cannot answer without. */
export function neededDatasets(
  { datasets, optional }: Pick<Endpoint, 'datasets' | 'optional'>,
  heads: Heads,
): Dataset[] {
  return datasets.filter((dataset) => !optional.includes(dataset) || !isOff(dataset, heads));
}
