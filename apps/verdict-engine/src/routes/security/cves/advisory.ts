import { SEVERITIES, type Advisory } from '@fairfeed/contracts/security';
import { unique } from '../../../answering';
import { exploitedInWild, type Exploitation } from '../../../knowledge/advisories/exploitation';
import type { Flaw } from '../../../knowledge/advisories/flaw';

/** One row for a flaw. Where it spans packages, each range and fix names its own. */
export function toAdvisory(flaws: readonly [Flaw, ...Flaw[]], exploitation: Exploitation): Advisory {
  const products = unique(flaws.map((flaw) => flaw.package));
  const perPackage = (pick: (flaw: Flaw) => string[]): string[] =>
    unique(flaws.flatMap((flaw) => pick(flaw).map((text) => (products.length > 1 ? `${flaw.package} ${text}` : text))));
  const cveIds = unique(flaws.flatMap((flaw) => flaw.cveIds));
  return {
    ids: unique(flaws.flatMap(({ ids }) => ids)),
    summary: flaws[0].summary,
    published: flaws[0].published,
    cve_ids: cveIds,
    affected_products: products,
    affected_version_ranges: perPackage(({ ranges }) => ranges),
    fixed_versions: perPackage(({ fixedVersions }) => fixedVersions),
    exploited_in_wild: exploitedInWild({ cveIds, malware: flaws.some(({ malware }) => malware) }, exploitation),
    severity_label: SEVERITIES.findLast((severity) => flaws.some((flaw) => flaw.severity === severity)) ?? 'unknown',
    source_url: flaws[0].url,
    ecosystems: unique(flaws.map(({ ecosystem }) => ecosystem)),
  };
}
