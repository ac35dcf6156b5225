import { groupBy } from '@fairfeed/contracts';
import { packageDownloads, pypiMomentum, pypiTrending, type Downloads } from '@fairfeed/contracts/packages';
import type { Basis, Store } from '@fairfeed/datastore';
import { billableIf, countBy, defineHandler, sumOf } from '../../answering';
import { cohortView, releasesView } from '../../knowledge/packages/cohort';
import { measureMomentum } from './momentum';

const NOTES = [
  'momentum_ratio is the last week over the 23 days before it, each by the day, so flat downloads give 1. daily_rate_ratio is the same.',
  'velocity_ratio is seven times the last day over the last week. It dips at weekends.',
];

async function load(_input: unknown, store: Store): Promise<{ mostFirst: Downloads[]; restsOn: Basis[] }> {
  const [cohort, rows, releases] = await Promise.all([
    store.view(cohortView),
    store.aged(packageDownloads),
    store.aside.view(releasesView),
  ]);
  const downloads = rows.flatMap(({ key, body, stale }) => {
    const member = cohort.find('PyPI', body.name);
    if (!member) return [];
    const { description = null, homepage = null } = releases.get(key) ?? {};
    const counts = {
      downloads_last_day: body.last_day,
      downloads_last_week: body.last_week,
      downloads_last_month: body.last_month,
    };
    return { name: body.name, category: member.download_category, description, homepage, ...counts, stale };
  });
  return {
    mostFirst: downloads.sort((a, b) => b.downloads_last_month - a.downloads_last_month),
    restsOn: [{ dataset: packageDownloads, listed: rows }],
  };
}

export const pypiTrendingHandler = defineHandler(pypiTrending, {
  load,
  decide({ category, limit }, { mostFirst, restsOn }) {
    const byCategory = groupBy(mostFirst, (row) => row.category);
    const matching = mostFirst
      .map((row, index) => ({
        ...row,
        rank: index + 1,
        rank_in_category: (byCategory.get(row.category)?.indexOf(row) ?? 0) + 1,
      }))
      .filter((row) => !category || row.category === category);
    return billableIf(
      matching.length > 0,
      {
        total_packages: matching.length,
        total_downloads_last_month: sumOf(matching, (row) => row.downloads_last_month),
        filters: { category: category ?? null, limit },
        packages: matching.slice(0, limit),
      },
      { restsOn },
    );
  },
});

export const pypiMomentumHandler = defineHandler(pypiMomentum, {
  load,
  decide(_input, { mostFirst, restsOn }, now) {
    const packages = mostFirst
      .map(measureMomentum)
      .sort((a, b) => (b.momentum_ratio ?? -1) - (a.momentum_ratio ?? -1))
      .map((row, index) => ({ ...row, rank_by_momentum: row.momentum_ratio === null ? null : index + 1 }));
    const directions = (rows: typeof packages): Record<string, number> => countBy(rows, (row) => row.direction);
    return billableIf(
      packages.some((row) => row.momentum_ratio !== null),
      {
        ecosystem: 'PyPI',
        computed_at: now.toISOString(),
        total_packages: packages.length,
        totals_by_direction: directions(packages),
        by_category: Object.fromEntries(
          [...groupBy(packages, (row) => row.category)].map(([category, rows]) => [category, directions(rows)]),
        ),
        notable_movers: {
          top_accelerating: packages.filter((row) => row.direction === 'accelerating').slice(0, 5),
          top_decelerating: packages
            .filter((row) => row.direction === 'decelerating')
            .reverse()
            .slice(0, 5),
        },
        packages,
        notes: NOTES,
      },
      { restsOn },
    );
  },
});
