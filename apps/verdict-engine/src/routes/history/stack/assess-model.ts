import { dayOf } from '@fairfeed/contracts';
import type { StackFinding } from '@fairfeed/contracts/history';
import { parseModelName } from '@fairfeed/model-identity';
import { describePriceChange } from '../../../knowledge/models/events';
import { describeFate, fateOf, type ModelFate } from '../../../knowledge/models/model-fate';
import { changesOf, type PriceChange } from '../../../knowledge/models/price-changes';
import type { Candidate, Market } from '../../../knowledge/routing/candidates';
import { finding, type Assessment } from './assessment';

const HOLD_DAYS = 60;
const HOLD_PRICE_RISE = 1.2;

export interface ModelFacts {
  market: Market;
  priceChanges: readonly PriceChange[];
  /** Models on sale from healthy providers, the best route first. */
  routes: readonly Candidate[];
}

/** The cheapest model that scores at least as well; where this one has no score, the best route. */
function substituteFor(id: string, { routes }: ModelFacts, below: number = Infinity): StackFinding['replacement'] {
  const isSame = ({ listed }: Candidate): boolean => parseModelName(listed.id).lineage === parseModelName(id).lineage;
  const quality = routes.find(isSame)?.quality;
  const others = routes.filter((route) => !isSame(route) && route.price.blended < below);
  const pick =
    quality === undefined
      ? others[0]
      : others.filter((route) => route.quality >= quality).sort((a, b) => a.price.blended - b.price.blended)[0];
  if (!pick) return null;
  const ground =
    quality === undefined ? 'The best general route now' : 'The cheapest model that scores at least as well';
  return { kind: 'model', name: pick.listed.id, why: `${ground}, at ${pick.price.blended} USD per million tokens.` };
}

function retirementOf(fate: ModelFate, facts: ModelFacts): StackFinding[] {
  if (!fate.notice) return [];
  // Deprecated with no date could mean any day.
  const daysLeft = fate.daysLeft ?? HOLD_DAYS;
  return [
    finding(fate.notice.sunset_on ?? 'undated', {
      kind: 'retirement',
      subject: fate.id,
      effect: daysLeft <= 0 ? 'block' : daysLeft <= HOLD_DAYS ? 'hold' : 'info',
      detail: describeFate(fate),
      replacement: fate.successor
        ? { kind: 'model', name: fate.successor, why: `The successor that ${fate.host} names.` }
        : substituteFor(fate.id, facts),
    }),
  ];
}

function priceFinding(change: PriceChange, facts: ModelFacts): StackFinding[] {
  const common = { subject: change.model.id, detail: `${dayOf(change.at)}: ${describePriceChange(change)}` };
  const mark = change.at.toISOString();
  if (change.kind === 'removed')
    return [
      finding(mark, {
        ...common,
        kind: 'delisting',
        effect: 'hold',
        replacement: substituteFor(common.subject, facts),
      }),
    ];
  if (change.kind !== 'repriced') return [];
  const { from, to } = change;
  const replacement = to.blended > from.blended ? substituteFor(common.subject, facts, to.blended) : null;
  return [
    finding(mark, {
      ...common,
      kind: 'price_move',
      effect: to.blended >= from.blended * HOLD_PRICE_RISE ? 'hold' : 'info',
      replacement,
    }),
  ];
}

export function assessModel(spelling: string, facts: ModelFacts, today: string): Assessment {
  const fate = fateOf(spelling, facts.market.catalog, today);
  const changes = changesOf(spelling, fate, facts.priceChanges);
  if (!fate && !changes.length)
    return { unknown: { kind: 'model', subject: spelling, reason: 'No source lists this model.' } };
  const standing = changes.filter((change) => change.kind !== 'removed' || change === changes.at(-1));
  return {
    findings: [
      ...(fate ? retirementOf(fate, facts) : []),
      ...standing.flatMap((change) => priceFinding(change, facts)),
    ],
  };
}
