import { ApiError } from '@fairfeed/contracts';
import { ECOSYSTEMS } from '@fairfeed/contracts/packages';
import { corroborated, CveId, epssScoresLookup, MAX_EPSS_IDS } from '@fairfeed/contracts/security';
import { billableIf, defineHandler, unique } from '../../../answering';
import { cohortView } from '../../../knowledge/packages/cohort';
import { isOnKev, slug } from '../../../knowledge/advisories/exploitation';
import { loadSecurityFacts } from '../../../knowledge/advisories/package-facts';
import { toAdvisory } from './advisory';
import { unlessUnavailable } from '../../../answering/optional-lookup';

const CLAIM =
  'Each advisory is from OSV. It is corroborated when the CVE list or KEV names the same product for its CVE. Ranges and fixes are OSV’s alone.';

const letters = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');

export const corroboratedHandler = defineHandler(corroborated, {
  async load({ package: typed }, store) {
    // The name as typed comes first; "Llama Index" and "lang chain" then find their tracked packages.
    const alike = (await store.view(cohortView)).named.filter(({ name }) => letters(name) === letters(typed));
    const refs = [...ECOSYSTEMS.map((ecosystem) => ({ ecosystem, name: typed })), ...alike];
    const security = await loadSecurityFacts(store, refs);
    const covered = unique(refs.map(security.of)).filter((facts) => facts.covered);
    const matched = covered.find(({ flaws }) => flaws.length) ?? covered[0];
    const flaws = covered.filter(({ name }) => name === matched?.name).flatMap((facts) => facts.flaws);
    const cves = unique(flaws.flatMap(({ cveIds }) => cveIds))
      .filter((id) => CveId.safeParse(id).success)
      .slice(0, MAX_EPSS_IDS);
    const epss = cves.length
      ? await unlessUnavailable(store.aside.lookUp(epssScoresLookup, { cves, series: false }))
      : undefined;
    return { matched, flaws, exploitation: security.exploitation, epss: epss ?? [] };
  },
  decide({ package: typed }, { matched, flaws, exploitation, epss }) {
    if (!matched)
      throw new ApiError('package_not_found', `No advisory names "${typed}", and it is not tracked.`, {
        hint: '/api/ai-safety/packages/security lists the tracked packages.',
      });
    const advisories = flaws
      .map((flaw) => {
        const advisory = toAdvisory([flaw], exploitation);
        const records = flaw.cveIds
          .flatMap((id) => exploitation.facts.get(id) ?? [])
          .filter(({ state }) => state === 'PUBLISHED');
        const products = [
          ...records.flatMap((record) => record.products),
          ...flaw.cveIds.flatMap((id) => exploitation.kev.byCve.get(id)?.product ?? []),
        ];
        const confirmed = products.some((product) =>
          [product, ...slug(product).split('/')].some((name) => letters(name) === letters(flaw.package)),
        );
        const percentiles = epss
          .filter(({ cve }) => flaw.cveIds.includes(cve))
          .map(({ percentile }) => Number(percentile));
        return {
          source_url: flaw.url,
          overall: confirmed ? ('corroborated' as const) : ('single_source' as const),
          corroborated_claim: {
            affected_products: advisory.affected_products,
            product_corroboration: confirmed ? ('confirmed' as const) : ('unconfirmed' as const),
          },
          deterministic_enrichment: {
            cves_verbatim_verified: flaw.cveIds,
            kev_listed: isOnKev(flaw, exploitation),
            epss_percentile: percentiles.length ? Math.max(...percentiles) : null,
            ssvc: records.find(({ ssvc }) => ssvc)?.ssvc ?? null,
            osv_packages: unique(
              flaw.records.flatMap(({ affected }) => affected.map(({ ecosystem, name }) => `${ecosystem}/${name}`)),
            ),
          },
          verbatim_context: advisory,
          // A flaw whose every CVE was rejected is suspect, and is not served.
          rejected:
            flaw.cveIds.length > 0 && flaw.cveIds.every((id) => exploitation.facts.get(id)?.state === 'REJECTED'),
        };
      })
      .filter(({ rejected }) => !rejected);
    return billableIf(advisories.length > 0, {
      package_query: typed,
      matched_package: matched.name,
      claim: CLAIM,
      advisory_count: advisories.length,
      advisories,
    });
  },
});
