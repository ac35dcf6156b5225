import type { Reason } from '@fairfeed/contracts/choosing';
import type { Feature, ServiceTier, Task } from '@fairfeed/contracts/models';
import { areasOf } from '@fairfeed/model-identity';
import type { Doubts } from '../models/doubts';
import { GATEWAYS } from './hosts';
import type { Option } from './option';

/** What a deployment has to meet. Whatever no source confirms is not met. */
export interface Requirements {
  task: Task;
  /** Without it, the mainstream hosts. */
  hosts?: readonly string[];
  excludedHosts?: readonly string[];
  region?: string | null;
  needs?: readonly Feature[];
  context?: number;
  outputTokens?: number;
  tier?: ServiceTier;
  minQuality?: number;
  maxMonthlyUsd?: number;
  openWeights?: boolean;
  allowPreview?: boolean;
  /** A deployment whose shutdown is announced for after this day does not count as retiring. */
  mustLastUntil?: string;
  needsConfig?: boolean;
  doubts?: Doubts;
}

type Check = (option: Option, wanted: Requirements) => boolean;

/** What a deployment whose source gives no limit is trusted to write. */
const UNSTATED_MAX_OUTPUT = 4096;

/** What a deployment has of each thing that a buyer asks for by a number. */
export interface Capacity {
  context: number;
  outputTokens: number;
  quality: number;
}

export const capacityOf = ({ deployment: { limits }, rating }: Option, { task }: Requirements): Capacity => ({
  context: limits.context ?? 0,
  outputTokens: limits.max_output ?? UNSTATED_MAX_OUTPUT,
  quality: rating ? rating.quality[task] : Infinity,
});

/** A cloud's region is also served by the zone that it lies in, unless that is `apac`, which spans many countries' laws. */
export function zoneOf(region: string): string | undefined {
  const [, zone] = areasOf(region);
  return zone === 'apac' ? undefined : zone;
}

function isInRegion(own: string | null, wanted: string | null | undefined): boolean {
  if (!wanted) return !own?.startsWith('us-gov');
  if (wanted === 'global') return own === null || own === wanted;
  return own !== null && (areasOf(own).includes(wanted) || own === zoneOf(wanted));
}

/** Batch and flex work can be sent as standard calls. Priority cannot be had where it is not sold. */
const sellsTier = ({ sheet }: Option, tier: ServiceTier = 'standard'): boolean =>
  !['priority', 'fast'].includes(tier) || !!sheet?.rules.some((rule) => rule.tier === tier);

const isRetiring = ({ notice }: Option, { mustLastUntil }: Requirements): boolean =>
  !!notice && !(mustLastUntil && notice.sunset_on && notice.sunset_on > mustLastUntil);

/** What keeps a deployment out whatever the buyer would allow. */
const SOUNDNESS = {
  other_host: ({ isMainstream, deployment }, { hosts }) => isMainstream || !!hosts?.includes(deployment.host),
  shut_down: ({ isShutDown }) => !isShutDown,
  unreadable_notice: ({ deployment: { host, model } }, { doubts }) =>
    !doubts?.size || !doubts.has(`${host} ${model.lineage}`),
  unconfirmed_price: ({ isPriceSure }) => isPriceSure,
  no_quality: ({ rating }, { task }) => !rating || rating.quality[task] > 0,
} satisfies Partial<Record<Reason, Check>>;

/** What a buyer can loosen. `max_monthly_usd` is checked on the bill. */
const LIMITS = {
  hosts: ({ deployment }, { hosts }) => hosts?.includes(deployment.host) ?? true,
  exclude_hosts: ({ deployment }, { excludedHosts }) => !excludedHosts?.includes(deployment.host),
  region: ({ deployment }, { region }) => isInRegion(deployment.region, region),
  needs: ({ features }, { needs = [] }) => needs.every((need) => features.includes(need)),
  context: (option, wanted) => capacityOf(option, wanted).context >= (wanted.context ?? 0),
  max_output: (option, wanted) => capacityOf(option, wanted).outputTokens >= (wanted.outputTokens ?? 0),
  service_tier: (option, { tier }) => sellsTier(option, tier),
  open_weights: ({ isOpen }, { openWeights }) => isOpen || !openWeights,
  min_quality: (option, wanted) => capacityOf(option, wanted).quality >= (wanted.minQuality ?? 0),
  preview: ({ isPreview }, { allowPreview }) => !isPreview || !!allowPreview,
  retiring: (option, wanted) => !isRetiring(option, wanted) || !!wanted.allowPreview,
  format: ({ deployment }, { needsConfig }) => !needsConfig || GATEWAYS.has(deployment.host),
} satisfies Partial<Record<Reason, Check>>;

const entriesOf = (checks: Partial<Record<Reason, Check>>): [Reason, Check][] =>
  Object.entries(checks) as [Reason, Check][];
const [FLAWS, SHORTFALLS] = [entriesOf(SOUNDNESS), entriesOf(LIMITS)];

/** The first reason why a deployment is out of the running, or null. */
export const flawOf = (option: Option, wanted: Requirements): Reason | null =>
  FLAWS.find(([, passes]) => !passes(option, wanted))?.[0] ?? null;

/** Every limit that a deployment does not meet, but for its bill. */
export const unmetBy = (option: Option, wanted: Requirements): Reason[] =>
  SHORTFALLS.filter(([, passes]) => !passes(option, wanted)).map(([reason]) => reason);

/** Without the limits that are numbers, which differ from one request to the next. */
export function withoutNumbers(wanted: Requirements): Requirements {
  return { ...wanted, context: undefined, outputTokens: undefined, minQuality: undefined, maxMonthlyUsd: undefined };
}

export const isEnough = (has: Capacity, { context = 0, outputTokens = 0, minQuality = 0 }: Requirements): boolean =>
  has.context >= context && has.outputTokens >= outputTokens && has.quality >= minQuality;

export const meets = (option: Option, wanted: Requirements): boolean =>
  !flawOf(option, wanted) && SHORTFALLS.every(([, passes]) => passes(option, wanted));
