import type { Findings, InputOf } from '@fairfeed/contracts';
import type { DeploymentDetails, listDeployments, resolveDeployment } from '@fairfeed/contracts/deployments';
import {
  type Deployment,
  deploymentNotFound,
  disputesOf,
  explainMiss,
  identifyHost,
  isBareName,
  isPlain,
  plainRates,
  refOf,
} from '@fairfeed/model-identity';
import type { Catalog } from '../../knowledge/models/catalog';
import { fateOfDeployment } from '../../knowledge/models/model-fate';
import { isWithdrawn, statusOn } from '../../knowledge/models/retirements';

export function resolveSpelling(
  { model, ...known }: InputOf<typeof resolveDeployment>,
  catalog: Catalog,
): Findings<typeof resolveDeployment> {
  const id = catalog.read(model, known);
  const found = catalog.deployments.find(id);
  const heading = { requested: model, variant: id.variant };
  if (!found) return { ...heading, deployment: null, host_model_id: null, ...explainMiss(id, catalog.deployments) };
  return {
    ...heading,
    deployment: refOf(found),
    host_model_id: found.hostModelId,
    reason: null,
    why: null,
    suggestions: [],
  };
}

function detailsOf(deployment: Deployment, catalog: Catalog, today: string): DeploymentDetails {
  const { card, host, region, listings, model } = deployment;
  const sheet = card?.at({ day: today, time: null });
  const { notice, daysLeft, successor, disputedSunset } = fateOfDeployment(deployment, catalog, today);
  const resells = identifyHost(host).kind === 'reseller';
  return {
    ...refOf(deployment),
    variant: deployment.variant,
    host_kind: host === model.maker?.host ? 'maker' : resells ? 'reseller' : 'host',
    host_model_id: deployment.hostModelId,
    mode: listings[0].row.mode,
    status: isWithdrawn(today, notice) ? 'shut_down' : notice ? 'retiring' : 'live',
    rates: sheet ? plainRates(sheet.rules) : null,
    tiers: (sheet?.rules ?? [])
      .filter((rule) => !isPlain(rule))
      .map(({ tier = 'standard', above_tokens = null, rates }) => ({ service_tier: tier, above_tokens, rates })),
    schedule: card?.scheduleOn(today) ?? [],
    limits: deployment.limits,
    features: [...deployment.features],
    retirement: notice && {
      status: statusOn(today, notice),
      sunset_date: notice.sunset_on,
      days_left: daysLeft,
      replacement: successor,
      source: notice.source,
    },
    sources: listings.map(({ row }) => row.source),
    disputes: [
      ...disputesOf(deployment, today),
      ...(disputedSunset ? [{ field: 'retirement.sunset_date', source: 'litellm', value: disputedSunset }] : []),
    ],
    not_measured: [
      !card && 'No source gives a believable price.',
      !deployment.isRegionListed && `No source lists rates for ${region}, so the host's general rates stand in.`,
      sheet?.needsTime && 'The rates change with the time of day. The dearest are shown.',
      !notice && !catalog.retirements.follows(host) && `No source follows the retirements of ${host}.`,
    ].filter((note) => typeof note === 'string'),
  };
}

const STATUS_ORDER = ['live', 'retiring', 'shut_down'];

const blendOf = ({ rates }: DeploymentDetails): number =>
  rates ? (rates.input ?? 0) + (rates.output ?? 0) : Number.MAX_VALUE;

/** The deployment that was asked for, then the others of its model: live ones first, and the cheapest of those. */
export function describeDeployments(
  { model: spelling, resellers, ...known }: InputOf<typeof listDeployments>,
  catalog: Catalog,
  isListable: (source: string) => boolean,
  today: string,
): Findings<typeof listDeployments> {
  const book = catalog.deployments;
  const id = catalog.read(spelling, known);
  const [model, asked] = [book.resolve(id.model), book.find(id)];
  if (!model || (!asked && (known.host || !isBareName(id)))) throw deploymentNotFound(id, book);
  const others = book
    .deploymentsOf(model)
    .filter((each) => each.id !== asked?.id && isListable(each.listings[0].row.source))
    .map((each) => detailsOf(each, catalog, today))
    .filter(({ host_kind }) => resellers || host_kind !== 'reseller')
    .sort((a, b) => STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) || blendOf(a) - blendOf(b));
  const deployments = asked ? [detailsOf(asked, catalog, today), ...others] : others;
  return { model: model.id, deployment: asked && refOf(asked), count: deployments.length, deployments };
}
