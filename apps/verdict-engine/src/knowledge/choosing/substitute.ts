import { addDays } from '@fairfeed/contracts';
import { type Deployment, LIMIT_TOLERANCE } from '@fairfeed/model-identity';
import type { Catalog } from '../models/catalog';
import type { Doubts } from '../models/doubts';
import type { ModelFate } from '../models/model-fate';
import { isSpecialised } from '../models/model-kinds';
import { type Capability, sureMeritOf } from '../scores/capability';
import { believedFeatures } from './option';
import { type Bid, ranked } from './ranking';
import { meets, type Requirements } from './requirements';
import type { RatedOption, Shelf } from './shelf';

export interface Substitute {
  option: RatedOption;
  why: string;
}

interface Facts {
  catalog: Catalog;
  shelf: Shelf;
  capability: Capability;
  doubts?: Doubts;
}

/** Azure dates every model's end at its launch, so a substitute may have a date, if that would not hold a gate. */
const MUST_LAST_DAYS = 60;
/** A model that costs over this many times as much is of another class, and is the last resort. */
const DEAREST_MULTIPLE = 10;

/** What a buyer of this deployment may be relying on. */
export function keeping(
  deployment: Deployment | null,
  region: string | null = null,
): Pick<Requirements, 'region' | 'context' | 'needs'> {
  return {
    region: region === 'global' ? null : region,
    context: (deployment?.limits.context ?? 0) / LIMIT_TOLERANCE,
    needs: deployment ? believedFeatures(deployment) : [],
  };
}

type Rated = Bid<RatedOption>;

/** No worse and no dearer, if there is one. Failing that, quality is kept before price. */
function bestAmong(bids: readonly Rated[], old: { merit?: number; cost: number }): [Rated | undefined, ground: string] {
  const { merit } = old;
  const asGood = bids.filter((bid) => bid.merit >= (merit ?? -Infinity));
  const [bargain] = ranked(
    asGood.filter(({ cost }) => cost <= old.cost),
    'quality',
  );
  if (bargain && old.cost < Infinity)
    return [bargain, `the best of those that cost no more${merit === undefined ? '' : ' and score as well'}`];
  if (merit !== undefined && asGood.length > 0)
    return [ranked(asGood, 'cost')[0], 'the cheapest that scores at least as well'];
  return [
    ranked(bids, 'balanced')[0],
    `the best for its price${merit === undefined ? '' : ', though it scores lower'}`,
  ];
}

/**
 * What to move a deployment to: at its own host if one there keeps its region, context and features, and else at another.
 * With `below`, only one that is cheaper than that and scores at least as well.
 */
export function substituteFor(fate: ModelFate, facts: Facts, today: string, below?: number): Substitute | null {
  const { deployment, host, asked } = fate;
  const rating = facts.capability.anyRatingOf(fate.id);
  if ((!fate.listed && !rating) || isSpecialised(fate.id) || asked.variant === 'fine-tune') return null;
  const merit = rating?.grades.general.merit;
  if (below !== undefined && merit === undefined) return null;

  const kept: Requirements = {
    task: 'general',
    ...keeping(deployment, asked.region),
    mustLastUntil: [addDays(today, MUST_LAST_DAYS), fate.notice?.sunset_on ?? today].sort().at(-1),
    doubts: facts.doubts,
  };
  const listPrice = fate.listed && facts.catalog.book.priceOf(fate.listed);
  const cost = (deployment && facts.shelf.describe(deployment, today).blended) ?? listPrice?.blended ?? Infinity;
  const bids = facts.shelf
    .options(today)
    .filter((option) => option.deployment.host !== host || option.deployment.model.id !== fate.id)
    .map((option) => ({ option, merit: sureMeritOf(option.rating, 'general'), cost: option.blended ?? Infinity }))
    .filter((bid) => below === undefined || (bid.cost < below && bid.merit >= (merit ?? 0)));
  const atHost = host ? bids.filter(({ option }) => meets(option, { ...kept, hosts: [host] })) : [];
  const anywhere = bids.filter(({ option }) => meets(option, kept));
  const inClass = (each: readonly Rated[]): Rated[] => each.filter((bid) => bid.cost <= cost * DEAREST_MULTIPLE);
  const field = [inClass(atHost), inClass(anywhere), atHost].find(({ length }) => length) ?? anywhere;
  const [pick, ground] = bestAmong(field, { merit, cost });
  if (!pick) return null;

  const where =
    pick.option.deployment.host === host
      ? `at ${host}`
      : `at ${pick.option.deployment.host}, as none at ${host ?? 'its host'} will do`;
  const keeps = deployment ? 'It keeps the context and features' : 'No source gives the context and features to keep';
  const ends = pick.option.notice?.sunset_on ? ` It retires on ${pick.option.notice.sunset_on}.` : '';
  return {
    option: pick.option,
    why: `Our choice ${where}: ${ground}, at ${pick.cost} USD per million tokens blended. ${keeps}.${ends}${merit === undefined ? ` ${fate.id} has no score, so this one may be weaker.` : ''}`,
  };
}
