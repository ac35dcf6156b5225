import { ApiError, type Findings } from '@fairfeed/contracts';
import type { priceFrontier, Task } from '@fairfeed/contracts/models';
import { candidatesFor, type Market } from '../../../knowledge/routing/candidates';
import { scoreCaveats } from '../../../knowledge/scores/score-coverage';

type Frontier = Findings<typeof priceFrontier>;
type Point = Frontier['frontier'][number];

const beats = (a: Point, b: Point): boolean =>
  a.capability >= b.capability &&
  a.blended_price <= b.blended_price &&
  (a.capability > b.capability || a.blended_price < b.blended_price);

/** Most capable first. A dominated model names its most capable dominator, and of those the cheapest. */
export function splitFrontier(points: readonly Point[]): Pick<Frontier, 'frontier' | 'dominated'> {
  const ordered = points.toSorted((a, b) => b.capability - a.capability || a.blended_price - b.blended_price);
  const split: Pick<Frontier, 'frontier' | 'dominated'> = { frontier: [], dominated: [] };
  for (const point of ordered) {
    const better = split.frontier.find((other) => beats(other, point));
    if (!better) split.frontier.push(point);
    else {
      const { name, provisional, ...dominated_by } = better;
      split.dominated.push({ ...point, dominated_by });
    }
  }
  return split;
}

export function decideFrontier(task: Task, market: Market, today: string): Frontier {
  const points = candidatesFor(market, task, today).map(({ model, rating, price }) => ({
    model_id: model.id,
    name: model.name,
    provisional: !!rating.grades[task].interval,
    capability: market.capability.subscore(rating, task),
    blended_price: price.blended,
  }));
  if (points.length < 2) {
    throw new ApiError('insufficient_data', 'Fewer than two models on sale have both a price and a score.');
  }
  const { frontier, dominated } = splitFrontier(points);
  return {
    verdict_kind: 'price_performance_frontier',
    task,
    frontier,
    dominated,
    counts: { priced: points.length, frontier: frontier.length, dominated: dominated.length },
    why: `Of ${points.length} models on sale with a score, ${frontier.length} are beaten by none on both ${task} capability and price.`,
    not_measured: [
      ...scoreCaveats(task, market.coverage),
      'The price is per token, and models differ in how many they spend.',
    ],
    ...market.coverage,
  };
}
