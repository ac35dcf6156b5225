import { ApiError, daysBetween, percentChange, round, type Findings, type InputOf } from '@fairfeed/contracts';
import type { migrationVerdict } from '@fairfeed/contracts/models';
import {
  type Deployment,
  deploymentNotFound,
  providerId,
  listPriceOf,
  refOf,
  type Variant,
} from '@fairfeed/model-identity';
import type { Shelf } from '../../../knowledge/choosing/shelf';
import { substituteFor } from '../../../knowledge/choosing/substitute';
import type { Catalog } from '../../../knowledge/models/catalog';
import { ownNoticeOf } from '../../../knowledge/models/deployments';
import { doubtAbout, type Doubts } from '../../../knowledge/models/doubts';
import { describeFate, fateOf, type ModelFate } from '../../../knowledge/models/model-fate';
import { flagOn, statusOn } from '../../../knowledge/models/retirements';
import { providerNotFound } from '../../../knowledge/providers/operations';
import type { Capability } from '../../../knowledge/scores/capability';

type Verdict = Findings<typeof migrationVerdict>;

interface Facts {
  catalog: Catalog;
  capability: Capability;
  shelf: Shelf;
  doubts?: Doubts;
}

const URGENT_DAYS = 30;

function sideOf(
  spelling: string,
  at: Deployment | null,
  today: string,
  { catalog, capability }: Facts,
): Verdict['model'] {
  const listed = catalog.find(spelling);
  const price = (at && listPriceOf(at, today)) ?? (listed && catalog.book.priceOf(listed));
  return {
    id: listed?.id ?? spelling,
    name: listed ? catalog.profile(listed).name : spelling,
    cost_blended_per_1m: price?.blended ?? null,
    capability_index: capability.ratingOf(spelling)?.index ?? null,
  };
}

function advise(
  { notice, daysLeft, successor }: ModelFate,
  ours: Deployment | undefined,
): Pick<Verdict, 'verdict' | 'recommendation'> {
  if (!notice) return { verdict: 'NO_ACTION', recommendation: 'Keep using it.' };
  const target =
    successor ??
    (ours
      ? `${ours.id} (our choice, as the host names none)`
      : 'another model (the host names none: ask models/choose)');
  if (daysLeft !== null && daysLeft <= URGENT_DAYS)
    return { verdict: 'MIGRATE_NOW', recommendation: `Move to ${target} now.` };
  const before = notice.sunset_on ? ` before ${notice.sunset_on}` : '';
  return { verdict: 'MIGRATE_SOON', recommendation: `Plan a move to ${target}${before}.` };
}

/** A sentence for each region in which the host ends the model on a date of its own. */
function regionalNotices({ deployment, notice }: ModelFate, catalog: Catalog): string[] {
  if (!deployment || notice) return [];
  return catalog.deployments.deploymentsOf(deployment.model).flatMap((other) => {
    const sunset = other.host === deployment.host && other.region && ownNoticeOf(other)?.sunset_on;
    return sunset ? `In ${other.region}, its shutdown date is ${sunset}.` : [];
  });
}

const gap = (from: number | null, to: number | null | undefined, decimals: number): number | null =>
  from === null || to == null ? null : round(to - from, decimals);

export function decideMigration(input: InputOf<typeof migrationVerdict>, facts: Facts, today: string): Verdict {
  const { catalog } = facts;
  const host = input.provider && providerId(input.provider);
  const fate = fateOf(input.model, catalog, today, { host, region: input.region });
  if (!fate) throw deploymentNotFound(catalog.read(input.model, { host }), catalog.deployments, 'model_not_recognized');

  const notices = catalog.retirements.everywhere(fate.id);
  if (!fate.isAtHost) {
    const knownHosts = [...notices, ...(fate.listed?.listings ?? [])].map((row) => row.host);
    if (host && !knownHosts.includes(host)) throw providerNotFound(host, knownHosts, `is not known to host ${fate.id}`);
    throw deploymentNotFound(fate.asked, catalog.deployments, 'model_not_recognized');
  }

  const doubt = doubtAbout(fate, facts.doubts);
  if (doubt) throw new ApiError('insufficient_data', doubt);

  const atHost = (model: string, variant: Variant | null): Deployment | null =>
    fate.host ? catalog.deployments.find({ model, host: fate.host, region: fate.asked.region, variant }) : null;
  const model = sideOf(fate.id, atHost(fate.asked.model, fate.asked.variant), today, facts);
  const substitute = fate.notice && !fate.successor ? substituteFor(fate, facts, today) : null;
  const ours = substitute?.option.deployment;
  const next = fate.successor ? atHost(fate.successor, null) : (ours ?? null);
  const nextName = fate.successor ?? ours?.model.id;
  const successor: Verdict['successor'] = nextName
    ? {
        ...sideOf(nextName, next, today, facts),
        deployment: next && refOf(next),
        chosen_by: ours ? 'fairfeed' : 'host',
      }
    : null;
  const regional = fate.asked.region ? [] : regionalNotices(fate, catalog);
  const sunset = fate.notice?.sunset_on;
  const covered = catalog.retirements.follows(fate.host);
  const unscored = [model, successor].flatMap((side) => (side?.capability_index === null ? side.id : []));
  return {
    verdict_kind: 'model_migration',
    ...advise(fate, ours),
    model,
    provider: fate.host,
    deployment: fate.ref,
    deprecation: flagOn(today, fate.notice),
    hosts: notices.map((each) => ({ provider: each.host, status: statusOn(today, each), sunset_date: each.sunset_on })),
    successor,
    deltas: {
      cost_blended_per_1m: gap(model.cost_blended_per_1m, successor?.cost_blended_per_1m, 6),
      cost_pct: percentChange(model.cost_blended_per_1m, successor?.cost_blended_per_1m),
      capability_index: gap(model.capability_index, successor?.capability_index, 1),
    },
    deadline: {
      date: input.deadline ?? null,
      days_from_now: input.deadline ? daysBetween(today, input.deadline) : null,
      // A notice with no date may fall on either side.
      sunset_before_deadline: input.deadline && sunset !== null ? !!sunset && sunset <= input.deadline : null,
    },
    why: [describeFate(fate), ...regional, ...(substitute ? [substitute.why] : [])].join(' '),
    not_measured: [
      ...(covered ? [] : [`No source follows the retirements of ${fate.host ?? "this model's hosts"}.`]),
      ...(unscored.length > 0 ? [`There is no capability index for ${unscored.join(' or ')}.`] : []),
    ],
  };
}
