import { dayOf } from '@fairfeed/contracts';
import type { StackFinding } from '@fairfeed/contracts/history';
import { identifyHost, isBareName, parseModelName } from '@fairfeed/model-identity';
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
      subject: fate.subject,
      deployment: fate.ref ?? undefined,
      effect: daysLeft <= 0 ? 'block' : daysLeft <= HOLD_DAYS ? 'hold' : 'info',
      detail: describeFate(fate),
      replacement: fate.successor
        ? { kind: 'model', name: fate.successor, why: `The successor that ${fate.notice.host} names.` }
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
      ...standing.flatMap((change) => priceFinding(change, facts)),
    ],
  };
}
