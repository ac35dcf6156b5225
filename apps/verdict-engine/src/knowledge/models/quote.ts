import type { DeploymentRef, RetirementNotice } from '@fairfeed/contracts/models';
import {
  type Deployment,
  explainMiss,
  isBareName,
  isEmbedding,
  isSamePrice,
  listPriceOf,
  type Miss,
  type ModelPrice,
  plainRates,
  type RateSheet,
  refOf,
} from '@fairfeed/model-identity';
import type { Catalog } from './catalog';
import { noticeOf } from './deployments';

/** What a spelling names, and what that costs: a model for a bare name, and otherwise a deployment. */
export interface Quote {
  /** The model's id. */
  id: string;
  /** Tells two deployments of one model apart. */
  subject: string;
  name: string;
  provider: string | null;
  /** Null for a bare name that its maker does not sell. */
  deployment: Deployment | null;
  ref: DeploymentRef | null;
  isBare: boolean;
  price: ModelPrice | null;
  /** Null without a price. */
  sheet: RateSheet | null;
  notice: RetirementNotice | null;
}

export function quoteOf(spelling: string, catalog: Catalog, day: string): Quote | Miss {
  const asked = catalog.read(spelling);
  const listed = catalog.find(asked.model);
  const found = catalog.deployments.find(asked);
  const sheet = found?.card?.at({ day, time: null }) ?? null;
  if (listed && isBareName(asked) && !isEmbedding(found)) {
    const { id, name, provider } = catalog.profile(listed);
    const price = catalog.book.priceOf(listed);
    const deployment = found && price?.offers.every(({ host }) => host === found.host) ? found : null;
    // A median of hosts has no other rates than input and output.
    const listPrice = price && {
      rules: [{ rates: { input: price.input, output: price.output } }],
      sources: [],
      needsTime: false,
    };
    return {
      ...{ id, subject: id, name, provider, deployment, ref: deployment && refOf(deployment), isBare: true, price },
      sheet: price && deployment && sheet && isSamePrice(price, plainRates(sheet.rules)) ? sheet : listPrice,
      notice: catalog.retirementOf(listed),
    };
  }
  if (!found) return explainMiss(asked, catalog.deployments);
  const name = listed ? catalog.profile(listed).name : found.model.id;
  const where = [found.host, found.region, found.variant].filter(Boolean).join(', ');
  return {
    id: listed?.id ?? found.model.id,
    subject: found.id,
    name: isBareName(asked) ? name : `${name} (${where})`,
    provider: found.model.maker?.id ?? null,
    deployment: found,
    ref: refOf(found),
    isBare: false,
    price: listPriceOf(found, day),
    sheet,
    notice: noticeOf(found, catalog),
  };
}
