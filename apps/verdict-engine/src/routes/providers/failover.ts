import { ApiError, type Findings, type InputOf } from '@fairfeed/contracts';
import type { failoverVerdict } from '@fairfeed/contracts/providers';
import {
  type DeploymentId,
  identifyHost,
  providerId,
  isBareName,
  isKnownHost,
  isPaid,
  refOf,
  unconfirmedAmong,
} from '@fairfeed/model-identity';
import { GATEWAYS, operatorOf } from '../../knowledge/choosing/hosts';
import { deploymentsOnSale } from '../../knowledge/choosing/option';
import { ranked } from '../../knowledge/choosing/ranking';
import { type Requirements, unmetBy } from '../../knowledge/choosing/requirements';
import { keeping } from '../../knowledge/choosing/substitute';
import { hostsOwnId, type ListedModel } from '../../knowledge/models/catalog';
import { type Operations, providerNotFound, troubleAt } from '../../knowledge/providers/operations';
import { type Candidate, candidatesFor, unmeasuredAmong, type Market } from '../../knowledge/routing/candidates';
import { describeChoices, shortlist } from '../../knowledge/routing/choose-route';

type Verdict = Findings<typeof failoverVerdict>;

const ALTERNATIVES = 3;

/** Other hosts of the same model, which need no new prompts: those that keep the most, then those known to be up, then the cheapest. */
function otherHostsOf(
  model: ListedModel,
  kept: Requirements,
  excluded: readonly string[],
  market: Market,
  today: string,
): Verdict['same_model_hosts'] {
  const { catalog, operations, shelf } = market;
  const offers = catalog.liveOffers(model, today);
  const unconfirmed = unconfirmedAmong(offers, model);
  const bids = deploymentsOnSale(model, catalog)
    .filter(({ host }) => identifyHost(host).kind !== 'reseller')
    .map((deployment) => shelf.describe(deployment, today))
    .filter(({ isShutDown, blended }) => !isShutDown && blended)
    .map((option) => ({ option, merit: 0, cost: option.blended ?? 0, unmet: unmetBy(option, kept) }));
  const bestFirst = ranked(bids, 'cost').sort(
    (a, b) =>
      Number(a.unmet.includes('region')) - Number(b.unmet.includes('region')) || a.unmet.length - b.unmet.length,
  );
  return offers
    .filter((offer) => !unconfirmed.includes(offer))
    .filter((offer) => isPaid(offer) && offer.kind !== 'reseller' && !operations.isImpaired(offer.host))
    .filter(({ host }) => !excluded.includes(operations.find(host)?.provider ?? operatorOf(host)))
    .map(({ host, listing, blended }) => {
      const best = bestFirst.find(({ option }) => option.deployment.host === host);
      return {
        provider: host,
        providerModelId: best?.option.deployment.hostModelId ?? hostsOwnId(listing),
        status: operations.stateOf(host),
        blended: best?.cost ?? blended,
        deployment: best ? refOf(best.option.deployment) : null,
        unmet: best?.unmet ?? (kept.region ? ['region'] : []),
      };
    })
    .sort(
      (a, b) =>
        Number(a.unmet.includes('region')) - Number(b.unmet.includes('region')) ||
        a.unmet.length - b.unmet.length ||
        Number(a.status !== 'operational') - Number(b.status !== 'operational') ||
        a.blended - b.blended,
    );
}

function caveatsOn(asked: DeploymentId | null, isListed: boolean): string[] {
  if (!asked || isBareName(asked)) return [];
  return [
    !isListed && `No source lists ${asked.model} at ${asked.host}.`,
    asked.variant === 'fine-tune' && 'A fine-tune runs at no other host.',
  ].filter((caveat) => caveat !== false);
}

/** What of the deployment in use a model's own deployment is not confirmed to have. */
function lossesAt({ home }: Candidate, kept: Requirements): string[] {
  const unmet = home ? unmetBy(home, kept) : [];
  return [
    ...(kept.region && (!home || unmet.includes('region')) ? [`the region ${kept.region}`] : []),
    ...(kept.context && (!home || unmet.includes('context')) ? ['the context'] : []),
    ...(kept.needs ?? []).filter((need) => !home?.features.includes(need)),
  ];
}

/** With the status pages off, no list says which providers are tracked, so any known host will do. */
function providerNamed(typed: string, operations: Operations): string {
  if (!operations.isOff) return operations.require(typed).provider;
  if (!isKnownHost(typed)) throw providerNotFound(typed, [...GATEWAYS.keys()]);
  return operatorOf(providerId(typed));
}

function confirmation({ provider, status, in_incident, incident }: Verdict['from']): string {
  if (incident) return `${provider} has an open incident: ${incident.title.replace(/\.$/, '')}.`;
  if (in_incident) return `${provider} is ${status}.`;
  return status === 'unknown' ? `The status page of ${provider} could not be read.` : `${provider} reports no trouble.`;
}

export function decideFailover(input: InputOf<typeof failoverVerdict>, market: Market, today: string): Verdict {
  const { catalog, operations } = market;
  const from = troubleAt(providerNamed(input.from, operations), operations);
  const asked = input.model ? catalog.read(input.model) : null;
  const model = asked && catalog.require(asked.model);
  const inUse = asked && catalog.deployments.find(isBareName(asked) ? { ...asked, host: from.provider } : asked);
  const excluded = [...new Set([from.provider, ...operations.failingOver])];

  const rules = { task: input.task, require_operational: true, exclude_deprecated: true, excludedProviders: excluded };
  const kept: Requirements = { task: input.task, allowPreview: true, ...keeping(inUse, asked?.region) };
  // The model in use needs no change of prompts, so it leads wherever its maker can still serve it.
  const shown = shortlist(candidatesFor(market, input.task, today), rules, market)
    .sort(
      (a, b) =>
        Number(b.listed === model) - Number(a.listed === model) ||
        Number(lossesAt(a, kept).length > 0) - Number(lossesAt(b, kept).length > 0),
    )
    .slice(0, 1 + ALTERNATIVES);
  const [failover_to, ...alternatives] = describeChoices(shown, input.task, market);
  if (!failover_to) {
    const message = `No scored model is on sale from a healthy provider other than ${excluded.join(', ')}.`;
    throw new ApiError('no_models_matched', message);
  }

  const hosts = model && !asked.variant ? otherHostsOf(model, kept, excluded, market, today) : [];
  const [host] = hosts;
  const sameModel = host && !host.unmet.includes('region') ? ` To keep ${model?.id}, call it at ${host.provider}.` : '';
  const losses = lossesAt(shown[0] as Candidate, kept);
  return {
    from,
    query: { task: input.task, model: model?.id ?? null },
    deployment: inUse && refOf(inUse),
    excluded_providers: excluded,
    failover_to,
    alternatives,
    same_model_hosts: hosts,
    why: `${confirmation(from)} ${failover_to.why}${sameModel}`,
    not_measured: [
      ...caveatsOn(asked, !!inUse),
      ...(losses.length > 0 ? [`No source confirms that ${failover_to.model.id} keeps ${losses.join(', ')}.`] : []),
      ...unmeasuredAmong(shown, input.task, market),
    ],
    ...market.coverage,
  };
}
