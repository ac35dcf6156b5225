import { eachDay, endOfDay, percentChange, type DayRange, type Findings } from '@fairfeed/contracts';
import type { ModelListing, pricingSeries } from '@fairfeed/contracts/models';
import { isRepricing, PriceBook } from '@fairfeed/model-identity';
import { bodies, validAt } from '../../../answering';
import { sourcesOf } from '../../../knowledge/models/catalog';
import type { Timeline } from '../../../knowledge/models/timeline';

/** A day has a point only if a source behind that day's price was captured on it. */
export function priceSeries(
  model: { id: string; provider: string | null },
  range: DayRange,
  timeline: Timeline<ModelListing>,
): Findings<typeof pricingSeries> {
  const days = eachDay(range).flatMap((date) => {
    if (!timeline.days.has(date)) return [];
    const book = new PriceBook(bodies(validAt(timeline.versions, endOfDay(date))));
    const listed = book.resolve(model.id);
    const price = listed && book.priceOf(listed);
    return price?.offers.some(({ listing }) => timeline.wasRead(date, listing)) ? { date, price } : [];
  });

  const points = days.map(({ date, price: { input, output, blended, basis, offers } }) => {
    return { date, input, output, blended, basis, sources: sourcesOf(offers) };
  });
  const blends = points.map(({ blended }) => blended);
  const [first, latest] = [points[0], points.at(-1)].map(
    (point) => point && { date: point.date, blended: point.blended },
  );
  return {
    model: model.id,
    provider: model.provider,
    range,
    points,
    summary: {
      first: first ?? null,
      latest: latest ?? null,
      min_blended: first ? Math.min(...blends) : null,
      max_blended: first ? Math.max(...blends) : null,
      delta_pct_blended: percentChange(first?.blended, latest?.blended),
      changes_detected: days.filter(({ price }, day) => isRepricing(days[day - 1]?.price ?? price, price)).length,
      days_with_data: points.length,
      days_missing: range.days - points.length,
    },
  };
}
