import { groupBy, type Findings, type InputOf } from '@fairfeed/contracts';
import type { HostProfile, listModels } from '@fairfeed/contracts/models';
import { providerId } from '@fairfeed/model-identity';
import { tierOf, type Catalog } from '../../../knowledge/models/catalog';
import { flagOn } from '../../../knowledge/models/retirements';
import { providerNotFound } from '../../../knowledge/providers/operations';
import type { Capability } from '../../../knowledge/scores/capability';

const UNKNOWN_MAKER = { id: 'other', name: 'Other makers', host: 'other' };

const PRICING_NOTES = {
  unit: 'USD per million tokens',
  basis: "The maker's price where it sells the model, else the median of the hosts.",
  excludes: 'Caching, batch, long-context and regional rates.',
};

export function listPricedModels(
  input: InputOf<typeof listModels>,
  { catalog, capability, hosts }: { catalog: Catalog; capability: Capability; hosts: ReadonlyMap<string, HostProfile> },
  today: string,
): Findings<typeof listModels> {
  const rows = catalog.book.models.flatMap((model) => {
    const price = catalog.book.priceOf(model);
    const deprecation = flagOn(today, catalog.retirementOf(model));
    if (!price) return [];
    if (!input.all && (price.basis === 'reseller_median' || deprecation.status === 'sunsetted')) return [];
    const { provider, family, ...profile } = catalog.profile(model);
    const row = {
      ...profile,
      inputPrice: price.input,
      outputPrice: price.output,
      priceBasis: price.basis,
      tier: tierOf(price),
      intelligence: capability.ratingOf(model.id)?.index ?? null,
      deprecation,
    };
    return { maker: model.maker ?? UNKNOWN_MAKER, row };
  });

  const all = [...groupBy(rows, ({ maker }) => maker.id)].sort(([a], [b]) => a.localeCompare(b));
  const wanted = input.provider && providerId(input.provider);
  const providers = all.flatMap(([id, members]) => {
    const { name, host } = members[0]?.maker ?? UNKNOWN_MAKER;
    if (wanted && wanted !== id && wanted !== host) return [];
    return { id, name, logo: null, url: hosts.get(host)?.url ?? null, models: members.map(({ row }) => row) };
  });
  if (input.provider && providers.length === 0)
    throw providerNotFound(
      input.provider,
      all.map(([id]) => id),
    );
  return { providers, pricingNotes: PRICING_NOTES };
}
