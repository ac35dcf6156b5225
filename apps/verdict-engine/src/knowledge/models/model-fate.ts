import { daysBetween } from '@fairfeed/contracts';
import type { RetirementNotice } from '@fairfeed/contracts/models';
import { makerOfSlug, parseModelName } from '@fairfeed/model-identity';
import type { Catalog, ListedModel } from './catalog';
import { isWithdrawn } from './retirements';

/** What is known of a model's end of life at one host. */
export interface ModelFate {
  id: string;
  /** Null for a model that only a retirement notice still names. */
  listed: ListedModel | null;
  host: string | null;
  notice: RetirementNotice | null;
  /** Zero or less once it is shut down. */
  daysLeft: number | null;
  /** The first model in the host's chain of replacements that is not itself shut down. */
  successor: string | null;
}

/** The fate of a model at a host, by default its maker. Null if no source knows the model. */
export function fateOf(spelling: string, catalog: Catalog, today: string, atHost?: string): ModelFate | null {
  const { retirements } = catalog;
  const listed = catalog.find(spelling);
  const id = listed?.id ?? parseModelName(spelling).slug;
  const everywhere = retirements.everywhere(id);
  if (!listed && everywhere.length === 0) return null;

  const makerHost = (listed?.maker ?? makerOfSlug(id))?.host;
  const byDefault = listed
    ? catalog.retirementOf(listed)
    : (everywhere.find(({ host }) => host === makerHost) ?? everywhere[0] ?? null);
  const notice = atHost ? retirements.at(atHost, id) : byDefault;

  const isLive = (name: string): boolean => !isWithdrawn(today, notice && retirements.at(notice.host, name));
  return {
    id,
    listed,
    host: atHost ?? notice?.host ?? makerHost ?? null,
    notice,
    daysLeft: notice?.sunset_on ? daysBetween(today, notice.sunset_on) : null,
    successor: (notice && retirements.replacementChain(notice).find(isLive)) ?? null,
  };
}

/** One sentence on a model's retirement. */
export function describeFate({ id, host, notice, daysLeft }: ModelFate): string {
  if (!notice) return `No retirement of ${id} is announced${host ? ` at ${host}` : ''}.`;
  if (notice.source === 'models-dev') return `models.dev says that ${host} no longer serves ${id}, and gives no date.`;
  if (daysLeft === null) return `${host} has deprecated ${id}, with no shutdown date.`;
  if (daysLeft <= 0) return `${host} shut ${id} down on ${notice.sunset_on}.`;
  return `${host} shuts ${id} down on ${notice.sunset_on}, in ${daysLeft} ${daysLeft === 1 ? 'day' : 'days'}.`;
}
