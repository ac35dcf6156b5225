import { dayOf, eachDay } from '@fairfeed/contracts';
import { kevCatalog, kevEntries, kevFull, kevRecent, kevSeries, type KevEntry } from '@fairfeed/contracts/security';
import { defineView, type Store } from '@fairfeed/datastore';
import { billable, billableIf, bodies, defineHandler } from '../../answering';

export interface KevFacts {
  newestFirst: KevEntry[];
  catalogVersion: string;
  dateReleased: string;
}

const catalogView = defineView([kevEntries, kevCatalog], (entries, [release]) => ({
  newestFirst: bodies(entries).sort((a, b) => b.dateAdded.localeCompare(a.dateAdded) || b.cveID.localeCompare(a.cveID)),
  catalogVersion: release?.body.catalogVersion ?? '',
  dateReleased: release?.body.dateReleased ?? '',
}));

const load = (_input: unknown, store: Store): Promise<KevFacts> => store.view(catalogView);

function catalogFields({ newestFirst, catalogVersion, dateReleased }: KevFacts) {
  return {
    catalogVersion,
    catalog_version: catalogVersion,
    dateReleased,
    date_released: dateReleased,
    total_entries: newestFirst.length,
  };
}

export const kevRecentHandler = defineHandler(kevRecent, {
  load,
  decide({ limit }, facts) {
    const recent = facts.newestFirst.slice(0, limit);
    return billable({
      ...catalogFields(facts),
      tier: 'free',
      returned: recent.length,
      most_recent: recent,
      premium: { full: kevFull.path, series: kevSeries.path },
    });
  },
});

export const kevFullHandler = defineHandler(kevFull, {
  load,
  decide: (_input, facts) =>
    billableIf(facts.newestFirst.length > 0, { ...catalogFields(facts), vulnerabilities: facts.newestFirst }),
});

export const kevSeriesHandler = defineHandler(kevSeries, {
  load: async (input, store) => ({ ...(await load(input, store)), asOf: store.about(kevEntries).asOf }),
  decide(_input, { newestFirst, asOf }, now, range) {
    // The catalog holds its whole history, so a day up to its last reading with no entry really had none.
    const coveredThrough = dayOf(asOf ?? now);
    const inRange = newestFirst.filter(({ dateAdded }) => dateAdded >= range.from && dateAdded <= range.to);
    const days = eachDay(range)
      .filter((date) => date <= coveredThrough)
      .map((date) => {
        const entries = inRange.filter(({ dateAdded }) => dateAdded === date);
        return { date, count: entries.length, entries };
      });
    const body = {
      from: range.from,
      to: range.to,
      days_returned: days.length,
      total_added_in_range: inRange.length,
      covered_through: coveredThrough,
      days,
    };
    return billableIf(inRange.length > 0, body, {
      whyEmpty: 'The catalog has no entry added in this range.',
    });
  },
});
