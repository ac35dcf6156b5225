import { groupBy } from '@fairfeed/contracts';
import {
  type DeploymentRef,
  type Dispute,
  type Feature,
  RATE_SOURCES,
  type RateKind,
  type RateListing,
} from '@fairfeed/contracts/models';
import type { Model } from '../model-index';
import { parseModelName } from '../model-name';
import { isSameRate, periodsOn, plainRates, rulesAt } from '../rates/periods';
import { RateCard } from '../rates/rate-card';
import { type DeploymentId, formatDeploymentId, type Variant } from './deployment-id';
import { ANY_REGION, areasOf, PROFILE_PREFIX } from './regions';

/** A source's row, and where it stands in time. */
export interface SeenListing extends RateListing {
  /** For a past version: a day on which it was seen. */
  readonly seenOn?: string;
  /** The row was not in its source at the moment asked about: it had left, or had yet to come. */
  readonly absent?: 'gone' | 'not_yet';
}

/** A row with its id read. `model` is the host's own id. */
export interface PlacedListing extends DeploymentId {
  readonly host: string;
  readonly row: SeenListing;
}

/** A model at a host, in a region. */
export interface Deployment {
  readonly id: string;
  readonly model: Model<PlacedListing>;
  readonly host: string;
  readonly region: string | null;
  readonly variant: Variant | null;
  /** What to send to the host. */
  readonly hostModelId: string;
  /** One row for each source. The first speaks. */
  readonly listings: readonly [PlacedListing, ...PlacedListing[]];
  /** Null where no source has a believable price. */
  readonly card: RateCard | null;
  /** False where no source lists the region, so that the host's general rates stand in. */
  readonly isRegionListed: boolean;
  readonly limits: { readonly context: number | null; readonly max_output: number | null };
  readonly features: readonly Feature[];
}

export const refOf = ({ id, model, host, region }: Deployment): DeploymentRef => ({
  id,
  model: model.id,
  host,
  region,
});

/** A list price needs an output rate, so an embedding model has a price only as a deployment, even by its bare name. */
export const isEmbedding = (deployment: Deployment | null): boolean => deployment?.listings[0].row.mode === 'embedding';

/** 128,000 and 131,072 are one limit, written two ways. */
export const LIMIT_TOLERANCE = 1.05;

/** A price of 0 is a subscription or a gap in the source, unless the id itself says that the model is free. */
function isPriced({ row, variant }: PlacedListing): boolean {
  const { input, output } = plainRates(row.rules);
  if (variant === 'free') return input !== undefined;
  return !!input && (!!output || row.mode === 'embedding');
}

/** The regions whose rows can speak for one, best first. */
export function standInsFor(region: string | null): (string | null)[] {
  if (region === null) return [null, 'global'];
  return region === 'global' ? ['global', null] : [...areasOf(region), ANY_REGION, null, 'global'];
}

const isGeneral = (region: string | null): boolean => region === null || region === 'global';

/** Lower speaks first. genai-prices keeps dead offers, so a closer spelling does not put it ahead. */
function precedence(listing: PlacedListing, asked: DeploymentId): number[] {
  const { row, model, region } = listing;
  const { slug, snapshot } = parseModelName(model);
  const isSpelledSo = model.toLowerCase() === asked.model.toLowerCase();
  return [
    Number(!isPriced(listing)),
    Number(!!row.absent),
    Number(!isGeneral(asked.region) && isGeneral(region)),
    Number(row.source.startsWith('genai-prices')),
    standInsFor(asked.region).indexOf(region),
    Number(!isSpelledSo),
    RATE_SOURCES.indexOf(row.source),
    // Of rows that have all left their source, the last to go.
    row.absent === 'gone' ? -Date.parse(row.seenOn ?? '') : 0,
    // Bedrock's own API takes neither Mantle's ids nor the Vertex spellings that LiteLLM files under it.
    Number(row.host === 'bedrock' && /mantle|@/.test(row.provider + model)),
    Number(snapshot !== null),
    Number(!/-(instruct|it)\b/.test(slug)),
    row.model.length,
  ];
}

function inSpeakingOrder(listings: readonly PlacedListing[], asked: DeploymentId): PlacedListing[] {
  const ranked = listings.map((listing) => ({ listing, rank: precedence(listing, asked) }));
  ranked.sort(
    (a, b) =>
      a.rank.map((value, place) => value - (b.rank[place] ?? 0)).find(Boolean) ??
      (a.listing.row.model < b.listing.row.model ? -1 : 1),
  );
  return [...groupBy(ranked, ({ listing }) => listing.row.source).values()].flatMap(([best]) => best?.listing ?? []);
}

