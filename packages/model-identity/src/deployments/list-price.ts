import type { RateListing } from '@fairfeed/contracts/models';
import { identifyHost } from '../hosts';
import { DISPUTE_SHARE, type ModelPrice, type Offer } from '../price-book';
import { isRepricing, type PriceMove } from '../price-moves';
import { type Rates, ratesOf } from '../prices';
import { plainRates, rulesAt } from '../rates/periods';
import type { RateSheet } from '../rates/rate-card';
import { type Deployment, disputesOf, rivalsOf } from './deployment';
import { DeploymentBook } from './deployment-book';
import type { DeploymentId } from './deployment-id';

/** A deployment's standard input and output rates on a day, in the form of a model's price. */
export function listPriceOf(deployment: Deployment, day: string): ModelPrice | null {
  const { card, host, model, listings } = deployment;
  if (!card) return null;
  const when = { day, time: null };
  const plain = (rules: RateSheet['rules']): Rates =>
    ratesOf(plainRates(rules).input ?? 0, plainRates(rules).output ?? 0);
  const rates = plain(card.at(when).rules);
  const [{ row }] = listings;
  const own = plain(rulesAt(row.rules, when)).blended;
  const disputers = disputesOf(deployment, day).map(({ source }) => source);
  const disputedBy = rivalsOf(listings)
    .map(({ row: { source, rules } }) => ({ ...plain(rulesAt(rules, when)), source }))
    .find(({ source, blended }) => disputers.includes(source) && Math.abs(blended - own) > own * DISPUTE_SHARE);
  const offer: Offer = {
    ...rates,
    host,
    kind: host === model.maker?.host ? 'maker' : identifyHost(host).kind === 'reseller' ? 'reseller' : 'host',
    listing: { source: row.source, host, model: row.model, input: rates.input, output: rates.output },
    disputedBy: disputedBy ?? null,
  };
  return { ...rates, basis: 'deployment', offers: [offer] };
}

/** What happened to one deployment between two sets of rows of its lineage, or null for nothing. Its id stands as the model's. */
export function deploymentMove(
  id: DeploymentId,
  before: readonly RateListing[],
  after: readonly RateListing[],
  day: string,
): PriceMove | null {
  const [old, current] = [before, after].map((rows) => new DeploymentBook(rows).find(id));
  const deployment = current ?? old;
  if (!deployment) return null;
  const model = { ...deployment.model, id: deployment.id, listings: [] };
  const [from, to] = [old && listPriceOf(old, day), current && listPriceOf(current, day)];
  if (!old) return to ? { kind: 'added', model, to } : null;
  if (!current) return from ? { kind: 'removed', model, from } : null;
  return from && to && isRepricing(from, to) ? { kind: 'repriced', model, from, to } : null;
}
