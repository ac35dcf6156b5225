import { ApiError, type Findings, type InputOf } from '@fairfeed/contracts';
import type { failoverVerdict } from '@fairfeed/contracts/providers';
import { type DeploymentId, isBareName, isPaid, refOf, unconfirmedAmong } from '@fairfeed/model-identity';
import { hostsOwnId, type ListedModel } from '../../knowledge/models/catalog';
import { troubleAt } from '../../knowledge/providers/operations';
import { candidatesFor, unmeasuredAmong, type Market } from '../../knowledge/routing/candidates';
import { describeChoices, shortlist } from '../../knowledge/routing/choose-route';
import { scoreCaveats } from '../../knowledge/scores/score-coverage';

type Verdict = Findings<typeof failoverVerdict>;

const ALTERNATIVES = 3;

/** Other hosts of the same model, which need no new prompts: those known to be up first, then the cheapest. */
function otherHostsOf(
  model: ListedModel,
  excluded: readonly string[],
  market: Market,
  today: string,
): Verdict['same_model_hosts'] {
  const { catalog, operations } = market;
  const offers = catalog.liveOffers(model, today);
  const unconfirmed = unconfirmedAmong(offers, model);
  return offers
    .filter((offer) => !unconfirmed.includes(offer))
    .filter((offer) => isPaid(offer) && offer.kind !== 'reseller' && !operations.isImpaired(offer.host))
    .filter(({ host }) => !excluded.includes(operations.find(host)?.provider ?? host))
    .map(({ host, listing, blended }) => ({
      provider: host,
      providerModelId: hostsOwnId(listing),
      status: operations.stateOf(host),
      blended,
    }))
    .sort((a, b) => Number(a.status !== 'operational') - Number(b.status !== 'operational'));
}

function caveatsOn(asked: DeploymentId | null, isListed: boolean): string[] {
  if (!asked || isBareName(asked)) return [];
  return [
    !isListed && `No source lists ${asked.model} at ${asked.host}.`,
    asked.variant === 'fine-tune' && 'A fine-tune runs at no other host.',
    !!asked.region && `Whether the other hosts and models are offered in ${asked.region} was not checked.`,
  ].filter((caveat) => caveat !== false);
}

function confirmation({ provider, status, in_incident, incident }: Verdict['from']): string {
  if (incident) return `${provider} has an open incident: ${incident.title.replace(/\.$/, '')}.`;
  if (in_incident) return `${provider} is ${status}.`;
  return status === 'unknown' ? `The status page of ${provider} could not be read.` : `${provider} reports no trouble.`;
}

export function decideFailover(input: InputOf<typeof failoverVerdict>, market: Market, today: string): Verdict {
  const { catalog, operations } = market;
  const from = troubleAt(operations.require(input.from).provider, operations);
  const asked = input.model ? catalog.read(input.model) : null;
  const model = asked && catalog.require(asked.model);
  const inUse = asked && catalog.deployments.find(isBareName(asked) ? { ...asked, host: from.provider } : asked);
  const excluded = [...new Set([from.provider, ...operations.failingOver])];

  const rules = { task: input.task, require_operational: true, exclude_deprecated: true, excludedProviders: excluded };
  const ranked = shortlist(candidatesFor(market, input.task, today), rules, market);
  // The model in use needs no change of prompts, so it leads wherever its maker can still serve it.
  const shown = ranked
    .sort((a, b) => Number(b.listed === model) - Number(a.listed === model))
    .slice(0, 1 + ALTERNATIVES);
  const [failover_to, ...alternatives] = describeChoices(shown, input.task, market);
  if (!failover_to) {
    const message = `No scored model is on sale from a healthy provider other than ${excluded.join(', ')}.`;
    throw new ApiError('no_models_matched', message);
  }

  const hosts = model && !asked.variant ? otherHostsOf(model, excluded, market, today) : [];
  const sameModel = hosts[0] ? ` To keep ${model?.id}, call it at ${hosts[0].provider}.` : '';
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
      ...unmeasuredAmong(shown),
      ...scoreCaveats(input.task, market.coverage),
    ],
    ...market.coverage,
  };
}