/** Where sources differ on a limit, the smallest is the one that a request is sure to fit. */
function limitOf(listings: readonly PlacedListing[], field: 'context' | 'max_output'): number | null {
  const values = listings.flatMap(({ row }) => row[field] ?? []);
  return values.find((value) => value <= Math.min(...values) * LIMIT_TOLERANCE) ?? null;
}

/** The rows that price the same thing as the first. A general row says nothing of a region's own rates. */
export function rivalsOf([speaker, ...others]: Deployment['listings']): PlacedListing[] {
  return others.filter(
    (other) =>
      isPriced(other) &&
      isGeneral(other.region) === isGeneral(speaker.region) &&
      other.row.absent === speaker.row.absent,
  );
}

/** A deployment, from the rows of its model at its host that can speak for its region. Null without any. */
export function describeDeployment(
  model: Model<PlacedListing>,
  asked: DeploymentId,
  candidates: readonly PlacedListing[],
): Deployment | null {
  const [speaker, ...others] = inSpeakingOrder(candidates, asked);
  if (!speaker) return null;
  const listings = [speaker, ...others] as const;
  const { region, variant } = asked;
  const needsUplift = !isGeneral(region) && isGeneral(speaker.region);
  const uplifts = standInsFor(region).flatMap((area) => speaker.row.uplifts?.[area ?? ''] ?? []);
  const uplift = needsUplift ? uplifts[0] : undefined;
  // The row may be one for another profile of the same model, which the buyer does not call.
  const profile = PROFILE_PREFIX.exec(asked.model)?.[0];
  const hostModelId =
    profile || speaker.region === ANY_REGION
      ? (profile ?? '').toLowerCase() + speaker.model.replace(PROFILE_PREFIX, '')
      : speaker.model;
  const rows = [speaker.row, ...rivalsOf(listings).map(({ row }) => row)] as const;
  return {
    id: formatDeploymentId({ model: hostModelId, host: speaker.host, region, variant }),
    model,
    host: speaker.host,
    region,
    variant,
    hostModelId,
    listings,
    card: isPriced(speaker) ? new RateCard(rows, speaker.row.seenOn, uplift) : null,
    isRegionListed: !needsUplift || uplift !== undefined,
    limits: { context: limitOf(listings, 'context'), max_output: limitOf(listings, 'max_output') },
    features: [...new Set(listings.flatMap(({ row }) => row.features))].sort(),
  };
}

/** Each rate and limit on which a source differs from the answer, on a day. */
export function disputesOf({ listings, limits, card }: Deployment, day: string): Dispute[] {
  const spoken = rulesAt(listings[0].row.rules, { day, time: null });
  const longAfter = (rules: typeof spoken): number | null =>
    rules.find(({ tier, above_tokens }) => !tier && above_tokens)?.above_tokens ?? null;
  const ofRates = (card ? rivalsOf(listings) : []).flatMap(({ row: { source, rules } }): Dispute[] => {
    const own = rulesAt(rules, { day, time: null });
    // A source that prices by the hour agrees if any of its hours does.
    const hours = periodsOn(
      rules.filter(({ tier }) => !tier),
      day,
    ).map(plainRates);
    const differing = (Object.entries(plainRates(spoken)) as [RateKind, number][]).flatMap(([kind, rate]) => {
      const value = plainRates(own)[kind];
      const agrees = value === undefined || hours.some((rates) => isSameRate(rate, rates[kind]));
      return agrees ? [] : { field: `rates.${kind}`, source, value };
    });
    const value = longAfter(own);
    const hasOtherTier = value !== null && !isSameRate(value, longAfter(spoken) ?? 0);
    return hasOtherTier ? [...differing, { field: 'rates.above_tokens', source, value }] : differing;
  });
  const ofLimits = (['context', 'max_output'] as const).flatMap((field) =>
    listings.flatMap(({ row: { source, [field]: value } }) =>
      value && value > (limits[field] ?? 0) * LIMIT_TOLERANCE ? { field: `limits.${field}`, source, value } : [],
    ),
  );
  return [...ofRates, ...ofLimits];
}
