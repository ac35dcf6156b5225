import { daysBetween, type Findings, type InputOf } from '@fairfeed/contracts';
import type { Deprecation, deprecationTimeline, RetirementNotice } from '@fairfeed/contracts/models';
import { providerId } from '@fairfeed/model-identity';
import { countBy } from '../../../answering';
import type { Catalog } from '../../../knowledge/models/catalog';
import { statusOn } from '../../../knowledge/models/retirements';
import { providerNotFound } from '../../../knowledge/providers/operations';

const URGENCY_DAYS = [7, 30, 60, 90, 180, 365];

/** The notices of one host or all, by sunset date. */
export function noticesOf(catalog: Catalog, provider: string | undefined): RetirementNotice[] {
  const { notices } = catalog.retirements;
  const host = provider && providerId(provider);
  const chosen = notices.filter((notice) => !host || notice.host === host);
  if (provider && chosen.length === 0)
    throw providerNotFound(
      provider,
      notices.map((notice) => notice.host),
      'has no retirement notices here',
    );
  const order = (notice: RetirementNotice): string => `${notice.sunset_on ?? '9999'} ${notice.host} ${notice.model}`;
  return chosen.sort((a, b) => (order(a) < order(b) ? -1 : 1));
}

export function deprecationOf(notice: RetirementNotice, catalog: Catalog, today: string): Deprecation {
  const listed = catalog.find(notice.model);
  return {
    id: `${notice.host}/${notice.model}`,
    provider: notice.host,
    model: notice.model,
    modelDisplay: listed && catalog.profile(listed).name,
    status: statusOn(today, notice),
    // The feed's own announcement date is only the day on which it first saw the row.
    announcedDate: null,
    deprecationDate: notice.deprecated_on,
    sunsetDate: notice.sunset_on,
    replacement: notice.replacements[0] ?? null,
    notes: notice.notes,
    sourceUrl: notice.url,
    regions: catalog.retirements.regionsOf(notice),
  };
}

function urgencyOf(daysLeft: number | null): string {
  if (daysLeft === null) return 'no_date';
  if (daysLeft <= 0) return 'past';
  const band = URGENCY_DAYS.find((days) => daysLeft <= days);
  return band ? `within_${band}d` : 'future';
}

export function buildTimeline(
  input: InputOf<typeof deprecationTimeline>,
  catalog: Catalog,
  today: string,
): Findings<typeof deprecationTimeline> {
  const daysUntil = (date: string | null): number | null => (date ? daysBetween(today, date) : null);
  const inWindow = (date: string | null): boolean =>
    Math.abs(daysUntil(date) ?? Infinity) <= (input.within_days ?? Infinity);
  const entries = noticesOf(catalog, input.provider)
    .filter((notice) => inWindow(notice.sunset_on) || inWindow(notice.deprecated_on))
    .map((notice) => {
      const daysLeft = daysUntil(notice.sunset_on);
      return {
        ...deprecationOf(notice, catalog, today),
        days_until_deprecation: daysUntil(notice.deprecated_on),
        days_until_sunset: daysLeft !== null && daysLeft >= 0 ? daysLeft : null,
        days_since_sunset: daysLeft !== null && daysLeft <= 0 ? Math.abs(daysLeft) : null,
        urgency_band: urgencyOf(daysLeft),
        migration_chain: catalog.retirements.replacementChain(notice),
      };
    });
  // What is still to come stands first, soonest first; then the past, latest first.
  const past = entries.filter(({ urgency_band }) => urgency_band === 'past').reverse();
  return {
    filter: {
      within_days: input.within_days ?? null,
      provider: input.provider ? providerId(input.provider) : null,
    },
    total_in_registry: catalog.retirements.notices.length,
    returned_count: entries.length,
    entries: [...entries.filter(({ urgency_band }) => urgency_band !== 'past'), ...past],
    summary: {
      by_provider: countBy(entries, ({ provider }) => provider),
      by_urgency_band: countBy(entries, ({ urgency_band }) => urgency_band),
    },
  };
}
