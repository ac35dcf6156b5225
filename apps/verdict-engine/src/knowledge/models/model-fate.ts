import { daysBetween } from '@fairfeed/contracts';
import type { DeploymentRef, RetirementNotice } from '@fairfeed/contracts/models';
import {
  type Deployment,
  type DeploymentId,
  formatDeploymentId,
  isBareName,
  makerOfSlug,
  parseModelName,
  refOf,
  type Whereabouts,
} from '@fairfeed/model-identity';
import type { Catalog, ListedModel } from './catalog';
import { noticeOf, ownNoticeOf } from './deployments';
import { isWithdrawn } from './retirements';

/** What is known of a model's end of life at one host. */
export interface ModelFate {
  id: string;
  /** The model's id for a bare name, and otherwise the deployment's. */
  subject: string;
  asked: DeploymentId;
  /** Null for a model that only a retirement notice still names, and for one that generates no text. */
  listed: ListedModel | null;
  /** Null where the host does not list it, or lists it no longer. */
  deployment: Deployment | null;
  ref: DeploymentRef | null;
  host: string | null;
  /** False where a host was named, and no source knows the model there. Nothing is then known of its end. */
  isAtHost: boolean;
  notice: RetirementNotice | null;
  /** LiteLLM's date, where the notice gives another. */
  disputedSunset: string | null;
  /** Zero or less once it is shut down. */
  daysLeft: number | null;
  /** The first model in the host's chain of replacements that is not itself shut down. */
  successor: string | null;
}

/** For a bare name: the maker's notice, or failing that the one with which the last host ends the model. */
function noticeOfModel(id: string, deployment: Deployment | null, catalog: Catalog): RetirementNotice | null {
  const listed = catalog.find(id);
  if (listed) return catalog.retirementOf(listed);
  if (deployment) return noticeOf(deployment, catalog);
  const everywhere = catalog.retirements.everywhere(id);
  return everywhere.find(({ host }) => host === makerOfSlug(id)?.host) ?? everywhere[0] ?? null;
}

function successorOf(
  notice: RetirementNotice,
  deployment: Deployment | null,
  catalog: Catalog,
  today: string,
): string | null {
  const named = notice.replacements.length > 0 ? notice : deployment?.host === notice.host && ownNoticeOf(deployment);
  const chain = named ? catalog.retirements.replacementChain(named) : [];
  const models = chain.map((name) => catalog.read(name, { host: notice.host }).model);
  return models.find((name) => !isWithdrawn(today, catalog.retirements.at(notice.host, name))) ?? null;
}

function endOf(
  notice: RetirementNotice | null,
  deployment: Deployment | null,
  catalog: Catalog,
  today: string,
): Pick<ModelFate, 'notice' | 'disputedSunset' | 'daysLeft' | 'successor'> {
  const ownSunset = deployment && deployment.host === notice?.host ? ownNoticeOf(deployment)?.sunset_on : null;
  return {
    notice,
    disputedSunset: ownSunset && ownSunset !== notice?.sunset_on ? ownSunset : null,
    daysLeft: notice?.sunset_on ? daysBetween(today, notice.sunset_on) : null,
    successor: notice && successorOf(notice, deployment, catalog, today),
  };
}

/** The fate of a model where its spelling says that it runs; for a bare name, at its maker. Null if no source knows the model. */
export function fateOf(spelling: string, catalog: Catalog, today: string, known: Whereabouts = {}): ModelFate | null {
  const asked = catalog.read(spelling, known);
  const listed = catalog.find(asked.model);
  const model = listed ?? catalog.deployments.resolve(asked.model);
  const id = model?.id ?? parseModelName(asked.model).slug;
  if (!model && catalog.retirements.everywhere(id).length === 0) return null;

  const namedHost = known.host || !isBareName(asked) ? asked.host : null;
  const deployment = catalog.deployments.find(asked);
  const atHost = (host: string): RetirementNotice | null =>
    deployment ? noticeOf(deployment, catalog) : catalog.retirements.at(host, id);
  const notice = namedHost ? atHost(namedHost) : noticeOfModel(id, deployment, catalog);
  const host = namedHost ?? notice?.host ?? (model?.maker ?? makerOfSlug(id))?.host ?? null;
  const byNotice =
    notice && host ? { id: formatDeploymentId({ ...asked, host }), model: id, host, region: asked.region } : null;
  const ref = deployment?.host === host ? refOf(deployment) : byNotice;
  return {
    id,
    subject: isBareName(asked) ? id : (ref?.id ?? formatDeploymentId(asked)),
    asked,
    listed,
    deployment,
    ref,
    host,
    isAtHost: !namedHost || ref !== null,
    ...endOf(notice, deployment, catalog, today),
  };
}

/** The fate of a deployment that has been found already. */
export function fateOfDeployment(deployment: Deployment, catalog: Catalog, today: string): ModelFate {
  const { id, model, host, region, variant, hostModelId } = deployment;
  return {
    id: model.id,
    subject: id,
    asked: { model: hostModelId, host, region, variant },
    listed: catalog.find(model.id),
    deployment,
    ref: refOf(deployment),
    host,
    isAtHost: true,
    ...endOf(noticeOf(deployment, catalog), deployment, catalog, today),
  };
}

function describeNotice({ id, ref, notice, daysLeft }: ModelFate & { notice: RetirementNotice }): string {
  const { host, source, sunset_on } = notice;
  const where = ref?.region && source === 'litellm' ? ` in ${ref.region}` : '';
  if (source === 'models-dev') return `models.dev says that ${host} no longer serves ${id}, and gives no date.`;
  if (daysLeft === null) return `${host} has deprecated ${id}, with no shutdown date.`;
  if (daysLeft <= 0) return `${host} shut ${id} down${where} on ${sunset_on}.`;
  return `${host} shuts ${id} down${where} on ${sunset_on}, in ${daysLeft} ${daysLeft === 1 ? 'day' : 'days'}.`;
}

/** A model's retirement, in words. */
export function describeFate(fate: ModelFate): string {
  const { id, host, notice, disputedSunset } = fate;
  if (!fate.isAtHost) return `No source lists ${id} at ${host}.`;
  if (!notice) return `No retirement of ${id} is announced${host ? ` at ${host}` : ''}.`;
  return `${describeNotice({ ...fate, notice })}${disputedSunset ? ` LiteLLM gives ${disputedSunset} instead.` : ''}`;
}
