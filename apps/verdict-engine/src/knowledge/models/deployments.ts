import { ApiError } from '@fairfeed/contracts';
import type { DeploymentRef, RetirementNotice } from '@fairfeed/contracts/models';
import {
  type Deployment,
  type DeploymentBook,
  type DeploymentId,
  formatDeploymentId,
  identifyHost,
} from '@fairfeed/model-identity';
import type { Catalog } from './catalog';

export const refOf = ({ id, model, host, region }: Deployment): DeploymentRef => ({
  id,
  model: model.id,
  host,
  region,
});

/** Whether any source says that the model's weights are open. */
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

/** Why an id names no deployment. */
export interface Miss {
  reason: 'model_not_found' | 'not_at_host';
  why: string;
  suggestions: string[];
}

const MOST_SUGGESTED = 5;

export function explainMiss(id: DeploymentId, book: DeploymentBook): Miss {
  const model = book.resolve(id.model);
  if (!model) {
    const why = id.model.startsWith('arn:')
      ? 'This ARN does not say which model is behind it. Give the id of that model.'
      : `No source knows a model named "${id.model}".`;
    const suggestions = book.suggest(id.model).map((name) => book.find({ ...id, model: name })?.id ?? name);
    return { reason: 'model_not_found', why, suggestions };
  }
  const nearness = ({ host, region, variant }: Deployment): number =>
    8 * Number(host !== id.host) +
    4 * Number(variant !== id.variant) +
    2 * Number(!!region) +
    Number(identifyHost(host).kind === 'reseller');
  const others = book.inLineage(model.lineage).flatMap((each) => book.deploymentsOf(each));
  const subject = `${id.variant === 'fine-tune' ? 'fine-tunes of ' : ''}${model.id}${id.variant === 'free' ? ' for free' : ''}`;
  return {
    reason: 'not_at_host',
    why: id.host
      ? `No source lists ${subject} at ${id.host}${id.region ? ` in ${id.region}` : ''}.`
      : `${model.id} is not sold by its maker, and each host has its own price. Name the host.`,
    suggestions: others
      .sort((a, b) => nearness(a) - nearness(b))
      .slice(0, MOST_SUGGESTED)
      .map((each) => each.id),
  };
}

/** The free 404 for an id that names no deployment. */
export function deploymentNotFound(
  id: DeploymentId,
  book: DeploymentBook,
  code: ApiError['code'] = 'model_not_found',
): ApiError {
  const { reason, why, suggestions } = explainMiss(id, book);
  const hint = suggestions.length > 0 ? `Did you mean ${suggestions.join(', ')}?` : 'See /api/models for the list.';
  return new ApiError(code, `${why} ${hint}`, { hint, suggestions, reason, requested: formatDeploymentId(id) });
}
