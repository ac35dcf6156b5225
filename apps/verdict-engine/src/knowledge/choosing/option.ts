import type { Feature, RetirementNotice } from '@fairfeed/contracts/models';
import {
  type Deployment,
  listPriceOf,
  PROFILE_PREFIX,
  type RateSheet,
  unconfirmedAmong,
} from '@fairfeed/model-identity';
import type { Catalog, ListedModel } from '../models/catalog';
import { hasOpenWeights, noticeOf } from '../models/deployments';
import { isPreview } from '../models/model-kinds';
import { isWithdrawn } from '../models/retirements';
import type { Rating } from '../scores/capability';
import { CLOUDS, GATEWAYS, OPENROUTER } from './hosts';

/** A deployment, with all that a choice asks of it and that no request changes. */
export interface Option {
  readonly deployment: Deployment;
  /** Null for a model with no score. Only the one that a buyer already uses can be so. */
  readonly rating: Rating | null;
  readonly maker: string;
  readonly features: readonly Feature[];
  readonly sheet: RateSheet | null;
  /** The mean of its input and output rates. */
  readonly blended: number | null;
  /** False where a low price may be a mistake, or that of an offer that has ended. */
  readonly isPriceSure: boolean;
  /** Whether it is weighed for a buyer who names no hosts. */
  readonly isMainstream: boolean;
  readonly isOpen: boolean;
  readonly isPreview: boolean;
  readonly isShutDown: boolean;
  /** Its own, or for a closed model its maker's: a host seldom keeps one for long after that. */
  readonly notice: RetirementNotice | null;
}

/** No host can give a model eyes or ears, so a claim that few of the model's rows share, and not its maker's, is a mistake. */
export function believedFeatures({ features, model }: Deployment): Feature[] {
  const isBelieved = (sense: Feature): boolean => {
    const stating = model.listings.filter(({ row }) => row.features.length > 0);
    const claiming = stating.filter(({ row }) => row.features.includes(sense));
    return claiming.length * 3 >= stating.length || claiming.some(({ host }) => host === model.maker?.host);
  };
  return features.filter((feature) => (feature !== 'vision' && feature !== 'audio') || isBelieved(feature));
}

export function optionOf(deployment: Deployment, rating: Rating | null, catalog: Catalog, today: string): Option {
  const { host, model, listings, hostModelId } = deployment;
  const listed = catalog.find(model.id);
  const isMaker = host === model.maker?.host;
  const isOpen = (listed && catalog.profile(listed).openSource) ?? hasOpenWeights(deployment);
  const price = listPriceOf(deployment, today);
  const isUndercut = !isMaker && (price?.offers[0]?.disputedBy?.blended ?? 0) > (price?.blended ?? 0);
  const isOutlier =
    !!listed && unconfirmedAmong(catalog.book.offersOf(listed), listed).some((offer) => offer.host === host);
  // genai-prices keeps dead offers.
  const isListedLive = listings.some(({ row }) => !row.source.startsWith('genai-prices'));
  const own = noticeOf(deployment, catalog);
  return {
    deployment,
    rating,
    maker: model.maker?.id ?? model.lineage,
    features: believedFeatures(deployment),
    sheet: deployment.card?.at({ day: today, time: null }) ?? null,
    blended: price?.blended ?? null,
    isPriceSure: !!price?.blended && isListedLive && !isUndercut && !isOutlier,
    isMainstream:
      GATEWAYS.has(host) && host !== OPENROUTER && (isMaker || isOpen || !model.maker || CLOUDS.includes(host)),
    isOpen,
    isPreview: isPreview(model.id) || isPreview(hostModelId),
    isShutDown: isWithdrawn(today, own),
    notice: own ?? (isOpen || !model.maker ? null : catalog.retirements.at(model.maker.host, model.id)),
  };
}

/** Where Bedrock has inference profiles for a model, its plain id is often refused on demand. */
function isCallable({ host, region, hostModelId }: Deployment, siblings: readonly Deployment[]): boolean {
  if (host !== 'bedrock') return true;
  const hasProfiles = siblings.some((each) => each.host === host && PROFILE_PREFIX.test(each.hostModelId));
  return !hostModelId.includes('@') && (region !== null || !hasProfiles);
}

/** A model's deployments that anyone can call and pay for by the token. */
export function deploymentsOnSale(listed: ListedModel, catalog: Catalog): Deployment[] {
  const model = catalog.deployments.resolve(listed.id);
  const all = model ? catalog.deployments.deploymentsOf(model) : [];
  return all.filter(
    (each) => !each.variant && ['chat', 'responses'].includes(each.listings[0].row.mode) && isCallable(each, all),
  );
}
