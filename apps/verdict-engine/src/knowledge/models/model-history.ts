import type { Store } from '@fairfeed/datastore';
import { parseModelName } from '@fairfeed/model-identity';
import type { Catalog } from './catalog';
import { type DeploymentChanges, loadDeploymentChanges } from './deployment-changes';
import { type Doubts, loadDoubts } from './doubts';
import { loadPriceChanges, type PriceChange } from './price-changes';

/** What has happened in a window to some models and their deployments. */
export interface ModelHistory {
  priceChanges: readonly PriceChange[];
  deploymentChanges?: DeploymentChanges;
  doubts?: Doubts;
}

export async function loadModelHistory(
  store: Store,
  catalog: Catalog,
  spellings: readonly string[],
  window: { from: Date; to: Date },
): Promise<ModelHistory> {
  const ids = spellings.map((spelling) => catalog.read(spelling));
  return {
    priceChanges: await loadPriceChanges(
      store,
      window,
      ids.map(({ model }) => parseModelName(model).lineage),
    ),
    deploymentChanges: await loadDeploymentChanges(store.aside, window, ids),
    doubts: await loadDoubts(store.aside),
  };
}
