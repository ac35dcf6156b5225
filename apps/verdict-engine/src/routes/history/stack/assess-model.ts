import { dayOf } from '@fairfeed/contracts';
import type { StackFinding } from '@fairfeed/contracts/history';
import { identifyHost, isBareName, refOf } from '@fairfeed/model-identity';
import { substituteFor } from '../../../knowledge/choosing/substitute';
import { describePriceChange } from '../../../knowledge/models/events';
import type { Catalog } from '../../../knowledge/models/catalog';
import { changesAt } from '../../../knowledge/models/deployment-changes';
import { doubtAbout } from '../../../knowledge/models/doubts';
import type { ModelHistory } from '../../../knowledge/models/model-history';
import { describeFate, fateOf, type ModelFate } from '../../../knowledge/models/model-fate';
import { changesOf, type PriceChange } from '../../../knowledge/models/price-changes';
import type { Candidate, Market } from '../../../knowledge/routing/candidates';
import { finding, type Assessment } from './assessment';

const HOLD_DAYS = 60;
const HOLD_PRICE_RISE = 1.2;

export interface ModelFacts extends ModelHistory {
  market: Market;
  today: string;
  /** Models on sale from healthy providers, the best route first. */
  routes: readonly Candidate[];
}

type Replacement = StackFinding['replacement'];

/** A bare name is answered with a bare name, as long as that means the same deployment. */
function ourChoice(fate: ModelFate, { market, today }: ModelFacts, below?: number): Replacement {
  const substitute = substituteFor(fate, market, today, below);
  if (!substitute) return null;
  const { deployment } = substitute.option;
  const isBare = isBareName(fate.asked) && deployment.host === deployment.model.maker?.host && !deployment.region;
  const name = isBare ? deployment.model.id : deployment.id;
  return { kind: 'model', name, deployment: refOf(deployment), chosen_by: 'fairfeed', why: substitute.why };
}

/** For a model that has left the lists, and of which nothing is known any more. */
function bestRoute({ routes: [route] }: ModelFacts): Replacement {
  if (!route) return null;
  const why = `The best general route now, at ${route.price.blended} USD per million tokens.`;
  return { kind: 'model', name: route.listed.id, chosen_by: 'fairfeed', why };
}

function retirementOf(fate: ModelFate, facts: ModelFacts): StackFinding[] {
  if (!fate.notice) return [];
  // Deprecated with no date could mean any day.
  const daysLeft = fate.daysLeft ?? HOLD_DAYS;
  return [
    finding(fate.notice.sunset_on ?? 'undated', {
      kind: 'retirement',
      subject: fate.subject,
      deployment: fate.ref ?? undefined,
      effect: daysLeft <= 0 ? 'block' : daysLeft <= HOLD_DAYS ? 'hold' : 'info',
      detail: describeFate(fate),
      replacement: fate.successor
        ? {
            kind: 'model',
            name: fate.successor,
            chosen_by: 'host',
            why: `The successor that ${fate.notice.host} names.`,
          }
        : ourChoice(fate, facts),
    }),
  ];
}

function priceFinding(change: PriceChange, fate: ModelFate | null, facts: ModelFacts): StackFinding[] {
  const common = { subject: change.model.id, detail: `${dayOf(change.at)}: ${describePriceChange(change)}` };
  const mark = change.at.toISOString();
  if (change.kind === 'removed')
    return [
      finding(mark, {
        ...common,
        kind: 'delisting',
        effect: 'hold',
        replacement: (fate && ourChoice(fate, facts)) ?? bestRoute(facts),
      }),
    ];
  if (change.kind !== 'repriced') return [];
  const { from, to } = change;
  const replacement = fate && to.blended > from.blended ? ourChoice(fate, facts, to.blended) : null;
  return [
    finding(mark, {
      ...common,
      kind: 'price_move',
      effect: to.blended >= from.blended * HOLD_PRICE_RISE ? 'hold' : 'info',
      replacement,
    }),
  ];
}

/** Where a model runs: where its spelling says, else at each of the stack's hosts that has it, else at its maker. */
export function fatesOf(
  spelling: string,
  providers: readonly string[],
  catalog: Catalog,
  today: string,
): (ModelFate | null)[] {
  const own = fateOf(spelling, catalog, today);
  if (!own || own.asked.host || !isBareName(own.asked)) return [own];
  const hosts = providers.map(identifyHost).filter(({ kind }) => kind !== 'reseller');
  const hosted = hosts.flatMap(({ id: host }) => {
    const fate = fateOf(spelling, catalog, today, { host });
    if (!fate?.isAtHost) return [];
    return isBareName(fate.asked) ? own : fate;
  });
  return hosted.length > 0 ? hosted : [own];
}

export function assessModel(spelling: string, fate: ModelFate | null, facts: ModelFacts): Assessment {
  const changes = changesAt(fate, facts.deploymentChanges) ?? changesOf(spelling, fate, facts.priceChanges);
  if (!fate?.isAtHost && !changes.length)
    return {
      unknown: { kind: 'model', subject: spelling, reason: fate ? describeFate(fate) : 'No source lists this model.' },
    };
  const doubt = doubtAbout(fate, facts.doubts);
  if (doubt) return { unknown: { kind: 'model', subject: spelling, reason: doubt } };
  const standing = changes.filter((change) => change.kind !== 'removed' || change === changes.at(-1));
  return {
    findings: [
      ...(fate ? retirementOf(fate, facts) : []),
      ...standing.flatMap((change) => priceFinding(change, fate, facts)),
    ],
  };
}
