import { getOrMake } from '@fairfeed/contracts';
import type { Preference } from '@fairfeed/contracts/choosing';
import { CLOUDS, operatorOf } from './hosts';
import type { Option } from './option';

/** An option with the two numbers that rank it. */
export interface Bid<O extends Option = Option> {
  readonly option: O;
  readonly merit: number;
  readonly cost: number;
}

/** A low price buys a place only among the models that are within this share of the best quality. */
export const SHARE_OF_BEST_QUALITY = 0.9;
/** Among those, twice the bill has to buy 0.09 more quality. */
const QUALITY_PER_TENFOLD_COST = 0.3;
const FALLBACKS = 3;
/** A gateway fails over unasked, so a fallback that would multiply the bill by more than this is a last resort. */
const MOST_TIMES_THE_BILL = 3;

export const valueOf = ({ merit, cost }: Bid): number =>
  merit - QUALITY_PER_TENFOLD_COST * Math.log10(Math.max(cost, 1e-9));

/** 0 within 90% of the best, 1 within 90% of that, and so on. */
export const bandOf = ({ merit }: Bid, best: number): number =>
  merit >= best ? 0 : Math.floor(Math.log(merit / best) / Math.log(SHARE_OF_BEST_QUALITY));

/** What each preference sorts by, lowest first. */
const KEYS: Record<Preference, (bid: Bid, best: number) => [first: number, second: number]> = {
  balanced: (bid, best) => [bandOf(bid, best), -valueOf(bid)],
  quality: ({ merit, cost }) => [-merit, cost],
  cost: ({ merit, cost }) => [cost, -merit],
};

export const bestMeritOf = (bids: readonly Bid[]): number => bids.reduce((best, { merit }) => Math.max(best, merit), 0);

/** Between equals: the maker, then a cloud, then another host; and at each, the widest pool of capacity. */
function distanceOf({ deployment: { host, model, region } }: Option): number {
  const fromMaker = host === model.maker?.host ? 0 : CLOUDS.includes(host) ? 1 : 2;
  return fromMaker * 3 + (region === null || region === 'global' ? 0 : region.startsWith('us') ? 1 : 2);
}

const distances = new WeakMap<Option, number>();

/** Best first. Under each preference, a bid that is both cheaper and better than another stands ahead of it. */
export function ranked<B extends Bid>(bids: readonly B[], prefer: Preference): B[] {
  const best = bestMeritOf(bids);
  return bids
    .map((bid) => {
      const [first, second] = KEYS[prefer](bid, best);
      return { bid, first, second, distance: getOrMake(distances, bid.option, () => distanceOf(bid.option)) };
    })
    .sort((a, b) => a.first - b.first || a.second - b.second || a.distance - b.distance)
    .map(({ bid }) => bid);
}

/** The best that fail apart from the choice and from each other: another host first, and another maker among them. */
export function fallbacksFor<B extends Bid>(choice: B, qualifying: readonly B[]): B[] {
  const isDear = ({ cost }: B): boolean => cost > MOST_TIMES_THE_BILL * choice.cost;
  const bestFirst = [...qualifying.filter((bid) => !isDear(bid)), ...qualifying.filter(isDear)];
  const taken = [choice];
  const isNew = (keyOf: (option: Option) => string) => (bid: B) =>
    taken.every(({ option }) => keyOf(option) !== keyOf(bid.option));
  const newOperator = isNew(({ deployment }) => operatorOf(deployment.host));
  const newHost = isNew(({ deployment }) => deployment.host);
  const newOffer = isNew(({ deployment }) => `${deployment.host} ${deployment.model.id}`);
  const otherMaker = ({ option }: B): boolean => option.maker !== choice.option.maker;
  const bestOf = (bids: readonly B[]): B | undefined =>
    bids.find(newOperator) ?? bids.find(newHost) ?? bids.find(newOffer);

  while (taken.length <= FALLBACKS) {
    const needsMaker = !taken.some(otherMaker) && (taken.length > 1 || !bestFirst.some(newHost));
    const next = (needsMaker && bestOf(bestFirst.filter(otherMaker))) || bestOf(bestFirst);
    if (!next) break;
    taken.push(next);
  }
  return taken.slice(1);
}
