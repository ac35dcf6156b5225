import type { DeploymentRef } from '@fairfeed/contracts/models';
import { explainMiss } from '@fairfeed/model-identity';
import type { Catalog } from './catalog';
import { doubtAbout, type Doubts } from './doubts';
import { describeFate, fateOf, type ModelFate } from './model-fate';
import { isWithdrawn } from './retirements';

/** Whether a deployment can be called, and until when. */
export interface Standing {
  /** `not_at_host`: the model is known, but not where the spelling says. Like `unknown`, it is no all-clear. */
  state: 'unknown' | 'not_at_host' | 'live' | 'retiring' | 'shut_down';
  deployment: DeploymentRef | null;
  /** Null where the host has given no date. */
  sunsetOn: string | null;
  daysLeft: number | null;
  /** The successor that the host names, spelled as the model was. */
  replacement: string | null;
  /** False where no source follows this host's retirements, so that `live` only means that nothing was heard. */
  isFollowed: boolean;
  why: string;
  suggestions: string[];
}

export function stateOf(
  { isAtHost, notice }: Pick<ModelFate, 'isAtHost' | 'notice'>,
  today: string,
): Exclude<Standing['state'], 'unknown'> {
  if (!isAtHost) return 'not_at_host';
  if (!notice) return 'live';
  return isWithdrawn(today, notice) ? 'shut_down' : 'retiring';
}

/** The successor under the host's own id, in the same region, and behind whatever stood before the old id. */
export function successorSpelling(
  spelling: string,
  { asked, host, successor }: ModelFate,
  catalog: Catalog,
): string | null {
  if (!successor) return null;
  const typed = catalog.deployments.read(spelling, { host: asked.host }).model;
  const place = spelling.lastIndexOf(typed);
  const atHost = catalog.deployments.find({ ...asked, host, model: successor, variant: null });
  const name = (asked.host && atHost?.hostModelId) || successor;
  return place < 0 || asked.variant === 'fine-tune' ? name : spelling.slice(0, place) + name;
}

/** A gate passes the result of `loadDoubts`, so that a notice that could not be read is no all-clear. */
export function standingOf(
  { id, host, region }: { id: string; host?: string | null; region?: string | null },
  catalog: Catalog,
  today: string,
  doubts?: Doubts,
): Standing {
  const fate = fateOf(id, catalog, today, { host, region });
  const unknown = { deployment: null, sunsetOn: null, daysLeft: null, replacement: null, isFollowed: false };
  const doubt = doubtAbout(fate, doubts);
  if (doubt) return { ...unknown, state: 'unknown', deployment: fate?.ref ?? null, why: doubt, suggestions: [] };
  if (!fate?.isAtHost) {
    const { why, suggestions } = explainMiss(catalog.read(id, { host, region }), catalog.deployments);
    return { state: fate ? 'not_at_host' : 'unknown', ...unknown, why: fate ? describeFate(fate) : why, suggestions };
  }
  return {
    state: stateOf(fate, today),
    deployment: fate.ref,
    sunsetOn: fate.notice?.sunset_on ?? null,
    daysLeft: fate.daysLeft,
    replacement: successorSpelling(id.trim(), fate, catalog),
    isFollowed: catalog.retirements.follows(fate.host),
    why: describeFate(fate),
    suggestions: [],
  };
}
