import { dayOf } from '@fairfeed/contracts';
import { rateCards } from '@fairfeed/contracts/models';
import { type DeploymentId, deploymentMove, isBareName, isEmbedding, parseModelName } from '@fairfeed/model-identity';
import { bodies, type Store, validAt } from '../../answering';
import type { ModelFate } from './model-fate';
import type { PriceChange } from './price-changes';

/** genai-prices keeps dead offers, so beside it nothing would ever be seen to leave. */
const SOURCES = ['litellm', 'models-dev'];

/** What was added, removed or repriced in a window, for any deployment of the lineages that were loaded. Oldest first. */
export type DeploymentChanges = (id: DeploymentId) => PriceChange[];

export async function loadDeploymentChanges(
  store: Store,
  window: { from: Date; to: Date },
  ids: readonly DeploymentId[],
): Promise<DeploymentChanges> {
  const lineageOf = ({ model }: DeploymentId): string => parseModelName(model).lineage;
  const filter = { sources: SOURCES, tags: [...new Set(ids.map(lineageOf))] };
  const changes =
    ids.length > 0
      ? await store.changes([rateCards], { ...filter, capturedFrom: window.from, capturedTo: window.to })
      : [];
  if (changes.length === 0) return () => [];
  const versions = await store.versions(
    rateCards,
    { from: dayOf(window.from.getTime() - 1), to: dayOf(window.to) },
    filter,
  );
  const times = [...new Set(changes.map(({ at }) => at.getTime()))].sort((a, b) => a - b);
  return (id) => {
    const own = versions.filter(({ body }) => body.lineage === lineageOf(id));
    return times.flatMap((time) => {
      const at = new Date(time);
      const move = deploymentMove(id, bodies(validAt(own, new Date(time - 1))), bodies(validAt(own, at)), dayOf(at));
      return move ? { ...move, at } : [];
    });
  };
}

/** The changes of the deployment that a fate is about. Null for a bare name, whose changes are its model's. */
export function changesAt(fate: ModelFate | null, changes: DeploymentChanges = () => []): PriceChange[] | null {
  return fate && !(isBareName(fate.asked) && !isEmbedding(fate.deployment)) ? changes(fate.asked) : null;
}
