import type { Findings } from '@fairfeed/contracts';
import type { HostProfile } from '@fairfeed/contracts/models';
import type { providerPage } from '@fairfeed/contracts/providers';
import { providerId, isPaid, priceAmong } from '@fairfeed/model-identity';
import { Catalog, pricingOf, tierOf } from '../../knowledge/models/catalog';
import { flagOn } from '../../knowledge/models/retirements';
import { Operations, providerNotFound } from '../../knowledge/providers/operations';
import { Capability } from '../../knowledge/scores/capability';
import { namedScores } from '../../knowledge/scores/scorebook';
import type { ProviderBuzz } from '../../knowledge/stories/provider-buzz';

type Page = Findings<typeof providerPage>;

export interface PageFacts {
  catalog: Catalog;
  capability: Capability;
  operations: Operations;
  hosts: ReadonlyMap<string, HostProfile>;
  buzzOf: (provider: string) => ProviderBuzz;
  isListable(priceSource: string): boolean;
}

/** What a provider sells at its own prices, and the open models that it makes but leaves to hosts. Newest first. */
function modelsOf(provider: string, { catalog, capability, isListable }: PageFacts, today: string): Page['models'] {
  const models = catalog.book.models.flatMap((model) => {
    const offers = catalog.liveOffers(model, today).filter(({ listing }) => isListable(listing.source));
    const own = offers.filter((offer) => offer.host === provider && isPaid(offer));
    const deprecation = flagOn(today, catalog.retirements.at(provider, model.id));
    const leftToHosts = model.maker?.id === provider && catalog.profile(model).openSource;
    const price = priceAmong(own.length === 0 && leftToHosts ? offers.filter(({ kind }) => kind === 'host') : own);
    if (!price) return [];
    const { id, name, contextWindow, released, capabilities } = catalog.profile(model);
    const benchmark_scores = namedScores(capability.scorebook.representativeOf(id));
    const pricing = pricingOf(price);
    return {
      id,
      name,
      tier: tierOf(price),
      pricing,
      context_window: contextWindow,
      released,
      capabilities,
      benchmark_scores,
      deprecation,
    };
  });
  return models.sort((a, b) => (b.released ?? '').localeCompare(a.released ?? ''));
}

export function describeProvider(typed: string, facts: PageFacts, today: string): Page {
  const status = facts.operations.find(typed) ?? facts.operations.find(providerId(typed));
  const id = status?.provider ?? providerId(typed);
  const models = modelsOf(id, facts, today);
  if (!status && models.length === 0) {
    throw providerNotFound(typed, [
      ...facts.operations.statuses.map(({ provider }) => provider),
      ...facts.catalog.book.models.flatMap(({ maker }) => maker?.id ?? []),
    ]);
  }
  const host = facts.hosts.get(id);
  const maker = facts.catalog.book.models.find((model) => model.maker?.id === id)?.maker;
  return {
    provider: { id, name: status?.name ?? maker?.name ?? host?.name ?? id, url: host?.url ?? null },
    status: {
      state: status?.status ?? 'unknown',
      status_page_url: status?.page_url ?? null,
      last_checked: status && facts.operations.checkedAt,
      components: status?.components ?? [],
    },
    models,
    ...facts.buzzOf(id),
  };
}
