import { dayOf, eachDay, resolveRange } from '@fairfeed/contracts';
import { kevCatalog, kevEntries, kevFull, kevRecent, kevSeries, type KevEntry } from '@fairfeed/contracts/security';
import { billable, billableIf, bodies, defineHandler, defineView, type About, type Store } from '../../answering';

export interface KevFacts {
  newestFirst: KevEntry[];
  catalogVersion: string;
  dateReleased: string;
  about: About;
}

const catalogView = defineView([kevEntries, kevCatalog], (entries, [release]) => ({
  newestFirst: bodies(entries).sort((a, b) => b.dateAdded.localeCompare(a.dateAdded) || b.cveID.localeCompare(a.cveID)),
  catalogVersion: release?.body.catalogVersion ?? '',
  dateReleased: release?.body.dateReleased ?? '',
}));

async function load(_input: unknown, store: Store): Promise<KevFacts> {
  return { ...(await store.view(catalogView)), about: store.about(kevEntries) };
}

function catalogFields({ newestFirst, catalogVersion, dateReleased, about }: KevFacts) {
  return {
    catalogVersion,
    catalog_version: catalogVersion,
    dateReleased,
    date_released: dateReleased,
    total_entries: newestFirst.length,
    attribution: about.attribution,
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
      last_capture: facts.about.capturedAt,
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
  load,
  decide(input, { newestFirst, about }, now) {
    const range = resolveRange(input, now, { maxDays: 90 });
    // The catalog holds its whole history, so a day up to its last reading with no entry really had none.
    const coveredThrough = dayOf(about.sources[0]?.success.asOf ?? now);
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
      attribution: about.attribution,
    };
    return billableIf(inRange.length > 0, body, {
      settled: range.to < dayOf(now),
      whyEmpty: 'The catalog has no entry added in this range.',
    });
  },
});
