import type { RetirementNotice } from '@fairfeed/contracts/models';
import { type Deployment, identifyHost } from '@fairfeed/model-identity';
import type { Catalog } from './catalog';

/** Whether most sources say that the model's weights are open. */
export const hasOpenWeights = ({ model }: Deployment): boolean => {
  const votes = model.listings.flatMap(({ row }) => row.open_weights ?? []);
  return votes.filter(Boolean).length * 2 > votes.length;
};

/** The date that LiteLLM gives for this very row, which may be one region's alone. */
export function ownNoticeOf({ listings, host, model }: Deployment): RetirementNotice | null {
  const row = listings.find((listing) => listing.row.retires_on)?.row;
  if (!row?.retires_on) return null;
  const replacements = row.successor ? [row.successor] : [];
  return {
    source: 'litellm',
    host,
    model: model.id,
    deprecated_on: null,
    sunset_on: row.retires_on,
    replacements,
    notes: null,
    url: null,
  };
}

/** The notice that ends a deployment. A reseller cannot serve a closed model for longer than those it buys from. */
export function noticeOf(deployment: Deployment, catalog: Catalog): RetirementNotice | null {
  const { host, model, variant } = deployment;
  const { retirements } = catalog;
  const hostWide =
    (variant === 'fine-tune' && retirements.at(host, `ft-${model.id}`)) || retirements.at(host, model.id);
  const own = hostWide?.source === 'deprecations-info' ? hostWide : (ownNoticeOf(deployment) ?? hostWide);
  if (own || identifyHost(host).kind !== 'reseller' || hasOpenWeights(deployment)) return own;
  const listed = catalog.find(model.id);
  return listed && catalog.retirementOf(listed);
}
