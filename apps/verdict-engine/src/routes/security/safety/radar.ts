import { DAY_MS, groupBy } from '@fairfeed/contracts';
import { ECOSYSTEMS, packageKey, type PackageCategory, type PackageReleases } from '@fairfeed/contracts/packages';
import {
  packageSecurityList,
  pypiAdvisories,
  securityRadar,
  withdrawnTag,
  type PackageAdvisory,
} from '@fairfeed/contracts/security';
import type { Store } from '@fairfeed/datastore';
import { billableIf, countBy, defineHandler, sumOf, topBy, unique } from '../../../answering';
import { flawsOf, type Flaw } from '../../../knowledge/advisories/flaw';
import {
  findByPackage,
  loadCohortFlaws,
  loadSecurityFacts,
  type PackageRef,
} from '../../../knowledge/advisories/package-facts';
import { measureRisk } from '../../../knowledge/advisories/risk';
import { describeFilter, passesFilter, releasesView, type PackageFilter } from '../../../knowledge/packages/cohort';

const ADVISORIES_LISTED = 25;

interface Tracked extends PackageRef {
  category: PackageCategory;
  open: Flaw[];
  withdrawn: Flaw[];
  release: PackageReleases | undefined;
}

async function load(
  filter: PackageFilter,
  store: Store,
): Promise<{ total: number; tracked: Tracked[]; readAt: string | null }> {
  const [{ cohort, flaws }, releases] = await Promise.all([loadCohortFlaws(store), store.aside.view(releasesView)]);
  const open = groupBy(flaws, (flaw) => packageKey(flaw.ecosystem, flaw.package));
  const tracked: Tracked[] = [];
  let total = 0;
  for (const ecosystem of ECOSYSTEMS) {
    const withdrawn = await findByPackage(store, ecosystem, cohort.keys.map(withdrawnTag));
    // A member of a tracked scope is known only once an advisory names it.
    const names = [
      ...cohort.named.map((member) => [member.ecosystem, member.name]),
      ...flaws.map((flaw) => [flaw.ecosystem, flaw.package]),
    ];
    for (const name of unique(names.flatMap(([of, named]) => (of === ecosystem && named) || []))) {
      const member = cohort.find(ecosystem, name);
      total++;
      if (!member || !passesFilter({ ...member, name }, filter)) continue;
      const key = packageKey(ecosystem, name);
      tracked.push({
        ecosystem,
        name,
        category: member.category,
        open: open.get(key) ?? [],
        withdrawn: flawsOf(ecosystem, name, withdrawn.get(name) ?? []),
        release: releases.get(key),
      });
    }
  }
  return { total, tracked, readAt: store.about(pypiAdvisories).capturedAt };
}

function describe(flaw: Flaw): PackageAdvisory {
  const [id = '', ...aliases] = flaw.ids;
  const scores = flaw.records.flatMap(({ cvss_score }) => cvss_score ?? []);
  return {
    id,
    aliases,
    summary: flaw.summary,
    published: flaw.published,
    modified: flaw.records
      .map(({ modified }) => modified)
      .sort()
      .at(-1) as string,
    withdrawn: flaw.records[0]?.withdrawn ?? null,
    severity_band: flaw.severity,
    cvss_score: scores.length ? Math.max(...scores) : null,
    vulnerable_versions: flaw.ranges,
    first_patched_version: flaw.fixedVersions[0] ?? null,
    reference_urls: unique([flaw.url, ...flaw.records.flatMap(({ references }) => references)]).slice(0, 5),
  };
}

function totalsOf({ ecosystem, name, category, open, release }: Tracked) {
  return {
    package: name,
    ecosystem,
    category,
    homepage: release?.homepage ?? null,
    open_count: open.length,
    latest_advisory_id: open[0]?.ids[0] ?? null,
    latest_published: open[0]?.published ?? null,
  };
}

export const packageSecurityListHandler = defineHandler(packageSecurityList, {
  load,
  decide(_input, { tracked, readAt }) {
    const records = tracked.map((each) => ({
      ...totalsOf(each),
      description: each.release?.description ?? null,
      fetched_at: readAt,
      advisories_count: each.open.length + each.withdrawn.length,
      withdrawn_count: each.withdrawn.length,
      advisories: [...each.open, ...each.withdrawn].slice(0, ADVISORIES_LISTED).map(describe),
    }));
    return billableIf(records.length > 0, {
      package_count: records.length,
      records,
    });
  },
});

export const securityRadarHandler = defineHandler(securityRadar, {
  async load(input, store) {
    const { total, tracked } = await load(input, store);
    return { total, tracked, security: await loadSecurityFacts(store, tracked) };
  },
  decide(input, { total, tracked, security }, now) {
    const rows = tracked
      .map((each) => {
        const totals = totalsOf(each);
        const sinceLatest = totals.latest_published
          ? Math.floor((now.getTime() - Date.parse(totals.latest_published)) / DAY_MS)
          : null;
        return {
          ...totals,
          ...measureRisk(security.of(each), security.exploitation, now),
          days_since_latest: sinceLatest,
          recent_advisories: each.open.slice(0, 5).map(describe),
        };
      })
      .filter((row) => row.risk_score >= input.min_risk_score)
      .sort((a, b) => b.risk_score - a.risk_score);
    return billableIf(rows.length > 0, {
      filter: { ...describeFilter(input), min_risk_score: input.min_risk_score },
      packages_in_snapshot: total,
      rows,
      notable_movers: {
        by_critical_30d: topBy(rows, (row) => row.critical_count_30d),
        by_risk_score: topBy(rows, (row) => row.risk_score),
        new_in_last_7d: rows.filter((row) => (row.days_since_latest ?? Infinity) < 7),
      },
      summary: {
        by_band: countBy(rows, (row) => row.risk_band),
        by_ecosystem: countBy(rows, (row) => row.ecosystem),
        total_open_advisories: sumOf(rows, (row) => row.open_count),
      },
    });
  },
});
