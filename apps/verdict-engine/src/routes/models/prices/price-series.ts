import { type DayRange, eachDay, endOfDay, type Findings, percentChange } from '@fairfeed/contracts';
import type { DeploymentRef, ModelListing, pricingSeries, RateListing } from '@fairfeed/contracts/models';
import {
  asRateListing,
  DeploymentBook,
  type DeploymentId,
  isRepricing,
  listPriceOf,
  type ModelPrice,
  PriceBook,
  withListPrices,
} from '@fairfeed/model-identity';
import { bodies, validAt } from '../../../answering';
import { sourcesOf } from '../../../knowledge/models/catalog';
import type { Timeline } from '../../../knowledge/models/timeline';

/** The price at the end of a day. Null unless a source behind it was read on that day. */
export type PriceOn = (day: string) => ModelPrice | null;

export function modelPriceOn(id: string, timeline: Timeline<ModelListing>): PriceOn {
  return (day) => {
    if (!timeline.days.has(day)) return null;
    const book = new PriceBook(bodies(validAt(timeline.versions, endOfDay(day))));
    const listed = book.resolve(id);
    const price = listed && book.priceOf(listed);
    return price?.offers.some(({ listing }) => timeline.wasRead(day, listing)) ? price : null;
  };
}

/** List prices stand in on the days before any rate card was stored. */
export function deploymentPriceOn(
  id: DeploymentId,
  cards: Timeline<RateListing>,
  prices: Timeline<ModelListing>,
): PriceOn {
  return (day) => {
    if (!cards.days.has(day) && !prices.days.has(day)) return null;
    const listed = new Map(bodies(validAt(prices.versions, endOfDay(day))).map((row) => [asRateListing(row), row]));
    const rows = withListPrices(bodies(validAt(cards.versions, endOfDay(day))), [...listed.keys()]);
    const deployment = new DeploymentBook(rows).find(id);
    if (!deployment) return null;
    const [{ row }] = deployment.listings;
    const standIn = listed.get(row);
    return (standIn ? prices.wasRead(day, standIn) : cards.wasRead(day, row)) ? listPriceOf(deployment, day) : null;
  };
}

export function priceSeries(
  model: { id: string; provider: string | null; deployment: DeploymentRef | null },
  range: DayRange,
  priceOn: PriceOn,
): Findings<typeof pricingSeries> {
  const days = eachDay(range).flatMap((date) => {
    const price = priceOn(date);
    return price ? { date, price } : [];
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
    deployment: model.deployment,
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
