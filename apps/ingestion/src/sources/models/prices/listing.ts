import type { ModelListing } from '@fairfeed/contracts/models';
import { believablePrice, identifyHost, parseModelName } from '@fairfeed/model-identity';

interface ListingFacts extends Partial<Pick<ModelListing, 'name' | 'family' | 'released' | 'open_weights'>> {
  source: ModelListing['source'];
  host: string;
  model: string;
  /** USD per million tokens. */
  input: number | null | undefined;
  output: number | null | undefined;
  contextWindow: number | null | undefined;
  features?: Record<string, boolean | undefined>;
}

/** Fine-tunes and reserved capacity are priced apart from the model that they are named after. */
export const isStockModel = (spelling: string): boolean => !/(^|\/)ft[:-]|\.ft-|-commitment\//.test(spelling);

export function listingOf({ input, output, contextWindow, features = {}, ...facts }: ListingFacts): ModelListing {
  const rates = { input: believablePrice(input), output: believablePrice(output) };
  // One rate in the wrong unit condemns the other.
  const known = rates.input !== null && rates.output !== null;
  return {
    name: null,
    family: null,
    released: null,
    open_weights: null,
    ...facts,
    host: identifyHost(facts.host).id,
    lineage: parseModelName(facts.model).lineage,
    ...(known ? rates : { input: null, output: null }),
    context_window: contextWindow && contextWindow >= 1 ? Math.round(contextWindow) : null,
    features: Object.keys(features).filter((feature) => features[feature]),
  };
}
