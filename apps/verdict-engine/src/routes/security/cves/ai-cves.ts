import { addDays, ApiError, dayOf, groupBy } from '@fairfeed/contracts';
import type { PackageCategory } from '@fairfeed/contracts/packages';
import {
  advisoryFeed,
  aiCve,
  aiCveBatch,
  aiStackCves,
  exploitedInWild,
  type Advisory,
} from '@fairfeed/contracts/security';
import type { Store } from '@fairfeed/datastore';
import { billable, billableIf, countBy, defineHandler } from '../../../answering';
import { loadExploitation } from '../../../knowledge/advisories/exploitation';
import { severityRank, type Flaw } from '../../../knowledge/advisories/flaw';
import { loadCohortFlaws, loadFlawsOfCves } from '../../../knowledge/advisories/package-facts';
import { toAdvisory } from './advisory';

type Ranked = Advisory & { ai_category: PackageCategory; severity_rank: number };

const isExploited = (advisory: Advisory): boolean => advisory.exploited_in_wild === 'stated_yes';

async function loadRanked(_input: unknown, store: Store): Promise<{ ranked: Ranked[] }> {
  const { cohort, flaws } = await loadCohortFlaws(store);
  const exploitation = await loadExploitation(store, flaws);
  const ranked = [...groupBy(flaws, (flaw) => flaw.cveIds[0] ?? flaw.url).values()].map((group) => {
    const [first] = group as [Flaw];
    const advisory = toAdvisory(group as [Flaw], exploitation);
    return {
      ...advisory,
      ai_category: cohort.find(first.ecosystem, first.package)?.category ?? 'other-ai',
      severity_rank: severityRank(advisory.severity_label),
    };
  });
  ranked.sort(
    (a, b) =>
      Number(isExploited(b)) - Number(isExploited(a)) ||
      b.severity_rank - a.severity_rank ||
      (b.published ?? '').localeCompare(a.published ?? ''),
  );
  return { ranked };
}

export const aiStackCvesHandler = defineHandler(aiStackCves, {
  load: loadRanked,
  decide({ category, severity, limit }, { ranked }) {
    const matching = ranked.filter(
      (row) => (!category || row.ai_category === category) && (!severity || row.severity_label === severity),
    );
    return billableIf(matching.length > 0, { total: matching.length, advisories: matching.slice(0, limit) });
  },
});

export const advisoryFeedHandler = defineHandler(advisoryFeed, {
  load: loadRanked,
  decide({ days, severity, ecosystem, limit }, { ranked }, now) {
    const since = addDays(dayOf(now), -days);
    const matching = ranked
      .filter(({ published }) => (published ?? '') >= since)
      .filter(
        (row) => (!severity || row.severity_label === severity) && (!ecosystem || row.ecosystems.includes(ecosystem)),
      )
      .sort((a, b) => (b.published ?? '').localeCompare(a.published ?? ''));
    const body = {
      since,
      total: matching.length,
      by_severity: countBy(matching, (row) => row.severity_label),
      by_ecosystem: countBy(
        matching.flatMap((row) => row.ecosystems),
        String,
      ),
      advisories: matching.slice(0, limit),
    };
    return billable(body, { found: matching.length });
  },
});

export const exploitedInWildHandler = defineHandler(exploitedInWild, {
  load: loadRanked,
  decide({ limit }, { ranked }) {
    const exploited = ranked.filter(isExploited);
    return billableIf(exploited.length > 0, {
      total: exploited.length,
      advisories: exploited.slice(0, limit),
    });
  },
});

async function loadByCve(
  store: Store,
  ids: readonly string[],
): Promise<{ results: { cve_id: string; found: boolean; advisory: Advisory | null }[] }> {
  const flaws = await loadFlawsOfCves(store, ids);
  const exploitation = await loadExploitation(store, flaws);
  const results = ids.map((cve_id) => {
    const [first, ...rest] = flaws.filter(({ cveIds }) => cveIds.includes(cve_id));
    return { cve_id, found: first !== undefined, advisory: first ? toAdvisory([first, ...rest], exploitation) : null };
  });
  return { results };
}

export const aiCveHandler = defineHandler(aiCve, {
  load: ({ cve_id }, store) => loadByCve(store, [cve_id]),
  decide({ cve_id }, { results: [result] }) {
    if (!result?.found)
      throw new ApiError('cve_not_found', `No PyPI or npm advisory names ${cve_id}.`, {
        hint: `/api/security/cve/${cve_id} reads the CVE list itself, free.`,
      });
    return billable({ ...result });
  },
});

export const aiCveBatchHandler = defineHandler(aiCveBatch, {
  load: ({ ids }, store) => loadByCve(store, [...new Set(ids)]),
  decide(_input, { results }) {
    const found = results.filter((result) => result.found).length;
    return billableIf(found > 0, { total_requested: results.length, total_found: found, results });
  },
});
