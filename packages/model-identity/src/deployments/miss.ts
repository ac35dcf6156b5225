import { ApiError } from '@fairfeed/contracts';
import { identifyHost } from '../hosts';
import type { Deployment } from './deployment';
import type { DeploymentBook } from './deployment-book';
import { type DeploymentId, formatDeploymentId } from './deployment-id';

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
    const suggestions = book
      .suggest(id.model)
      .map((name) => (id.host && book.find({ ...id, model: name })?.id) || name);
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
